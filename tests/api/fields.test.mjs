// The optional fields and the settings: each is kept, saved, reset, and reaches the physics.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld } from "../../dist/carom.js";
import { assertNear } from "./support.mjs";

const ball = { cx: 0, cy: 0, r: 1 };
const ofAny = [
  { vx: 1 },
  { vy: 2 },
  { angle: 1 },
  { spin: 2 },
  { group: 2 },
  { mask: 3 },
  { restitution: 1 },
  { color: "red" },
  { data: null },
];
const ofFixed = [
  ...ofAny,
  { oneWay: true },
  { kick: 3 },
  { surfaceSpeed: -4 },
  { rollingResistance: 0 },
  { gravity: { x: 1, y: 2 } },
  { damping: 0 },
];
const cases = {
  addCircle: [
    ball,
    [{ ax: 1 }, { ay: -2 }, { gravityScale: 0 }, { damping: 0 }, { rollingResistance: 0.5 }],
    [...ofAny, { m: 2 }, { label: "8" }, { image: "eight.png" }],
  ],
  addFixedCircle: [{ ...ball, sensor: true }, ofFixed, [{ startAngle: 0, endAngle: 2 }]],
  addFixedPolygon: [
    { x: [0, 1, 1], y: [0, 0, 1], isClosed: true, sensor: true },
    ofFixed,
    [{ r: 2 }, { cx: 1 }, { cy: 2 }],
  ],
  addSegment: [{ x1: 0, y1: 0, x2: 1, y2: 0 }, [{ r: 2 }]],
  addAttractor: [{ cx: 0, cy: 0, strength: 0 }, [{ power: 0 }, { r: 2 }, { mask: 3 }]],
};

for (const [call, [base, ...lists]] of Object.entries(cases)) {
  test(`${call}: each field is kept everywhere, and undefined resets it`, async () => {
    for (const fields of lists.flat()) {
      const world = await createWorld();
      const plain = world.get(world[call](base));
      world.set(1, fields);
      world.set(1, { id: undefined });
      const added = await createWorld();
      added[call]({ ...base, ...fields });
      const sources = [world.toJSON(), world.snapshot()];
      const copies = [
        world,
        added,
        world.clone(),
        ...(await Promise.all(sources.map(createWorld))),
      ];
      for (const copy of copies) assert.deepEqual(copy.get(1), { ...plain, ...fields });
      world.set(1, Object.fromEntries(Object.keys(fields).map((field) => [field, undefined])));
      assert.deepEqual(world.get(1), plain);
    }
  });
}

test("undefined resets a polygon's flags and a link's fields, but not its point", async () => {
  const world = await createWorld({
    circles: [ball],
    fixedPolygons: [{ x: [5, 6, 6], y: [5, 5, 6], isClosed: true, sensor: true }],
    links: [{ a: 0, x: 3, y: 4, type: "spring", length: 9, hertz: 7, dampingRatio: 1 }],
  });
  world.set(2, { isClosed: undefined, sensor: undefined });
  assert.deepEqual([world.get(2).isClosed, world.get(2).sensor], [false, false]);
  world.set(3, { type: undefined, length: undefined, hertz: undefined, dampingRatio: undefined });
  assert.throws(
    () => world.set(3, { x: undefined }),
    /^TypeError: set: a link needs b, or x and y$/,
  );
  const link = { id: 3, kind: "link", a: 1, x: 3, y: 4 };
  assert.deepEqual(world.get(3), {
    ...link,
    type: "rod",
    length: 5,
    hertz: 2,
    dampingRatio: 0,
    collide: true,
  });
});

test("resetting a velocity ends a move, as setting one does", async () => {
  const world = await createWorld({ fixedCircles: [ball] });
  world.moveTo(1, { cx: 10 }, 1);
  world.set(1, { vx: undefined });
  world.step(1);
  assert.deepEqual([world.get(1).cx, "move" in world.get(1)], [0, false]);
});

test("each setting is kept everywhere, and undefined resets it alone", async () => {
  const defaults = {
    solver: "auto",
    gravity: { x: 0, y: 0 },
    restitution: 1,
    friction: 0,
    rollingResistance: 0,
    damping: 0,
    stopSpeed: 0,
    maxCollisionsPerStep: 1e7,
  };
  const all = {
    solver: "exact",
    gravity: { x: 0, y: -1 },
    restitution: 0,
    friction: 1,
    rollingResistance: 0.25,
    damping: 2,
    stopSpeed: 3,
    maxCollisionsPerStep: 4,
    bounds: { x1: 4, y1: -1, x2: -4, y2: 1 },
  };
  assert.deepEqual((await createWorld()).settings, defaults);
  for (const name in all) {
    const world = await createWorld(all);
    const sources = [world.toJSON(), world.snapshot()];
    for (const copy of [world.clone(), ...(await Promise.all(sources.map(createWorld)))]) {
      assert.deepEqual(copy.settings, all);
    }
    world.configure({ [name]: undefined });
    const others = { ...all };
    delete others[name];
    assert.deepEqual(world.settings, { ...defaults, ...others });
    assert.deepEqual(world.toJSON(), { version: 3, ...others });
  }
});

