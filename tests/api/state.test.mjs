import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createWorld } from "../../dist/carom.js";
import { record } from "./support.mjs";

const scene = JSON.parse(readFileSync(new URL("../scene/samples/version-2.json", import.meta.url)));

/** Circle 1 hits 2 after a second, and 2 hits 3 a second later. */
const row = () =>
  createWorld({ circles: [0, 30, 60].map((cx) => ({ cx, cy: 0, r: 10, vx: cx ? 0 : 10 })) });

function play(world) {
  for (let frame = 0; frame < 300; frame++) world.step();
  return [world.time, world.hash(), world.circles(), world.toJSON()];
}

test("touching gives what a shape rests on", async () => {
  const circles = [0, 2, 9].map((cx) => ({ cx, cy: 1, r: 1 }));
  const world = await createWorld({ circles, fixedPolygons: [{ x: [-5, 5], y: [0, 0] }] });
  assert.deepEqual(
    [1, 3, 4].map((id) => world.touching(id)),
    [[2, 4], [], [1, 2]],
  );
});

test("setArrays does what set does, from typed or plain arrays", async () => {
  const [world, twin] = [await row(), await row()];
  world.setArrays({ vy: new Float32Array([1, 2, 3]), ax: [4, 5, 6], cx: undefined });
  world.setArrays({
    id: Uint32Array.of(3, 1),
    cx: [70, -5],
    cy: [1, 2],
    r: [3, 4],
    vx: [7, 8],
    ay: [9, 0],
  });
  world.setArrays({ id: [], vx: [] });
  twin.set(1, { vy: 1, ax: 4, cx: -5, cy: 2, r: 4, vx: 8 });
  twin.set(2, { vy: 2, ax: 5 });
  twin.set(3, { vy: 3, ax: 6, cx: 70, cy: 1, r: 3, vx: 7, ay: 9 });
  assert.deepEqual(world.circles(), twin.circles());
});

test("a snapshot continues bit for bit, with all that JavaScript keeps", async () => {
  const [world, unsaved] = [await createWorld(scene), await createWorld(scene)];
  for (const each of [world, unsaved]) each.step(0.123);
  const bytes = world.snapshot();
  const padded = Buffer.concat([Buffer.of(1), bytes]).subarray(1);
  const shared = new SharedArrayBuffer(bytes.length);
  new Uint8Array(shared).set(bytes);
  const [other, expected] = [await row(), play(unsaved)];
  other.set(2, { color: "stale" });
  other.restore(bytes.buffer);
  for (const each of [world, other, await createWorld(padded), await createWorld(shared)])
    assert.deepEqual(play(each), expected);
  assert.notEqual((await createWorld(bytes)).hash(), world.hash());
});

test("a snapshot's data is a copy as JSON, and what JSON cannot hold is refused", async () => {
  const world = await row();
  const data = { text: "\0 😀 \ud800", list: [null] };
  world.set(2, { data });
  const copy = await createWorld(world.snapshot());
  assert.deepEqual(copy.get(2).data, data);
  data.list.push(data);
  assert.throws(() => world.snapshot(), /^TypeError: snapshot: the data of id 2 cannot be/);
});

test("a damaged snapshot is refused, and the world stays as it was", async () => {
  const bytes = (await createWorld(scene)).snapshot();
  const world = await row();
  world.set(1, { color: "red" });
  const before = world.snapshot();
  const damaged = [Buffer.from("{}"), Buffer.concat([bytes, Buffer.of(0)])];
  for (let at = 0; at < bytes.length; at += 37) {
    damaged.push(bytes.subarray(0, at), bytes.with(at, bytes[at] ^ 4));
  }
  for (const each of damaged) {
    assert.throws(() => world.restore(each), /^RangeError: restore: .*snapshot/);
  }
  assert.deepEqual(world.snapshot(), before);
  await assert.rejects(createWorld(damaged[0]), /^RangeError: createWorld: .*snapshot/);
});

test("listeners stay through a restore, even those of a shape that had been removed", async () => {
  const world = await row();
  const [all, third] = [record(world, "hit"), record(world, "hit", { id: 3 })];
  const bytes = world.snapshot();
  for (let round = 0; round < 2; round++) {
    world.step(3);
    world.remove(3);
    world.step(1);
    world.restore(bytes);
  }
  assert.deepEqual(
    all.map(({ time }) => time),
    [1, 2, 1, 2],
  );
  assert.deepEqual(third, [all[1], all[1]]);
});

test("a listener that restores drops the events of the past that it has undone", async () => {
  const world = await row();
  const [bytes, hits] = [world.snapshot(), record(world, "hit")];
  world.on("hit", () => world.restore(bytes));
  world.step(3);
  assert.deepEqual([hits.length, world.time], [1, 0]);
});
