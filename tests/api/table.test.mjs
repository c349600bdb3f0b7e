import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld } from "../../dist/carom.js";

const ball = { cx: 0, cy: 0, r: 0.5 };

test("a table has its defaults, and undefined takes it away", async () => {
  const world = await createWorld({ table: { g: 10, rolling: undefined } });
  assert.deepEqual(world.settings.table, { g: 10, sliding: 0.2, rolling: 0.01, spinning: 10.9 });
  world.configure({ friction: 0.1 });
  assert.equal(world.settings.table.g, 10);
  world.configure({ table: undefined });
  assert.equal("table" in world.settings, false);
});

test("spinX and spinY go in and out of the arrays", async () => {
  const world = await createWorld({ circles: [ball, { ...ball, cx: 5 }] });
  const plain = world.snapshot();
  assert.deepEqual([...world.arrays().spinY], [0, 0]);
  world.configure({ table: { g: 10, rolling: 0 } });
  world.setArrays({ spinX: [0, 14], spinY: [14, 0] });
  world.step(2);
  // Each rolls off at 2/7 of the speed that its rim had.
  const { vx, vy, spinX, spinY } = world.arrays();
  const rounded = [vx[0], vy[1], spinY[0], spinX[1]].map((value) => +value.toFixed(9));
  assert.deepEqual(rounded, [2, -2, 4, 4]);
  world.restore(plain);
  assert.deepEqual([...world.arrays().spinY], [0, 0]);
});

test("a patch shows only what it was given, and puck is a boolean", async () => {
  const world = await createWorld({ circles: [{ ...ball, puck: true }] });
  const sand = world.addFixedCircle({ ...ball, sensor: true, table: { rolling: 0.3 } });
  assert.deepEqual(world.get(sand).table, { rolling: 0.3 });
  assert.equal(world.get(1).puck, true);
  world.set(1, { puck: undefined });
  world.set(sand, { table: undefined });
  assert.deepEqual(world.toJSON().circles, [ball]);
  assert.equal("table" in world.get(sand), false);
});

test("a wrong table is refused by name", async () => {
  const world = await createWorld();
  assert.throws(() => world.configure({ table: {} }), /table\.g must be a number/);
  assert.throws(() => world.configure({ table: { g: 1, sliding: -1 } }), /table\.sliding must be/);
  assert.throws(() => world.addCircle({ ...ball, puck: 1 }), /puck must be a boolean/);
  assert.throws(() => world.addFixedCircle({ ...ball, table: {} }), /must be a sensor/);
  assert.equal("table" in world.settings, false);
});
