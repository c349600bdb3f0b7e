/* global canvas, view */

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, deepestOverlap, useBrowser } from "./harness.mjs";

const { openView } = useBrowser();

const html = '<canvas style="width: 1000px; height: 400px"></canvas>';
const falling = { gravity: { x: 0, y: -1000 }, restitution: 0.3, friction: 0.2 };
/** Forty, in two rows that each span 1,000 exactly: a sweep alone would jam at once. */
const circles = Array.from({ length: 40 }, (_, i) => ({
  cx: 50 * (i % 20) - 475,
  cy: 50 * Math.floor(i / 20) - 175,
  r: 25,
}));

async function resize(tab, width, height, frames) {
  await tab.run((size) => Object.assign(canvas.style, size) && null, {
    width: `${width}px`,
    height: `${height}px`,
  });
  await tab.settle();
  await tab.frames(frames);
}

/** `margin` is how far inside the edges each centre must be. */
function assertWithin(all, width, height, margin, top = height / 2) {
  assert.equal(all.length, circles.length);
  for (const { cx, cy } of all) {
    const room = Math.min(width / 2 - Math.abs(cx), cy + height / 2, top - cy);
    assert.ok(room > margin, `(${cx}, ${cy}) is ${room} inside ${width} by ${height}`);
  }
}

const moving = circles.map((circle, i) => ({ ...circle, vx: 90 * Math.sin(i), vy: 100 + i }));
for (const [name, scene] of Object.entries({
  pile: { ...falling, circles },
  gas: { circles: moving },
})) {
  test(`walls lose none of a ${name} as the view shrinks, even past what fits`, async () => {
    const tab = await openView(scene, { walls: true }, { html });
    for (const width of [980, 940, 900]) {
      await resize(tab, width, 400, 1);
      assertWithin(await tab.circles(), width, 400, 0);
    }
    await resize(tab, 360, 400, 1);
    assertWithin(await tab.circles(), 360, 400, 0);
    await tab.frames(120);
    assertWithin(await tab.circles(), 360, 400, 22);
    assert.ok(deepestOverlap(await tab.circles()) < 0.1);

    // They cover 1.3 times this.
    await resize(tab, 200, 300, 30);
    assertWithin(await tab.circles(), 200, 300, 0);
    await resize(tab, 600, 400, 120);
    assertWithin(await tab.circles(), 600, 400, 22);
    assert.ok(deepestOverlap(await tab.circles()) < 0.1);
    assert.equal(await tab.run(() => view.paused), false);
  });
}

test("open walls let a pile rise above the view, and a hidden view moves nothing", async () => {
  const tab = await openView({ ...falling, circles }, { walls: "open" }, { html });
  await resize(tab, 160, 400, 180);
  const pile = await tab.circles();
  assertWithin(pile, 160, 400, 22, Infinity);
  assert.ok(deepestOverlap(pile) < 0.1);
  assert.ok(pile.some(({ cy }) => cy > 200));
  await resize(tab, 0, 0, 2);
  assertWithin(await tab.circles(), 160, 400, 22, Infinity);
});

test("walls follow bounds, are no part of the scene, and go with the view", async () => {
  const bounds = { x1: 0, y1: 0, x2: 2, y2: 2 };
  const circle = { cx: 1, cy: 1, r: 0.1, vx: 1 };
  const tab = await openView({ bounds, circles: [circle] }, { walls: true });
  await tab.frames(60);
  assertNear((await tab.circles())[0], { cx: 1.8, vx: -1 }, 1e-6);

  const seen = await tab.run(() => {
    const seen = { drawn: 0, counts: [] };
    const count = () => (window.clock.run(1), seen.counts.push(world.fixedPolygons().length));
    view.options.drawFixed = () => seen.drawn++;
    seen.isSaved = "fixedPolygons" in world.toJSON();
    const { x1, x2 } = Carom.boundsFor(world, { tight: true });
    seen.isFramedAlone = x2 - x1 < 0.25;
    world.clear();
    count();
    for (const walls of ["open", false, true]) {
      view.options.walls = walls;
      count();
    }
    view.destroy();
    count();
    return seen;
  });
  assert.deepEqual(seen, {
    drawn: 0,
    counts: [4, 3, 0, 4, 0],
    isSaved: false,
    isFramedAlone: true,
  });
});

for (const [width, height] of [
  [200, 300],
  [250, 400],
  [40, 400],
]) {
  test(`a lossless gas that was squeezed into ${width} by ${height} moves as before`, async () => {
    const tab = await openView({ circles: moving }, { walls: true }, { html });
    const energy = () => tab.run(() => world.stats().kineticEnergy);
    const before = await energy();
    for (const between of [800, 600, 400]) await resize(tab, between, 400, 3);
    await resize(tab, width, height, 90);
    for (const between of [300, 400, 600]) await resize(tab, between, 400, 3);
    await resize(tab, 1000, 400, 180);
    assertNear((await energy()) / before, 1, 0.01);
  });
}

test("a view that starts hidden shows the scene as it was written", async () => {
  const hidden = '<dialog style="width: 1000px"><canvas style="width: 100%; height: 100%">';
  const tab = await openView({ circles: moving }, { walls: true }, { html: hidden });
  await tab.frames(5);
  await tab.run(() => document.querySelector("dialog").show());
  await tab.settle();
  await tab.frames();
  assertNear(await tab.circles(), moving, 0);
  assert.equal(await tab.run(() => world.fixedPolygons().length), 4);
});

const motionOf = (all) =>
  all.map(({ cx, cy, vx, vy, angle, spin }) => [cx, cy, vx, vy, angle, spin]);

test("a size that lasts only a moment leaves the circles as they were", async () => {
  const tab = await openView({ ...falling, circles }, { walls: true }, { html });
  await tab.frames(120);
  const before = motionOf(await tab.circles());
  await resize(tab, 1, 1, 3);
  await resize(tab, 300, 400, 3);
  await resize(tab, 1000, 400, 30);
  assertNear(motionOf(await tab.circles()), before, 0.1);

  await resize(tab, 360, 400, 60);
  await resize(tab, 1000, 400, 1);
  assertWithin(await tab.circles(), 380, 400, 0);
});

test("a paused scene outlasts any time in a small view, and so does an edit made there", async () => {
  const tab = await openView({ circles: moving }, { walls: true }, { html });
  await tab.run(() => view.pause());
  const before = await tab.circles();
  await resize(tab, 300, 400, 600);
  await resize(tab, 1000, 400, 1);
  assert.deepEqual(await tab.circles(), before);

  await resize(tab, 300, 400, 1);
  await tab.run((id) => world.set(id, { cx: 7 }), before[0].id);
  await resize(tab, 1000, 400, 1);
  assert.equal((await tab.circles())[0].cx, 7);
});

test("a moment's squeeze is undone for rolling balls, pucks, wheels and links too", async () => {
  const extras = [{ spinX: 3, spin: 1 }, { puck: true }, { fixedRotation: true, spin: 2 }];
  const scene = {
    table: { g: 981 },
    circles: moving.map((circle, i) => ({ ...circle, ...extras[i % 3] })),
    links: [{ a: 0, b: 19 }],
  };
  const tab = await openView(scene, { walls: true }, { html });
  await tab.run(() => view.pause());
  const before = await tab.circles();
  await resize(tab, 300, 400, 1);
  await tab.run(() => view.step());
  await resize(tab, 1000, 400, 1);
  assertNear(motionOf(await tab.circles()), motionOf(before), 1e-9);
});
