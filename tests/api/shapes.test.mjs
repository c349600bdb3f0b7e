import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld, memoryBytes } from "../../dist/carom.js";

const common = { vx: 0, vy: 0, angle: 0, spin: 0, group: 1, mask: 0xffffffff };
const fixed = {
  ...common,
  oneWay: false,
  kick: 0,
  surfaceSpeed: 0,
  sensor: false,
  solid: false,
  isBlocked: false,
};

test("get gives a plain copy with the defaults", async () => {
  const world = await createWorld();
  world.addCircle({ cx: 1, cy: 2, r: 3, id: 99, kind: "anything" });
  world.addFixedCircle({ cx: 4, cy: 5, r: 60 });
  world.addSegment({ x1: 1, y1: 20, x2: 3, y2: 40, friction: 0 });
  const m = Math.PI * 3 * 3;
  assert.deepEqual(world.circles(), [
    {
      id: 1,
      kind: "circle",
      cx: 1,
      cy: 2,
      r: 3,
      m,
      ax: 0,
      ay: 0,
      gravityScale: 1,
      spinX: 0,
      spinY: 0,
      puck: false,
      fixedRotation: false,
      motorSpin: 0,
      motorTorque: 0,
      charge: 0,
      ...common,
    },
  ]);
  assert.deepEqual(world.fixedCircles(), [
    { id: 2, kind: "fixedCircle", cx: 4, cy: 5, r: 60, ...fixed },
  ]);
  const polygon = { x: [1, 3], y: [20, 40], isClosed: false, cx: 0, cy: 0, r: 0 };
  world.get(3).x.push(7);
  assert.deepEqual(world.fixedPolygons(), [
    { id: 3, kind: "fixedPolygon", ...polygon, friction: 0, ...fixed },
  ]);
});

test("set changes what it names, and undefined takes a value back", async () => {
  const world = await createWorld({
    fixedPolygonArray: [{ x: [0, 1], y: new Float32Array([50, 60]) }],
  });
  const ball = world.addCircle({ cx: 0, cy: 0, r: 1, vx: 5, restitution: 0.5, color: "red" });
  world.set(ball, { r: 2, mask: ~2 });
  assert.equal(world.get(ball).m, Math.PI * 4);
  assert.equal(world.get(ball).mask, 0xfffffffd);
  world.set(ball, { m: 7 });
  world.set(ball, { r: 3, restitution: undefined });
  const { m, vx, color, ...rest } = world.get(ball);
  assert.deepEqual([m, vx, color, "restitution" in rest], [7, 5, "red", false]);
  world.set(1, { x: [8, 9] });
  assert.deepEqual(
    [world.get(1).x, world.get(1).y],
    [
      [8, 9],
      [50, 60],
    ],
  );
});

test("color and data are kept by get, set, clone and saved scenes", async () => {
  const data = { name: "eight" };
  const world = await createWorld({ circles: [{ cx: 0, cy: 0, r: 1, color: "black", data }] });
  world.set(1, { vx: 1 });
  const copy = world.clone();
  world.set(1, { color: "white" });
  assert.equal(world.get(1).data, data);
  assert.equal(copy.colorOf(1), "black");
  assert.equal(copy.get(1).data, data);
  assert.equal((await createWorld(world.toJSON())).get(1).data, data);
});

test("a saved scene loses no digit, and starts afresh", async () => {
  const world = await createWorld({
    gravity: { x: 0.1, y: -1 / 3 },
    damping: 0.7,
    solver: "exact",
  });
  world.remove(world.addCircle({ cx: 0, cy: 0, r: 1 }));
  world.addCircle({ cx: 1 / 3, cy: Math.E, r: 0.1, vx: 1e-7, spin: 2, m: 1 / 7, data: 0 });
  world.step(0.123);
  const loaded = await createWorld(JSON.parse(JSON.stringify(world)));
  assert.deepEqual(loaded.get(1), { ...world.get(2), id: 1 });
  assert.deepEqual(loaded.settings, world.settings);
  assert.equal(loaded.time, 0);
});

test("arrays are in the order added, are reused, and outlive memory growth", async () => {
  const world = await createWorld();
  assert.equal(world.arrays().cx.length, 0);
  for (let index = 0; index < 4; index++)
    world.addCircle({ cx: 10 * index, cy: 0, r: 1, vy: index });
  world.remove(2);
  world.step(1);
  const arrays = world.arrays();
  assert.equal(world.arrays().cx, arrays.cx);

  const before = memoryBytes();
  const big = await createWorld();
  for (let index = 0; memoryBytes() === before; index++)
    big.addCircle({ cx: 3 * index, cy: 0, r: 1 });
  assert.deepEqual([arrays.count, [...arrays.id], [...arrays.cy]], [3, [1, 3, 4], [0, 2, 3]]);
  world.step(1);
  assert.deepEqual([...world.arrays().cy], [0, 4, 6]);
});

test("queries, casts, impulses and drags reach the engine", async () => {
  const world = await createWorld({
    circles: [
      { cx: 0, cy: 0, r: 10, m: 2 },
      { cx: 50, cy: 0, r: 10, group: 2 },
    ],
    fixedCircles: [{ cx: 0, cy: 0, r: 100 }],
  });
  assert.deepEqual(world.queryPoint(10, 0), [1, 3]);
  assert.deepEqual(world.queryCircle(25, 0, 15, { kind: "circle" }), [1, 2]);
  assert.deepEqual(world.queryRect(60, 5, -60, -5, { mask: 2 }), [2]);
  assert.deepEqual(world.cast({ x: -20, y: 0, dx: 100, dy: 0, r: 10, ignore: [1] }), {
    id: 2,
    fraction: 0.5,
    x: 40,
    y: 0,
    nx: -1,
    ny: 0,
  });
  assert.equal(world.cast({ x: -20, y: 0, dx: 100, dy: 0, ignore: 1, mask: 1 }), null);
  world.applyImpulse(1, 6, -8);
  assert.deepEqual(world.dragTo(1, 0, 30), { cx: 0, cy: 30 });
  assert.deepEqual(world.stats(), {
    circles: 2,
    collisions: 0,
    kineticEnergy: 25,
    potentialEnergy: 0,
    momentum: { x: 6, y: -8 },
  });
});

test("a forgotten world is collected", async () => {
  const circles = Array.from({ length: 5000 }, (_, index) => ({ cx: 3 * index, cy: 0, r: 1 }));
  const before = memoryBytes();
  for (let round = 0; round < 60; round++) {
    (await createWorld({ circles })).on("hit", () => {});
    globalThis.gc();
    await new Promise((resolve) => setTimeout(resolve));
  }
  // Each holds over 600 KB, so keeping them all would take 36 MB.
  assert.ok(memoryBytes() - before < 10e6);
});