test("toJSON writes the current version and no default, but every required field", async () => {
  assert.deepEqual((await createWorld()).toJSON(), { version: 3 });
  const scene = {
    circles: [ball, { ...ball, cx: 5, m: Math.PI, gravityScale: 0 }],
    fixedCircles: [{ ...ball, r: 50 }],
    fixedPolygons: [{ x: [0], y: [9] }],
    links: [
      { a: 1, x: 0, y: 0, length: 5 },
      { a: 1, b: 0, length: 5 },
    ],
    attractors: [{ cx: 0, cy: 0, strength: 0 }],
  };
  const world = await createWorld({ version: 1, restitution: 1, ...scene });
  assert.deepEqual(world.toJSON(), { version: 3, ...scene });
});

test("what is given is copied, and so is what is got", async () => {
  const [bounds, gravity] = [
    { x1: 0, y1: 0, x2: 1, y2: 1 },
    { x: 0, y: 1 },
  ];
  const world = await createWorld({ bounds, fixedCircles: [{ ...ball, sensor: true, gravity }] });
  bounds.x2 = gravity.y = world.settings.bounds.x2 = world.get(1).gravity.y = 9;
  assert.deepEqual([world.settings.bounds.x2, world.get(1).gravity.y], [1, 1]);
});

test("what drawing reads has calls of its own", async () => {
  const world = await createWorld({ circles: [{ ...ball, label: "8", image: "eight.png" }] });
  const arm = world.addSegment({ x1: 5, y1: 0, x2: 9, y2: 0, cy: 20, vx: 2, angle: 1, spin: 0.5 });
  world.step(2);
  assert.deepEqual(
    [world.labelOf(1), world.imageOf(1), world.labelOf(arm)],
    ["8", "eight.png", undefined],
  );
  assertNear(world.poseOf(arm), { cx: 4, cy: 20, angle: 2 });
  assert.deepEqual(world.poseOf(1), { cx: 0, cy: 0, angle: 0 });
});

test("a circle's own forces add up", async () => {
  const circles = [{ ...ball, ax: 3, ay: 1, gravityScale: -0.5 }];
  const world = await createWorld({ gravity: { x: 0, y: -10 }, circles });
  world.step(2);
  assertNear(world.get(1), { cx: 6, cy: 12, vx: 6, vy: 12 });
});

test("a thick wall kicks a circle away", async () => {
  const world = await createWorld({ restitution: 0.5, circles: [{ ...ball, vx: 4 }] });
  world.addSegment({ x1: 7, y1: -9, x2: 7, y2: 9, r: 2, kick: 3 });
  world.step(2);
  assertNear(world.get(1), { cx: -1, vx: -5 });
});

test("the later of two zones still wins once they have been saved", async () => {
  const box = { x: [-50, 50, 50, -50], y: [-50, -50, 50, 50], isClosed: true };
  const zones = [
    (world, zone) => world.addFixedPolygon({ ...box, ...zone }),
    (world, zone) => world.addFixedCircle({ ...ball, r: 50, ...zone }),
  ];
  for (const order of [
    [0, 1],
    [1, 0],
    [0, 1, 0],
    [1, 0, 0, 1],
  ]) {
    const world = await createWorld({ circles: [ball] });
    world.addSegment({ x1: 90, y1: 0, x2: 99, y2: 0 });
    order.forEach((kind, at) => zones[kind](world, { sensor: true, gravity: { x: at, y: 0 } }));
    const loaded = await createWorld(world.toJSON());
    assert.deepEqual(loaded.toJSON(), world.toJSON());
    loaded.step(1);
    assertNear(loaded.get(1), { vx: order.length - 1 });
  }
});

test("a view's walls are left out of a scene, but not of a snapshot", async () => {
  const world = await createWorld();
  world.addSegment({ x1: 0, y1: 0, x2: 1, y2: 0, data: "carom:wall" });
  assert.deepEqual(world.toJSON(), { version: 3 });
  assert.equal((await createWorld(world.snapshot())).fixedPolygons().length, 1);
});
