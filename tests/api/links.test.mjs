// Links and attractors, which have ids but are not shapes.

import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld } from "../../dist/carom.js";
import { assertNear } from "./support.mjs";

const row = () => createWorld({ circles: [0, 10, 30].map((cx) => ({ cx, cy: 0, r: 1, m: 2 })) });
const defaults = { kind: "link", type: "rod", hertz: 2, dampingRatio: 0, collide: true };

test("a link has another circle or a point, and the present distance", async () => {
  const world = await row();
  world.addLink({ a: 1, b: 2, color: "gray" });
  world.addLink({ a: 3, x: 33, y: 4, type: "rope" });
  assert.deepEqual(world.links(), [
    { ...defaults, id: 4, a: 1, b: 2, length: 10, color: "gray" },
    { ...defaults, id: 5, a: 3, x: 33, y: 4, length: 5, type: "rope" },
  ]);
  world.set(5, { y: 0 });
  assert.equal(world.get(5, "link").length, 5);
  world.set(5, { b: 2, length: undefined });
  world.set(4, { b: undefined, x: 0, y: 10, type: "spring", hertz: 3 });
  assert.deepEqual(world.links(), [
    { ...defaults, id: 4, a: 1, x: 0, y: 10, length: 10, type: "spring", hertz: 3, color: "gray" },
    { ...defaults, id: 5, a: 3, b: 2, length: 20, type: "rope" },
  ]);
});

test("an attractor has its defaults, and its reach is taken back", async () => {
  const world = await createWorld();
  const given = { cx: 1, cy: 2, strength: -3 };
  const id = world.addAttractor({ ...given, r: 9, mask: ~1, data: 7 });
  const kept = { id, kind: "attractor", ...given, power: -2, mask: 0xfffffffe, data: 7 };
  assert.deepEqual(world.attractors(), [{ ...kept, r: 9 }]);
  world.set(id, { r: undefined, power: 1 });
  assert.deepEqual(world.get(id, "attractor"), { ...kept, power: 1 });
});

test("both store energy", async () => {
  const world = await row();
  // k = μω², with the reduced mass μ = 1.
  world.addLink({ a: 1, b: 2, type: "spring", length: 7, hertz: 1 / Math.PI });
  assertNear(world.stats(), { potentialEnergy: (4 * 3 ** 2) / 2 });
  world.addAttractor({ cx: 0, cy: 0, strength: 900, mask: 2 });
  world.set(3, { group: 2 });
  assertNear(world.stats(), { potentialEnergy: 18 - (2 * 900) / 30 });
});

test("writing back what was read changes nothing", async () => {
  const world = await row();
  const ids = [
    world.addLink({ a: 1, b: 2 }),
    world.addLink({ a: 2, x: 10, y: 20, type: "spring" }),
    world.addAttractor({ cx: 0, cy: -50, strength: 9, power: 0 }),
  ];
  world.step(0.3);
  const hash = world.hash();
  for (const id of ids) world.set(id, world.get(id));
  assert.equal(world.hash(), hash);
});

test("a circle takes its links with it, and their data is let go", async () => {
  const world = await row();
  const watched = new WeakRef({});
  const lost = [1, 3].map((a) => world.addLink({ a, b: 2, color: "red", data: watched.deref() }));
  const kept = world.addLink({ a: 1, b: 3, color: "blue" });
  world.remove(2);
  assert.deepEqual(
    world.links().map(({ id, color }) => [id, color]),
    [[kept, "blue"]],
  );
  for (const id of lost) assert.deepEqual([world.has(id), world.colorOf(id)], [false, undefined]);
  await new Promise((resolve) => setTimeout(resolve));
  globalThis.gc();
  assert.equal(watched.deref(), undefined);
});

test("a scene names a link's circles by their places", async () => {
  const world = await row();
  world.addAttractor({ cx: 0, cy: 9, strength: 1 });
  world.addLink({ a: world.addCircle({ cx: 50, cy: 0, r: 1 }), b: 2 });
  world.remove(1);
  const scene = world.toJSON();
  assert.deepEqual([scene.version, scene.links[0].a, scene.links[0].b], [3, 2, 0]);
  const loaded = await createWorld(scene);
  const [{ a, b }] = loaded.links();
  assert.deepEqual([loaded.get(a).cx, loaded.get(b).cx], [50, 10]);
  world.clear();
  assert.deepEqual(world.toJSON(), (await createWorld()).toJSON());
});

test("revision rises with every edit that a drawing shows", async () => {
  const world = await row();
  const snapshot = world.snapshot();
  const edits = [
    () => world.addLink({ a: 1, b: 2 }),
    () => world.addAttractor({ cx: 0, cy: 9, strength: 1 }),
    () => world.addFixedCircle({ cx: 0, cy: 50, r: 1 }),
    ...[4, 5, 6].map((id) => () => world.set(id, { color: "red" })),
    () => world.moveTo(6, { cx: 1 }, 0.5),
    () => world.step(1),
    () => world.remove(5),
    () => world.remove(1),
    () => world.restore(snapshot),
    () => world.restore(snapshot),
  ];
  for (const edit of edits) {
    const { revision } = world;
    edit();
    assert.ok(world.revision > revision, String(edit));
  }
});
