// The playground's readouts, plots, trails and CSV.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, CLEAR, useBrowser } from "./harness.mjs";
import { downloaded, keysOf, press } from "./lab.mjs";

const { openPlayground } = useBrowser();

/** Opens a file, and runs it with trails for exactly so many frames. */
async function run(scene, frames) {
  const tab = await openPlayground();
  await tab.replaceWorld(() => tab.openFile(scene));
  await press(tab, "#trails");
  await tab.frames(frames);
  await press(tab, "#play");
  return tab;
}

/** The points of a chart's two lines, in hundredths of its box, with y down. */
function linesOf(tab, chart) {
  return tab.page.$$eval(`#${chart}-chart .line`, (paths) =>
    paths.map((path) =>
      [...path.getAttribute("d").matchAll(/([\d.]+),([\d.]+)/g)].map(([, x, y]) => [+x, +y]),
    ),
  );
}

const label = '=1+1,"é"\n<b>';
const thrown = {
  gravity: { x: 0, y: -100 },
  circles: [{ cx: -150, cy: 0, r: 10, m: 2, vx: 50, vy: 100, color: "red", label }],
};

test("the readouts count circles and collisions, and a constant energy plots as level", async () => {
  // It crosses a gap of 20 forty times a second.
  const scene = {
    circles: [{ cx: 0, cy: 0, r: 10, m: 0.002, vx: 800 }],
    fixedCircles: [{ cx: 0, cy: 0, r: 20 }],
  };
  const tab = await run(scene, 720);
  assert.deepEqual([await tab.text("#circles"), await tab.text("#time")], ["1", "12.00"]);
  assertNear(await tab.number("#collisions"), 40, 1.5);
  assert.deepEqual(await keysOf(tab, "world"), ["Total energy 640", "Kinetic 640"]);
  const [total] = await linesOf(tab, "world");
  assertNear(
    [total[0][0], total.at(-1)[0], new Set(total.map(([, y]) => y)).size],
    [0, 100, 1],
    0.2,
  );
});

test("the total energy follows masses that the console changes", async () => {
  const tab = await openPlayground("slopes");
  await press(tab, "#play");
  const expected = (await tab.circles()).reduce((sum, { m, cy }) => sum + m * 400 * (cy + 200), 0);
  await tab.run(() => world.circles().forEach(({ id, m }) => world.set(id, { m: 10 * m })));
  await tab.frames(10);
  const [shown] = await keysOf(tab, "world");
  assert.equal(shown, `Total energy ${+((10 * expected) / 1e9).toPrecision(4)}B`);
});

test("a thrown ball's plots, trail and CSV follow its parabola, and its label stays text", async () => {
  const tab = await run(thrown, 180);
  await tab.page.selectOption("#selection", "1");
  assert.deepEqual(await keysOf(tab, "circle"), ["x 0", "y −150"]);
  const [, heights] = await linesOf(tab, "circle");
  const top = Math.min(...heights.map(([, y]) => y));
  assertNear(heights.find(([, y]) => y === top)[0], 10, 0.2, "the time of the top, in tenths");
  await press(tab, "[name=circle-plot][value=velocity]");
  assert.deepEqual(await keysOf(tab, "circle"), ["vx 50", "vy −200"]);
  await press(tab, "[name=circle-plot][value=energy]");
  assert.deepEqual(await keysOf(tab, "circle"), ["Kinetic + mgh 52.5K", "Kinetic 42.5K"]);
  await press(tab, "[name=world-plot][value=momentum]");
  assert.deepEqual(await keysOf(tab, "world"), ["Momentum x 100", "Momentum y −400"]);

  const [red, green, , opacity] = await tab.pixel(-100, 50);
  assert.ok(red > 200 && green < 50 && opacity > 30, "the trail passes through the top");
  assert.deepEqual(await tab.pixel(-100, 40), CLEAR);

  const { text } = await downloaded(tab, "#csv");
  const [head, ...rows] = text.trimEnd().split("\r\n");
  assert.match(head, /^\uFEFF"([^"]|"")*"(,"([^"]|"")*")*$/);
  const headings = [...head.matchAll(/"((?:[^"]|"")*)"/g)].map(([, h]) => h.replaceAll('""', '"'));
  assert.equal(headings[5], `Circle 1 (${label}) x`);
  assert.equal(rows.length, 181);
  rows.forEach((row, frame) => {
    const t = frame / 60;
    const [x, y, vy] = [50 * t - 150, 100 * t - 50 * t * t, 100 - 100 * t];
    const kinetic = 50 ** 2 + vy ** 2;
    const expected = [t, 100, 2 * vy, kinetic, 52_500, x, y, 50, vy, 2, kinetic, 200 * (y + 200)];
    assertNear(row.split(",").map(Number), expected, 1e-6);
    assert.equal(expected.length, headings.length);
  });
});
