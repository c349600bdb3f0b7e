// On a canvas: solids, hoops, motors, charges, and links that move, break or end on a fixed shape.

/* global canvas, view */

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, useBrowser } from "./harness.mjs";

const { openView } = useBrowser();

const NAVY = [0, 0, 128, 255];
const WHITE = [255, 255, 255, 255];
const disc = { cx: 0, cy: 0, r: 100, color: "navy" };
const alphaAt = async (tab, x, y) => (await tab.pixel(x, y))[3];

async function edit(tab, id, fields, frames = 1) {
  await tab.run(([id, fields]) => world.set(id, fields), [id, fields]);
  await tab.frames(frames);
}

test("a solid shape is filled, thick or thin, and is taken anywhere inside", async () => {
  const box = { x: [-100, 100, 100, -100], y: [-100, -100, 100, 100], isClosed: true };
  const ring = { cx: 0, cy: 0, r: 100 };
  const scenes = [
    { fixedCircles: [ring] },
    ...[0, 9].map((r) => ({ fixedPolygons: [{ ...box, r }] })),
  ];
  for (const scene of scenes) {
    const tab = await openView(scene);
    const taken = () => tab.run(() => view.shapeAt({ clientX: 200, clientY: 200 }));
    assert.deepEqual([await alphaAt(tab, 0, 0), await taken()], [0, null]);
    await edit(tab, 1, { solid: true });
    assertNear(await alphaAt(tab, 0, 0), 0.7 * 255, 1);
    assert.deepEqual([await alphaAt(tab, 150, 0), await taken()], [0, 1]);
  }
});

test("a hoop is a band, and a sphere is drawn as a disc is", async () => {
  const tab = await openView({ circles: [{ ...disc, inertia: 1 }] });
  assert.deepEqual(await tab.pixel(0, 88), NAVY);
  assert.ok((await alphaAt(tab, 0, 40)) < 40);
  await edit(tab, 1, { inertia: 0.4 });
  assert.deepEqual(await tab.pixel(0, 40), NAVY);
});

test("a charge shows its sign", async () => {
  const tab = await openView({ circles: [disc] });
  for (const [charge, expected] of [
    [2, [WHITE, WHITE]],
    [-2, [WHITE, NAVY]],
    [0, [NAVY, NAVY]],
  ]) {
    await edit(tab, 1, { charge });
    assert.deepEqual([await tab.pixel(-20, 0), await tab.pixel(0, 20)], expected);
  }
});

test("a motor's arrow tells forwards from backwards and from a brake", async () => {
  const tab = await openView({ circles: [disc] });
  await tab.run(() => view.pause());
  const pictures = new Set();
  for (const motorSpin of [1, -1, 0]) {
    await edit(tab, 1, { motorSpin, motorTorque: 5 });
    assert.deepEqual(await tab.pixel(-55, 0), WHITE);
    pictures.add(await tab.run(() => canvas.toDataURL()));
  }
  assert.equal(pictures.size, 3);
});

test("a crowd costs a frame few reads, and a new mark in it still comes and stays", async () => {
  const circles = Array.from({ length: 300 }, (_, i) => {
    return { ...disc, r: 9, cx: 20 * (i % 20) - 190, cy: 20 * Math.floor(i / 20) - 190 };
  });
  const tab = await openView({ circles });
  const reads = await tab.run(() => {
    let count = 0;
    const get = world.get.bind(world);
    world.get = (...given) => (count++, get(...given));
    window.clock.run(1);
    return count;
  });
  assert.ok(reads <= 64, `${reads} reads`);
  await edit(tab, 300, { inertia: 1 }, 5);
  for (let i = 0; i < 5; i++) {
    assert.ok((await alphaAt(tab, 190, 90)) < 40);
    await tab.frames();
  }
});

test("a link reddens as it nears its limit, and is gone when it breaks", async () => {
  const tab = await openView({
    gravity: { x: 0, y: -100 },
    circles: [{ cx: 0, cy: -100, r: 10, m: 1 }],
    links: [{ a: 0, x: 0, y: 100, maxTension: 10_000 }],
  });
  await tab.frames(3);
  const [red, green] = await tab.pixel(1, 0);
  assert.ok(green > 2 * red, `idle, it is ${red}, ${green}`);
  await edit(tab, 2, { maxTension: 105 }, 3);
  const strained = await tab.pixel(2, 0);
  assert.ok(strained[0] > 3 * strained[1] && strained[3] > 200, `strained, it is ${strained}`);
  await edit(tab, 2, { maxTension: 95 }, 3);
  assert.deepEqual([await alphaAt(tab, 0, 0), await alphaAt(tab, 0, 100)], [0, 0]);
});

const tether = { a: 0, type: "rope", length: 300, color: "navy" };
const bob = { cx: 0, cy: -100, r: 10 };

test("a link's point is drawn where its move has taken it", async () => {
  const links = [{ ...tether, x: -100, y: 100, move: { x: 100, seconds: 2 } }];
  const tab = await openView({ circles: [bob], links });
  await tab.frames(60);
  assert.deepEqual(await tab.pixel(await tab.run(() => world.get(2).x), 100), NAVY);
  assert.equal(await alphaAt(tab, -100, 100), 0);
});

test("a point on a fixed shape is drawn, dragged and framed in that shape's frame", async () => {
  const fixedCircles = [{ cx: 50, cy: 50, r: 10, angle: Math.PI / 2 }];
  const links = [{ ...tether, fixedCircle: 0, x: 60, y: 0 }];
  const tab = await openView({ circles: [bob], fixedCircles, links }, { interactive: true });
  assert.deepEqual(await tab.pixel(50, 110), NAVY);
  await tab.stroke("mouse", [50, 110], [20, 80], [0, 50]);
  assertNear(await tab.run(() => world.get(3)), { b: 2, x: 0, y: 50 }, 1e-9);
  await edit(tab, 3, { x: 2000, y: 0, length: 2200 });
  const { y2 } = await tab.run(() => Carom.boundsFor(world, { tight: true }));
  assert.ok(y2 > 2050, `the view ends at ${y2}`);
});
