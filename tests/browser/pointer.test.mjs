/* global canvas, view */

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, CLEAR, phone, useBrowser } from "./harness.mjs";

const { openView } = useBrowser();

const bounds = { x1: -200, y1: -200, x2: 200, y2: 200 };
const options = { interactive: true, bounds };
const oneCircle = { circles: [{ cx: 0, cy: 0, r: 20 }] };
const tallPage =
  '<canvas width="400" height="400" style="width: 100%"></canvas><div style="height: 3000px">';

const circle = (tab) => tab.run(() => world.circles()[0]);
const cursor = (tab) => tab.run(() => canvas.style.cursor);

test("hovering shows what can be taken, only in an interactive view", async () => {
  const tab = await openView(oneCircle, options);
  await tab.mouse("move", [5, 5]);
  await tab.frames();
  assert.equal(await cursor(tab), "grab");
  assert.notDeepEqual(await tab.pixel(22, 0), CLEAR);
  await tab.mouse("move", [100, 5]);
  await tab.frames();
  assert.equal(await cursor(tab), "");
  assert.deepEqual(await tab.pixel(22, 0), CLEAR);
  await tab.mouse("move", [300, 5]);
  assert.equal(await tab.run(() => view.pointer), null);

  await tab.run(() => (view.options.interactive = false));
  await tab.stroke("mouse", [0, 0], [50, 50]);
  assertNear(await circle(tab), { cx: 0, cy: 0 }, 0);
  assert.equal(await cursor(tab), "");
});

for (const device of ["mouse", "touch"]) {
  test(`by ${device}, a circle is held where it was taken, and thrown at the hand's speed`, async () => {
    const scene = { ...oneCircle, gravity: { x: 0, y: -500 } };
    const tab = await openView(
      scene,
      options,
      device === "touch" ? { ...phone, html: tallPage } : {},
    );
    await tab[device]("down", [10, 0]);
    await tab[device]("drag", [-90, 50]);
    await tab.frames(30);
    assertNear(await circle(tab), { cx: -100, cy: 50, vx: 0, vy: 0 }, 0.01);
    await tab[device]("drag", [-80, 50]);
    for (const i of [1, 2, 3]) await tab[device]("drag", [-80 + 20 * i, 50 + 10 * i], 0.02);
    await tab[device]("up", [-20, 80], 0);
    assertNear(await circle(tab), { cx: -30, cy: 80 }, 0.01);
    assertNear(await circle(tab), { vx: 1000, vy: 500 }, 10);
    assert.equal(await tab.run(() => scrollY), 0, "a drag does not scroll");
  });
}

test("a circle let go at rest stays, and no flick takes it out of its ring", async () => {
  const tab = await openView({ ...oneCircle, fixedCircles: [{ cx: 0, cy: 0, r: 100 }] }, options);
  await tab.stroke("mouse", [0, 0], [500, 0]);
  assertNear(await circle(tab), { cx: 80, cy: 0, vx: 0, vy: 0 }, 0.5);
});

test("a small fixed shape is taken anywhere, a container by its rim, the stage never", async () => {
  const scene = {
    fixedCircles: [
      { cx: 0, cy: 0, r: 120 },
      { cx: 50, cy: 0, r: 20 },
    ],
    fixedPolygons: [
      { x: [-60, -20], y: [-40, -40] },
      { x: [-198, 198, 198, -198], y: [-198, -198, 198, 198], isClosed: true },
    ],
  };
  const tab = await openView(scene, options);
  await tab.stroke("mouse", [-50, 50], [-20, 70]);
  await tab.stroke("mouse", [198, 0], [150, 0]);
  await tab.stroke("mouse", [50, 0], [50, 30]);
  await tab.stroke("mouse", [-40, -37], [-40, -57]);
  await tab.stroke("mouse", [0, 121], [10, 121]);
  const centres = await tab.run(() =>
    [...world.fixedCircles(), ...world.fixedPolygons()].map(({ cx, cy }) => [cx, cy]),
  );
  assertNear(
    centres,
    [
      [10, 0],
      [50, 30],
      [0, -20],
      [0, 0],
    ],
    1e-6,
  );
});

test("a held circle may be removed", async () => {
  const tab = await openView(oneCircle, options);
  await tab.mouse("down", [0, 0]);
  await tab.run(() => world.clear());
  await tab.frames(2);
  await tab.mouse("up", [50, 0], 0.01);
  assert.equal(await tab.run(() => view.paused), false);
});

test("a finger that takes no shape scrolls the page, even inside a container", async () => {
  const scene = { fixedCircles: [{ cx: 0, cy: 0, r: 200 }] };
  const tab = await openView(scene, options, { ...phone, html: tallPage });
  await tab.stroke("touch", [0, -100], [0, -50], [0, 0], [0, 50]);
  await tab.until(() => scrollY > 50);
  assertNear(await tab.run(() => world.fixedCircles()[0]), { cx: 0, cy: 0 }, 0);
});

test("the pointer is right under scroll, borders, CSS zoom and scale", async () => {
  const style =
    "margin: 700px 0 900px 30px; border: 8px solid; padding: 4px 12px; zoom: 1.25; scale: 0.8 0.4";
  const html = `<canvas width="400" height="400" style="${style}"></canvas>`;
  const tab = await openView({}, {}, { html, deviceScaleFactor: 1.5 });
  await tab.run(() => scrollTo(0, 750));
  await tab.settle();
  // The harness spreads ±200 over the whole element, which is 440 by 424 with its frame.
  await tab.mouse("move", [100, -50]);
  assertNear(await tab.run(() => view.pointer), { x: 110, y: -53 }, 0.5);
});
