import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld } from "../../dist/carom.js";
import { parseScene } from "../../dist/scene.js";
import { Random } from "../../tools/fuzz/random.mjs";
import { randomScene } from "../../tools/fuzz/scenes.mjs";

const lists = ["circles", "fixedCircles", "fixedPolygons", "links", "attractors"];
const reopened = (world) => createWorld(parseScene(Buffer.from(JSON.stringify(world))));

/** Without ids, which loading gives anew, and so with a link's circles by their places. */
function itemsOf(world, list) {
  const placeOf = (id) => world.arrays().id.indexOf(id);
  return world[list]().map(({ a, b, ...item }) => ({
    ...item,
    ...(a && { a: placeOf(a) }),
    ...(b && { b: placeOf(b) }),
    // A move's rate is worked out afresh from what is left of it, and so may round differently.
    ...(item.move && { spin: 0 }),
    // A shape that is loaded finds out for itself that it has no room.
    ...(item.isBlocked && { isBlocked: false }),
    id: 0,
  }));
}

/** JSON has no negative zero. */
function contentsOf(world) {
  const shapes = lists.map((list) => [list, itemsOf(world, list)]);
  return JSON.stringify({ ...world.settings, ...Object.fromEntries(shapes) });
}

test("every field of a random scene comes back from its saved file", async () => {
  for (let seed = 1; seed <= 500; seed++) {
    const scene = randomScene(new Random(seed));
    const world = await reopened(await createWorld(scene));
    for (const [name, given] of Object.entries(scene)) {
      if (lists.includes(name)) {
        const read = itemsOf(world, name);
        const expected = given.map((shape, index) => ({ ...read[index], ...shape }));
        assert.deepEqual(read, expected, `seed ${seed}`);
      } else if (name !== "version") {
        assert.deepEqual(world.settings[name], given, `seed ${seed}`);
      }
    }
  }
});

test("a world that has been stepped and edited is saved as it stands", async () => {
  for (let seed = 1; seed <= 200; seed++) {
    const random = new Random(seed);
    const world = await createWorld({ ...randomScene(random), maxCollisionsPerStep: 100 });
    try {
      world.step(0.03);
    } catch (error) {
      assert.match(error.message, /maxCollisionsPerStep|limit/);
    }
    for (const { id } of world.circles()) {
      if (random.oneIn(3)) world.set(id, { color: `${seed}`, angle: random.next() });
      if (random.oneIn(4)) world.remove(id);
    }
    const again = await reopened(world);
    assert.equal(contentsOf(again), contentsOf(world), `seed ${seed}`);

    // A mass that follows the radius must still do so, and one that was given must not.
    for (const each of [world, again]) {
      for (const { id } of each.circles()) each.set(id, { r: 3 });
    }
    assert.equal(contentsOf(again), contentsOf(world), `seed ${seed}`);
  }
});
