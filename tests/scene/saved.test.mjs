// A saved scene or snapshot must open in every later release. Add a sample for each version, and
// never edit one. A snapshot's promise is its shapes, ids, time and settings, not how it goes on.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { createWorld } from "../../dist/carom.js";
import { parseScene } from "../../dist/scene.js";

const sample = (version) =>
  readFileSync(new URL(`samples/version-${version}.json`, import.meta.url));

/** Version 2's sample, less the defaults that it spells out. */
function essentials() {
  const defaults = {
    solver: "auto",
    damping: 0,
    stopSpeed: 0,
    vx: 0,
    vy: 0,
    isClosed: false,
    type: "rod",
    hertz: 2,
    dampingRatio: 0,
    power: -2,
  };
  const scene = JSON.parse(sample(2), (key, value) =>
    value === defaults[key] ? undefined : value,
  );
  delete scene.fixedPolygons[0].cx;
  delete scene.fixedPolygons[0].cy;
  return { ...scene, version: 3 };
}

test("version 1 opens with every field as it was saved", async () => {
  const world = await createWorld(parseScene(sample(1)));
  const { version, circles, fixedCircles, fixedPolygons, ...settings } = JSON.parse(sample(1));
  assert.equal(version, 1);
  assert.deepEqual(world.settings, { ...settings, rollingResistance: 0 });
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
  assert.deepEqual(world.toJSON(), essentials());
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
  assert.deepEqual(world.toJSON(), essentials());
  assert.deepEqual([world.time, [...world.arrays().id]], [1.5, [2, 3, 4]]);
  assert.equal(world.addCircle({ cx: 0, cy: 0, r: 1 }), 14);
});

test("version 3, and snapshot 2 of it, open with every field as it was saved", async () => {
  const snapshot = readFileSync(new URL("samples/snapshot-2.bin", import.meta.url));
  for (const source of [parseScene(sample(3)), snapshot]) {
    assert.deepEqual((await createWorld(source)).toJSON(), JSON.parse(sample(3)));
  }
});

test('a scene or snapshot that says "contact" opens as "auto"', async () => {
  const saved = Object.freeze({ ...JSON.parse(sample(1)), solver: "contact" });
  const sources = [
    saved,
    parseScene(JSON.stringify(saved)),
    parseScene("{ Solver: ' Contact ' }"),
    readFileSync(new URL("samples/snapshot-1-contact.bin", import.meta.url)),
  ];
  for (const source of sources) assert.equal((await createWorld(source)).settings.solver, "auto");
  assert.deepEqual(parseScene(JSON.stringify(saved)), parseScene(sample(1)));
});

test("no version is read that has no sample", () => {
  assert.throws(() => parseScene("{ version: 4 }"), /newer/);
});

test("a world that is saved and read again is the same", async () => {
  for (const version of [1, 2, 3]) {
    const world = await createWorld(parseScene(sample(version)));
    world.step(0.5);
    const again = await createWorld(parseScene(JSON.stringify(world)));
    assert.deepEqual(again.toJSON(), world.toJSON());
  }
});
