// Turned, thick and curved walls, links and attractors: drawn, picked, dragged and framed.

/* global canvas, view */

import assert from "node:assert/strict";
import { test } from "node:test";
import { boundsFor } from "../../dist/canvas.js";
import { createWorld } from "../../dist/carom.js";
import { assertNear, useBrowser } from "./harness.mjs";

const { openView } = useBrowser();
const { PI } = Math;

/** For each point, whether anything is drawn within a pixel of it. */
const inkAt = (tab, ...points) =>
  tab.run(
    (points) =>
      points.map(([x, y]) =>
        canvas
          .getContext("2d")
          .getImageData(199 + x, 199 - y, 2, 2)
          .data.some(Boolean),
      ),
    points,
  );

for (const pegs of [0, 400]) {
  test(`among ${pegs} pegs, a shape is shown as it spins, is moved to a target and is restored`, async () => {
    const tab = await openView({
      fixedCircles: Array.from({ length: pegs }, (_, i) => ({ cx: i - 200, cy: -190, r: 0.3 })),
      fixedPolygons: [
        { cx: -100, cy: 0, x: [0, 80], y: [0, 0], spin: PI / 2 },
        { cx: 100, cy: 0, x: [0, 80], y: [0, 0] },
      ],
    });
    const shown = () => inkAt(tab, [-40, 0], [-100, 60], [160, 0], [100, -60]);
    assert.deepEqual(await shown(), [true, false, true, false]);
    await tab.run(() => {
      window.saved = world.snapshot();
      world.moveTo(world.fixedPolygons()[1].id, { angle: -Math.PI / 2 }, 0.5);
    });
    await tab.frames(15);
    assert.deepEqual(await inkAt(tab, [142, -42]), [true], "halfway");
    await tab.frames(45);
    assert.deepEqual(await shown(), [false, true, false, true]);
    await tab.run(() => (view.pause(), world.restore(window.saved)));
    await tab.frames();
    assert.deepEqual(await shown(), [true, false, true, false]);
  });
}

test("a thick outline, as drawFixed fills it, is what the engine's queries find", async () => {
  const tab = await openView({
    fixedPolygons: [
      { cx: -130, cy: 120, x: [-40, 40], y: [0, 0], r: 15, angle: 0.7 },
      { cx: 0, cy: 120, x: [-40, 0, 40, 10], y: [-20, 20, -20, -25], r: 12 },
      { cx: 130, cy: 120, x: [0], y: [0], r: 30 },
      { cx: -130, cy: 0, x: [-30, 30, 0], y: [-8, -8, 8], r: 20, isClosed: true },
      {
        cx: 0,
        cy: 0,
        x: [-40, -40, 40, 40],
        y: [-40, 40, 40, -40],
        r: 8,
        isClosed: true,
        angle: 2,
      },
      {
        cx: 130,
        cy: 0,
        x: [-40, 40, 40, 0, 0, -40],
        y: [-40, -40, 0, 0, 40, 40],
        r: 9,
        isClosed: true,
      },
      { cx: 0, cy: -130, x: [-60, -60, 0, 60, 20], y: [0, 0, 0, 0, 0], r: 10 },
    ],
  });
  const { wrong, filled } = await tab.run(() => {
    const context = canvas.getContext("2d");
    Carom.draw(context, world, { drawFixed: (context) => context.fill() });
    const { data } = context.getImageData(0, 0, 400, 400);
    const found = { wrong: [], filled: 0 };
    for (let row = 0; row < 400; row += 2) {
      for (let column = 0; column < 400; column += 2) {
        const [x, y, alpha] = [column - 199.5, 199.5 - row, data[4 * (400 * row + column) + 3]];
        const isInside = world.queryPoint(x, y).length > 0;
        if (isInside ? alpha < 64 : alpha > 192) found.wrong.push([x, y]);
        if (isInside) found.filled++;
      }
    }
    return found;
  });
  assert.deepEqual(wrong, []);
  assert.ok(filled > 5000);
});

test("an arc has its gap, and marks show the way through a gate, a belt's run and a zone's pull", async () => {
  const tab = await openView({
    fixedCircles: [
      {
        cx: -100,
        cy: 100,
        r: 50,
        startAngle: 1.5 * PI,
        endAngle: 0.5 * PI,
        angle: PI / 2,
        color: "red",
      },
      { cx: 100, cy: 100, r: 50, sensor: true, gravity: { x: 0, y: 9 } },
    ],
    fixedPolygons: [
      { x: [-112, -88], y: [-100, -100], oneWay: true },
      { x: [88, 112], y: [-100, -100], surfaceSpeed: 6, color: "red" },
      { x: [-12, 12], y: [-100, -100], kick: 5 },
    ],
  });
  assert.deepEqual(await inkAt(tab, [-100, 150], [-100, 50], [-100, 120]), [true, false, false]);
  assert.deepEqual(await inkAt(tab, [-100, -104], [-100, -96]), [true, false]);
  assert.deepEqual(await inkAt(tab, [0, -103], [0, -106]), [true, false]);
  assert.ok((await tab.pixel(100, 100))[3] > 1.5 * (await tab.pixel(120, 100))[3]);
  assert.deepEqual(await inkAt(tab, [98, -97], [104, -97]), [true, false]);
  await tab.frames(60);
  assert.deepEqual(await inkAt(tab, [98, -97], [104, -97]), [false, true]);
});

