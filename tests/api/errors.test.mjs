import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld, memoryBytes } from "../../dist/carom.js";

const ball = { cx: 0, cy: 0, r: 1 };
const start = () =>
  createWorld({
    circles: [{ ...ball, m: 1, color: "red" }],
    fixedPolygons: [{ x: [5, 6], y: [5, 6] }],
  });

async function assertRefused(call, message) {
  const world = await start();
  const before = world.toJSON();
  assert.throws(
    () => call(world),
    (error) => (assert.match(String(error), message), true),
  );
  assert.deepEqual(world.toJSON(), before);
  assert.equal(world.time, 0);
  assert.equal(world.addCircle(ball), 3);
}

const refusals = [
  [
    (w) => w.addCircle({ ...ball, r: -3 }),
    /^RangeError: addCircle: r must be a positive number, got -3$/,
  ],
  [
    (w) => w.addCircle({ ...ball, cx: "1" }),
    /^TypeError: addCircle: cx must be a number, got "1"$/,
  ],
  [
    (w) => w.addCircle({ cx: 0, r: 1 }),
    /^TypeError: addCircle: cy must be a number, got undefined$/,
  ],
  [
    (w) => w.addCircle({ ...ball, m: null }),
    /^TypeError: addCircle: m must be a number, got null$/,
  ],
  [
    (w) => w.addCircle({ ...ball, frition: 1 }),
    /unknown field "frition", did you mean "friction"\?$/,
  ],
  [(w) => w.addCircle({ ...ball, sensor: true }), /^TypeError: addCircle: unknown field "sensor"$/],
  [
    (w) => w.addCircle({ ...ball, constructor: 1 }),
    /^TypeError: addCircle: unknown field "constructor"$/,
  ],
  [
    (w) => w.addCircle({ ...ball, group: 1.5 }),
    /^RangeError: addCircle: group must be .* got 1.5$/,
  ],
  [(w) => w.addCircle(), /^TypeError: addCircle: the shape must be an object, got undefined$/],
  [(w) => w.addFixedPolygon({ x: [1, 2], y: [1] }), /same length, got 2 and 1$/],
  [(w) => w.addFixedPolygon({ x: [], y: [] }), /^RangeError: .*vertices.*got 0$/],
  [(w) => w.addFixedPolygon({ x: [1, "2"], y: [1, 2] }), /^TypeError: .*x\[1\] must be a number/],
  [(w) => w.addFixedPolygon({ x: Array(2 ** 31), y: [] }), /at most 4000000 vertices$/],
  [
    (w) => w.addSegment({ x1: 0, y1: 0, x2: 1, y2: NaN }),
    /^RangeError: addSegment: y2 must .* got NaN$/,
  ],
  [
    (w) => w.set(1, { color: "blue", vx: 1, r: 0 }),
    /^RangeError: set: r must be a positive number, got 0$/,
  ],
  [(w) => w.set(2, { x: [1, 2, 3] }), /^RangeError: set: .*got 3 and 2$/],
  [(w) => w.set(2, { m: 1 }), /^TypeError: set: unknown field "m"/],
  [(w) => w.get(7), /^RangeError: get: there is no shape with id 7$/],
  [(w) => w.get(2 ** 32 + 1), /^RangeError: get: there is no shape with id 4294967297$/],
  [(w) => w.get("1"), /^TypeError: get: id must be a number, got "1"$/],
  [(w) => w.get(2, "circle"), /^RangeError: get: the shape with id 2 is not a circle$/],
  [
    (w) => w.applyImpulse(2, 1, 1),
    /^RangeError: applyImpulse: the shape with id 2 is not a circle$/,
  ],
  [(w) => w.dragTo(1, 0), /^TypeError: dragTo: y must be a number, got undefined$/],
  [(w) => w.step("1"), /^TypeError: step: dt must be a number, got "1"$/],
  [
    (w) => w.configure({ friction: 1, solver: "fast" }),
    /^RangeError: configure: solver must be one of/,
  ],
  [(w) => w.configure({ gravity: { y: -1 } }), /^TypeError: configure: gravity.x must be a number/],
  [
    (w) => w.configure({ solver: "tutorial", damping: 1 }),
    /"tutorial" solver cannot honour damping$/,
  ],
  [(w) => w.queryPoint(0, 0, { kind: "ball" }), /^RangeError: queryPoint: kind must be one of/],
  [(w) => w.cast({ x: 0, y: 0, dx: 1 }), /^TypeError: cast: dy must be a number/],
  [
    (w) => w.on("collision", () => {}),
    /^RangeError: on: type must be one of "hit", "enter", "leave"/,
  ],
  [(w) => w.on("hit"), /^TypeError: on: listener must be a function/],
  [(w) => w.on("hit", () => {}, { id: 9 }), /^RangeError: on: there is no shape with id 9$/],
];

test("a wrong call names its cause and changes nothing", async () => {
  for (const [call, message] of refusals) await assertRefused(call, message);
});

