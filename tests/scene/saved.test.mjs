// A saved scene or snapshot must open in every later release. Add a sample for each version, and
// never edit one. A snapshot's promise is its shapes, ids, time and settings, not how it goes on.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createWorld } from "../../dist/carom.js";
import { parseScene } from "../../dist/scene.js";

const sample = (version) =>
  readFileSync(new URL(`samples/version-${version}.json`, import.meta.url));

test("version 1 opens with every field as it was saved", async () => {
  const world = await createWorld(parseScene(sample(1)));
  const { version, circles, fixedCircles, fixedPolygons, ...settings } = JSON.parse(sample(1));
  assert.equal(version, 1);
  assert.deepEqual(world.settings, settings);
  for (const [list, shapes] of Object.entries({ circles, fixedCircles, fixedPolygons })) {
    const opened = world[list]();
    assert.deepEqual(
      opened,
      shapes.map((shape, index) => ({ ...opened[index], ...shape })),
    );
  }
});

test("version 2 opens with every field as it was saved", async () => {
  const world = await createWorld(parseScene(sample(2)));
  assert.deepEqual(world.toJSON(), JSON.parse(sample(2)));
  assert.deepEqual(
    world.links().map(({ a, b }) => [a, b]),
    [
      [1, 2],
      [2, undefined],
      [3, 2],
    ],
  );
});

test("snapshot 1 opens whole: version 2's scene, added at 1.5 s after one id was spent", async () => {
  const world = await createWorld(readFileSync(new URL("samples/snapshot-1.bin", import.meta.url)));
  assert.deepEqual(world.toJSON(), JSON.parse(sample(2)));
  assert.deepEqual([world.time, [...world.arrays().id]], [1.5, [2, 3, 4]]);
  assert.equal(world.addCircle({ cx: 0, cy: 0, r: 1 }), 14);
});

test("no version is read that has no sample", () => {
  assert.throws(() => parseScene("{ version: 3 }"), /newer/);
});

test("a world that is saved and read again is the same", async () => {
  for (const version of [1, 2]) {
    const world = await createWorld(parseScene(sample(version)));
    world.step(0.5);
    const again = await createWorld(parseScene(JSON.stringify(world)));
    assert.deepEqual(again.toJSON(), world.toJSON());
  }
});
