// The lesson: a Galton board, and a gas under a piston.

/* global worlds */

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, phone, useBrowser } from "./harness.mjs";

const { openExample } = useBrowser();

/** The area and the pressure at each point of one of the graph's paths, as its axes give them. */
function pointsOf(tab, name) {
  return tab.page.$eval(`svg .${name}`, (path) => {
    const ruler = (selector, axis, offset) => {
      const [a, b] = document.querySelectorAll(selector);
      const [from, to] = [a, b].map((label) => label.getAttribute(axis) - offset);
      return (at) => (b.textContent * (at - from)) / (to - from);
    };
    const area = ruler("[text-anchor=middle] text", "x", 0);
    const pressure = ruler(".pressures text", "y", 3);
    const pairs = path.getAttribute("d").matchAll(/([\d.]+),([\d.]+)/g);
    return [...pairs].map(([, x, y]) => [area(x), pressure(y)]);
  });
}

test("the lesson: the beads fill a bell-shaped histogram, and compression warms the gas", async () => {
  const tab = await openExample("lesson");
  assert.equal(await tab.text("#temperature"), "300 K");
  assert.equal(await tab.text("#area"), `${34 * 36} nm²`);
  const area = 340 * 360;
  const { x, y, width, height } = await tab.page.locator("input").boundingBox();
  await tab.page.mouse.click(x + width - 2, y + height / 2);
  await tab.frames(28 * 15, 15);

  assert.equal(await tab.text("#landed"), "500");
  const places = await tab.run(() => worlds.galton.circles().map(({ cx }) => cx / 26));
  const [mean, deviation] = [await tab.number("#mean"), await tab.number("#deviation")];
  assertNear(mean, 0, (4 * deviation) / Math.sqrt(500));
  const within = (z) => places.filter((x) => Math.abs(x - mean) < z * deviation).length / 500;
  assertNear([within(1), within(2)], [0.683, 0.954], 0.07);
  assert.ok(places.filter((x) => Math.abs(x) > 6.5).length < 5, "the tails fit on the board");

  // Slow compression of hard discs has d ln T = Z d ln φ, with φ the share of the area that they
  // cover, and Z close to 1 / (1 − φ)².
  const [from, to] = [area, area / 3].map((area) => (400 * Math.PI * 1.8 ** 2) / area);
  const integral = (phi) => Math.log(phi / (1 - phi)) + 1 / (1 - phi);
  assert.equal(await tab.number("#area"), area / 300);
  assertNear(
    (await tab.number("#temperature")) / (300 * Math.exp(integral(to) - integral(from))),
    1,
    0.08,
  );
  let [ratio, pressure] = [0, 0];
  for (let second = 0; second < 10; second++) {
    await tab.frames(16, 15);
    ratio += (await tab.number("#ratio")) / 10;
    pressure += (await tab.number("#pressure")) / 10;
  }
  assertNear(ratio * (1 - to) ** 2, 1, 0.08, "the pressure, as a share of that");
  const ideal = (400 * 1.380649e-23 * (await tab.number("#temperature"))) / ((area / 3) * 1e-20);
  assertNear(pressure / 1000 / ideal, ratio, 0.01, "the pressure in N/m, over NkT / A");

  await tab.page.getByText("Reset").press("Enter");
  // A bead that tops a heap as high as the rim has landed too.
  await tab.run(() => {
    worlds.galton.set(worlds.galton.circles()[0].id, { cx: 0, cy: -48, vx: 0, vy: 0 });
  });
  await tab.frames(2);
  const readings = await Promise.all(
    ["#temperature", "#area", "#landed"].map((id) => tab.text(id)),
  );
  assert.deepEqual(readings, ["300 K", "1224 nm²", "500"]);
});

test("on a small phone it fits when its figures are widest, and the graph follows theory", async () => {
  const tab = await openExample("lesson", { ...phone, viewport: { width: 320, height: 640 } });
  await tab.page.locator("input").fill("240");
  await tab.page.locator("#gas canvas").scrollIntoViewIfNeeded();
  await tab.settle();
  await tab.frames(14 * 15, 15);
  assert.match(await tab.text("#temperature"), /^\d{4} K$/);
  const overflowing = await tab.run(() =>
    [...document.querySelectorAll("html, header, section, dl, dd, .bar")]
      .filter(({ scrollWidth, clientWidth }) => scrollWidth > Math.min(320, clientWidth))
      .map(({ textContent }) => textContent),
  );
  assert.deepEqual(overflowing, []);

  const [readings, insulated, cooled] = await Promise.all(
    ["readings", "insulated", "cooled"].map((name) => pointsOf(tab, name)),
  );
  assert.ok(readings.length >= 12);
  assertNear(readings.at(-1), [408, await tab.number("#pressure")], 0.01);
  for (const [area, pressure] of readings) {
    const [, expected] = insulated.find(([each]) => each <= area + 10);
    assertNear(pressure / expected, 1, 0.2, `the pressure at ${area} nm², over the curve's`);
  }
  // The discs cover 40.7 nm².
  const boyle = (400 * 1.380649e-23 * 300) / 408e-18 / (1 - 40.7 / 408) ** 2;
  assertNear(cooled.at(-1), [408, 1000 * boyle], 0.01);
  await tab.page.getByText("Reset").tap();
  assert.deepEqual(await pointsOf(tab, "readings"), []);
});

test("each world pauses by itself, and both wait under reduced motion", async () => {
  const tab = await openExample("lesson", { reducedMotion: "reduce" });
  const hasRun = async () => {
    const times = () => tab.run(() => [worlds.galton.time, worlds.gas.time]);
    const before = await times();
    await tab.frames(5);
    return (await times()).map((time, i) => time > before[i]);
  };
  assert.deepEqual(await hasRun(), [false, false]);
  await tab.page.locator("#gas").getByText("Play", { exact: true }).press("Enter");
  assert.deepEqual(await hasRun(), [false, true]);
  await tab.page.getByText("Play", { exact: true }).press("Enter");
  await tab.page.locator("#gas").getByText("Pause").press("Enter");
  assert.deepEqual(await hasRun(), [true, false]);
});