test("each limit holds on both sides of its edge", async () => {
  const limits = [
    ["cx", -1e12, 1e12, (w, cx) => w.addCircle({ ...ball, cx })],
    ["vy", -1e12, 1e12, (w, vy) => w.set(2, { vy })],
    ["gravity.x", -1e12, 1e12, (w, x) => w.configure({ gravity: { x, y: 0 } })],
    ["r", 1e-9, 1e9, (w, r) => w.set(1, { r })],
    ["m", Number.MIN_VALUE, Number.MAX_VALUE, (w, m) => w.set(1, { m })],
    ["spin", -1e24, 1e24, (w, spin) => w.set(1, { spin })],
    ["restitution", 0, 1, (w, restitution) => w.set(1, { restitution })],
    ["friction", 0, 1e12, (w, friction) => w.configure({ friction })],
    ["damping", 0, 1e12, (w, damping) => w.configure({ damping })],
    ["stopSpeed", 0, 1e12, (w, stopSpeed) => w.configure({ stopSpeed })],
    ["maxCollisionsPerStep", 1, 1e16, (w, n) => w.configure({ maxCollisionsPerStep: n })],
    ["dt", 0, 3600, (w, dt) => w.step(dt)],
  ];
  const past = (edge, way) =>
    edge + way * Math.max(Math.abs(edge) * Number.EPSILON, Number.MIN_VALUE);
  for (const [field, least, most, call] of limits) {
    for (const value of [least, most]) call(await start(), value);
    for (const value of [past(least, -1), past(most, 1), NaN, Infinity, -Infinity]) {
      await assertRefused(
        (world) => call(world, value),
        new RegExp(`^RangeError: \\w+: ${field} must`),
      );
    }
  }
});

test("a scene's faults are named by their place", async () => {
  const circles = [...Array(7).fill(ball), { cx: 0, cy: 0, radius: 1 }];
  await assert.rejects(createWorld({ circles }), {
    name: "TypeError",
    message: 'circles[7]: unknown field "radius", did you mean "r"?',
  });
  await assert.rejects(createWorld({ version: 4, springs: [] }), /version 4 is newer/);
  await assert.rejects(createWorld({ circles: [], circleArray: [] }), /not both/);
  await assert.rejects(createWorld(null), /the scene must be an object, got null/);
  const before = memoryBytes();
  await assert.rejects(createWorld({ circles: Array(4e6 + 1) }), /at most 4000000 circles/);
  assert.equal(memoryBytes(), before);
});

test("has and remove take any id", async () => {
  const world = await start();
  for (const id of [0, -1, 1.5, NaN, 9, 2 ** 32 + 1]) {
    assert.deepEqual([world.has(id), world.remove(id)], [false, false]);
  }
});

test("a disposed world refuses every call but dispose", async () => {
  const world = await start();
  world.dispose();
  world.dispose();
  const names = Object.getOwnPropertyNames(Object.getPrototypeOf(world));
  assert.ok(names.length > 25);
  for (const name of names.filter((each) => each !== "constructor" && each !== "dispose")) {
    assert.throws(() => world[name](), { message: `${name}: this world has been disposed` });
  }
});

test("four million circles fit; running out of memory throws, and worlds live on", async () => {
  const small = await start();
  small.set(1, { vx: -1 });
  const big = await createWorld();
  for (let index = 0; index < 4e6; index++) {
    big.addCircle({ cx: 3 * (index % 2000), cy: 3 * Math.floor(index / 2000), r: 1 });
  }
  assert.throws(() => big.addCircle(ball), /at most 4000000 circles/);

  const copies = [];
  assert.throws(() => {
    for (;;) copies.push(big.clone());
  }, /^RangeError: clone: out of memory$/);
  small.step(2);
  assert.equal(small.get(1).cx, -2);
  assert.deepEqual(big.queryPoint(3, 3), [2002]);
  for (const world of [big, ...copies]) world.dispose();
});

test("a world that runs out of memory in an edit or a step stays whole", async () => {
  const side = 300;
  const circles = Array.from({ length: side * side }, (_, index) => ({
    cx: 3 * (index % side),
    cy: 3 * Math.floor(index / side),
    r: 1,
    vx: 1,
  }));
  const world = await createWorld({ circles });
  const ballast = [];
  for (const original of [world, await start()]) {
    assert.throws(() => {
      for (;;) ballast.push(original.clone());
    }, /out of memory/);
  }
  assert.throws(
    () => world.addCircle({ ...ball, cx: -10 }),
    /^RangeError: addCircle: out of memory$/,
  );
  assert.throws(() => world.step(1), /^RangeError: step: out of memory$/);
  for (const copy of ballast) copy.dispose();
  assert.deepEqual([world.stats().circles, world.time], [side * side, 0]);
  world.step(1);
  assert.deepEqual(world.queryPoint(4, 0), [2]);
  assert.equal(world.addCircle({ ...ball, cx: -10 }), side * side + 1);
});
