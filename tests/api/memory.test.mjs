import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld, memoryBytes } from "../../dist/carom.js";

test("a turning polygon takes no more memory for being added before the circles", async () => {
  const along = (wave) =>
    Array.from({ length: 200 }, (_, at) => 400 * wave((2 * Math.PI * at) / 200));
  const polygon = { x: along(Math.cos), y: along(Math.sin), isClosed: true, spin: 1 };
  const circle = { cx: 0, cy: 0, r: 10 };
  const loaded = await createWorld({ circles: [circle], fixedPolygons: [polygon] });
  loaded.step();
  loaded.dispose();
  const asAScene = memoryBytes();

  const world = await createWorld();
  world.addFixedPolygon(polygon);
  world.addCircle(circle);
  world.step();
  world.dispose();
  assert.ok(memoryBytes() < 2 * asAScene, `${memoryBytes()} bytes, and ${asAScene} as a scene`);
});
