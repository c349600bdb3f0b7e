/** The histogram of a gas's speeds, under the curve that theory gives. */

import type { CircleArrays } from "carom";

const BINS = 24;
/** In root-mean-square speeds. Fewer than one circle in a thousand is faster. */
const TOP_SPEED = 2.7;
/** The density at the top of the plot. The curve's peak is 0.86. */
const TOP_DENSITY = 1.15;

/** A point from shares of the box, with y up. */
function point(x: number, y: number): string {
  return `${(100 * x).toFixed(2)},${(100 - 100 * y).toFixed(2)}`;
}

function setPath(id: string, path: string): void {
  document.getElementById(id)?.setAttribute("d", path);
}

/** With u the speed over its root mean square, a gas in two dimensions has density 2u·e^(−u²). */
export function plotMaxwellBoltzmann(): void {
  const points = Array.from({ length: 61 }, (_, i) => {
    const u = (TOP_SPEED * i) / 60;
    return point(i / 60, (2 * u * Math.exp(-u * u)) / TOP_DENSITY);
  });
  setPath("curve-path", `M${points.join(" ")}`);
}

export function plotSpeeds({ count, vx, vy }: CircleArrays): void {
  const squares = vx.map((x, i) => x * x + vy[i] * vy[i]);
  const meanSquare = squares.reduce((sum, square) => sum + square, 0) / count || 1;
  const bins = new Uint32Array(BINS);
  for (const square of squares) {
    const bin = Math.floor((Math.sqrt(square / meanSquare) / TOP_SPEED) * BINS);
    if (bin < BINS) bins[bin]++;
  }
  const bars = Array.from(bins, (inBin, i) => {
    const height = Math.min(1, (inBin * BINS) / ((count || 1) * TOP_SPEED * TOP_DENSITY));
    const [left, right] = [(i + 0.06) / BINS, (i + 0.94) / BINS];
    return `M${point(left, 0)} ${point(left, height)} ${point(right, height)} ${point(right, 0)}Z`;
  });
  setPath("bars-path", bars.join(""));
}
