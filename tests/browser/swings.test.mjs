// What `fit` shows of things that swing: all that a run reaches, and not much more.

import assert from "node:assert/strict";
import { test } from "node:test";
import { boundsFor } from "../../dist/canvas.js";
import { createWorld } from "../../dist/carom.js";

const gravity = { x: 0, y: -1000 };
const range = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const hanging = { circles: [{ cx: 0, cy: -200, r: 20 }], links: [{ a: 0, x: 0, y: 0 }] };

function cradle(type, pitch = 40) {
  const circles = range(5, (i) => ({ cx: pitch * i, cy: -200, r: 20 }));
  Object.assign(circles[0], { cx: -160, cy: -120 });
  return { circles, links: range(5, (i) => ({ a: i, x: pitch * i, y: 0, type })) };
}

function chain(count, place, fields = {}) {
  return {
    circles: range(count, (i) => ({ ...place(i + 1), r: 4 })),
    links: range(count, (i) => ({ a: i, ...(i ? { b: i - 1 } : { x: 0, y: 0 }), ...fields })),
  };
}

const bridge = chain(19, (i) => ({ cx: 20 * i, cy: -0.15 * i * (20 - i) }));
bridge.links.push({ a: 18, x: 400, y: 0 });
const wreckingBall = chain(8, (i) => ({ cx: 15 * i, cy: -30 * i }));
wreckingBall.circles[7].r = 25;
const frame = { x: [-170, -170, 190, 190], y: [-240, 0, 0, -240], mask: 0 };
const beside = (circle) => ({ ...hanging, circles: [...hanging.circles, circle] });

/** With the most that the picture's longer side may exceed that of the run. */
const scenes = {
  "a Newton's cradle": [cradle("rod"), 1.1],
  "a cradle on ropes, with gaps": [cradle("rope", 45), 1.1],
  "a cradle in a frame": [{ ...cradle("rod"), fixedPolygons: [frame] }, 1.1],
  "a pendulum that is pushed": [{ ...hanging, circles: [{ ...hanging.circles[0], vx: 500 }] }, 1.1],
  "one that goes over the top": [
    { ...hanging, circles: [{ ...hanging.circles[0], vx: 950 }] },
    1.1,
  ],
  "one in a sideways field": [{ ...hanging, gravity: { x: 600, y: -800 } }, 1.1],
  "one that is shot at": [beside({ cx: -60, cy: -200, r: 20, vx: 700, mask: 1 }), 1.5],
  "a double pendulum": [chain(2, (i) => ({ cx: 100 * i, cy: 20 * i })), 1.2],
  "a chain that falls": [chain(10, (i) => ({ cx: 20 * i, cy: 0 }), { type: "rope" }), 1.2],
  "a wrecking ball": [wreckingBall, 1.4],
  "a bridge": [bridge, 1.2],
  "a weight on a spring": [
    chain(1, () => ({ cx: 0, cy: -50 }), { type: "spring", hertz: 0.5 }),
    2.2,
  ],
  "a chain of springs": [chain(4, (i) => ({ cx: 40 * i, cy: 0 }), { type: "spring" }), 2.5],
  "a pendulum on a wheel": [
    {
      circles: [{ cx: 80, cy: -100, r: 10 }],
      fixedCircles: [{ cx: 0, cy: 0, r: 5, spin: 3, mask: 0 }],
      links: [{ a: 0, fixedCircle: 0, x: 80, y: 0 }],
    },
    1.3,
  ],
};

const spanOf = ({ x1, y1, x2, y2 }) => Math.max(x2 - x1, y2 - y1);

async function fit(scene) {
  const world = await createWorld({ gravity, restitution: 1, ...scene });
  return { world, bounds: boundsFor(world, { tight: true }) };
}

for (const [name, [scene, excess]] of Object.entries(scenes)) {
  test(`${name} stays in the picture, and fills it`, async () => {
    const { world, bounds } = await fit(scene);
    const run = { x1: 0, y1: 0, x2: 0, y2: 0 };
    for (let frame = 0; frame < 600; frame++) {
      world.step(1 / 60);
      for (const { cx, cy, r } of world.circles().slice(0, scene.links.length)) {
        [run.x1, run.x2] = [Math.min(run.x1, cx - r), Math.max(run.x2, cx + r)];
        [run.y1, run.y2] = [Math.min(run.y1, cy - r), Math.max(run.y2, cy + r)];
      }
    }
    world.dispose();
    const both = JSON.stringify({ bounds, run });
    assert.ok(bounds.x1 <= run.x1 && bounds.x2 >= run.x2, both);
    assert.ok(bounds.y1 <= run.y1 && bounds.y2 >= run.y2, both);
    assert.ok(spanOf(bounds) <= excess * spanOf(run), both);
  });
}

test("a pendulum that nothing reaches gets no room, and one in a box none beyond it", async () => {
  const box = (x1, x2) => ({ x: [x1, x2, x2, x1], y: [-300, -300, 10, 10], isClosed: true });
  const gas = { ...beside({ cx: 300, cy: -100, r: 10, vx: -900 }), fixedPolygons: [box(100, 900)] };
  const boxed = {
    ...beside({ cx: 50, cy: -200, r: 10, vx: -3000 }),
    fixedPolygons: [box(-90, 90)],
  };
  for (const [scene, x1, x2] of [
    [gas, -20, 900],
    [boxed, -90, 90],
  ]) {
    const { world, bounds } = await fit(scene);
    world.dispose();
    assert.ok(Math.abs(bounds.x2 - bounds.x1 - 1.06 * (x2 - x1)) < 0.01, JSON.stringify(bounds));
  }
});
