// A small SVG plot: measured dots over the lines of theory.

const [width, height] = [440, 270];
const [left, right, top, bottom] = [62, width - 18, 18, height - 46];
const colors = ["#0096ff", "#ff9600"];

/** An axis is its label and its ticks, the first and last of which are its ends. */
function scaleOf({ ticks, isLog }, from, to) {
  const warp = isLog ? Math.log : (value) => value;
  const [low, high] = [ticks[0], ticks.at(-1)].map(warp);
  return (value) => +(from + ((to - from) * (warp(value) - low)) / (high - low)).toFixed(1);
}

/** Each series has a label and points, and is a line or else dots. */
export function plot({ title, x, y, series, legendAt }) {
  const [atX, atY] = [scaleOf(x, left, right), scaleOf(y, bottom, top)];
  const name = (tick) => (y.isLog ? tick.toExponential().replace("e+0", "") : tick);
  const axes = [
    ...x.ticks.map((tick) => `<text x="${atX(tick)}" y="${bottom + 17}">${tick}</text>`),
    ...y.ticks.map(
      (tick) =>
        `<path d="M${left} ${atY(tick)}H${right}" stroke="#e4e8ee"/>` +
        `<text x="${left - 7}" y="${atY(tick) + 4}" text-anchor="end">${name(tick)}</text>`,
    ),
    `<text x="${(left + right) / 2}" y="${height - 10}">${x.label}</text>`,
    `<text transform="translate(17 ${(top + bottom) / 2}) rotate(-90)">${y.label}</text>`,
  ];

  const dotted = series.filter(({ isLine }) => !isLine);
  const marks = series.map((each, index) => {
    const [keyX, keyY] = [legendAt[0], legendAt[1] + 17 * index];
    const places = each.points.map(([a, b]) => `${atX(a)} ${atY(b)}`);
    const mark = each.isLine
      ? `<path d="M${places.join("L")}M${keyX - 7} ${keyY}h14" stroke="#475060" stroke-width="1.3"/>`
      : `<path d="M${[...places, `${keyX} ${keyY}`].join("h0M")}h0" stroke-width="6"` +
        ` stroke="${colors[dotted.indexOf(each)]}" stroke-linecap="round"/>`;
    return `${mark}\n<text x="${keyX + 13}" y="${keyY + 4}" text-anchor="start">${each.label}</text>`;
  });

  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${height}" width="${width}" role="img" text-anchor="middle">
<title>${title}</title>
<style>text { font: 12px system-ui, sans-serif; fill: #475060 } path { fill: none }</style>
<rect width="${width}" height="${height}" rx="8" fill="#fff"/>
${[...axes, ...marks].join("\n")}
</svg>
`;
}