const linked = {
  circles: [
    { cx: -100, cy: 0, r: 10 },
    { cx: 0, cy: 0, r: 10 },
    { cx: 100, cy: 0, r: 10 },
  ],
  links: [
    { a: 0, x: -100, y: 100, color: "red" },
    // As a parabola, a rope of 110 across 100 hangs √(3 · 100 · 10 / 8), about 20, deep.
    { a: 0, b: 1, type: "rope", length: 110 },
    { a: 1, b: 2, type: "spring" },
  ],
  attractors: [{ cx: 100, cy: -120, strength: 1, r: 50 }],
};

test("links and attractors are drawn, tagged with their ids, and gone once removed", async () => {
  const tab = await openView(linked);
  assert.deepEqual(await tab.pixel(-100, 50), [255, 0, 0, 255]);
  const shown = () => inkAt(tab, [-50, 0], [-50, -20], [50, -4], [100, -120], [150, -121]);
  assert.deepEqual(await shown(), [false, true, true, true, true]);
  const { tags, ids } = await tab.run(() => {
    const [context, tags] = [canvas.getContext("2d"), []];
    context.fillText = (text) => tags.push(text);
    Carom.draw(context, world, { ids: true });
    const all = [...world.circles(), ...world.links(), ...world.attractors()];
    world.remove(world.circles()[1].id);
    world.remove(world.attractors()[0].id);
    return { tags, ids: all.map(({ id }) => `id ${id}`) };
  });
  assert.deepEqual(tags.sort(), ids.sort());
  await tab.frames();
  assert.deepEqual(await shown(), [false, false, false, false, false]);
});

test("a pin, an attractor, a turned capsule and an arc are dragged from where they are seen", async () => {
  const tab = await openView(
    {
      ...linked,
      fixedCircles: [{ cx: -100, cy: -120, r: 40, startAngle: 0, endAngle: PI }],
      fixedPolygons: [{ cx: 100, cy: 120, x: [-50, 50], y: [0, 0], r: 15, angle: PI / 2 }],
    },
    { interactive: true },
  );
  await tab.run(() => view.pause());
  const kindsAt = (...points) =>
    tab.run(
      (points) =>
        points.map(([x, y]) => {
          const id = view.shapeAt({ clientX: 200 + x, clientY: 200 - y });
          return id && world.get(id).kind;
        }),
      points,
    );
  assert.deepEqual(await kindsAt([-50, -20], [-50, 0], [-100, -160], [145, 120]), [
    "link",
    null,
    null,
    null,
  ]);
  await tab.stroke("mouse", [-100, 50], [-120, 50]);
  await tab.stroke("mouse", [-100, 100], [-90, 100]);
  await tab.stroke("mouse", [105, -120], [125, -130]);
  await tab.stroke("mouse", [113, 165], [133, 165]);
  await tab.stroke("mouse", [-100, -80], [-100, -70]);
  assertNear(
    await tab.run(() =>
      [world.links(), world.attractors(), world.fixedPolygons(), world.fixedCircles()].map(
        ([first]) => first,
      ),
    ),
    [
      { x: -90, y: 100 },
      { cx: 120, cy: -130 },
      { cx: 120, cy: 120 },
      { cx: -100, cy: -110 },
    ],
    1e-6,
  );
});

test("a view's walls are taken over after a restore, and not doubled", async () => {
  const tab = await openView({ circles: [{ cx: 150, cy: 0, r: 10 }] }, { walls: true });
  const { walls, cx } = await tab.run(() => {
    const wide = world.snapshot();
    view.options.bounds = { x1: -100, y1: -100, x2: 100, y2: 100 };
    window.clock.run(1);
    world.restore(wide);
    window.clock.run(1);
    return { walls: world.fixedPolygons().length, cx: world.circles()[0].cx };
  });
  assertNear({ walls, cx }, { walls: 4, cx: 90 }, 0.1);
});

test("boundsFor leaves room for what turns, swings and orbits", async () => {
  const bar = { x: [0, 30], y: [0, 0], r: 5 };
  const bob = { cx: 60, cy: -80, r: 5 };
  const cases = [
    [{ fixedPolygons: [{ ...bar, angle: PI / 2 }] }, [-5, -5, 5, 35]],
    [{ fixedPolygons: [{ ...bar, spin: 1 }] }, [-35, -35, 35, 35]],
    [
      { fixedCircles: [{ cx: 0, cy: 0, r: 10, startAngle: 0, endAngle: PI, angle: PI }] },
      [-10, -10, 10, 0],
    ],
    [
      { gravity: { x: 0, y: -9 }, circles: [bob], links: [{ a: 0, x: 0, y: 0 }] },
      [-65, -105, 65, 0],
    ],
    [{ circles: [bob], attractors: [{ cx: 0, cy: 0, strength: 1 }] }, [-105, -105, 105, 105]],
  ];
  for (const [scene, [x1, y1, x2, y2]] of cases) {
    const world = await createWorld(scene);
    const [dx, dy] = [0.03 * (x2 - x1), 0.03 * (y2 - y1)];
    const expected = { x1: x1 - dx, y1: y1 - dy, x2: x2 + dx, y2: y2 + dy };
    assertNear(boundsFor(world, { tight: true }), expected, 1e-9, JSON.stringify(scene));
    world.dispose();
  }
});
