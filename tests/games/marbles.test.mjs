import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld, load, seededRandom } from "./load.mjs";

const { MAX_MARBLES, Race, readNames, SIDE, Steward } = await load(
  "marbles/race.ts",
  "marbles/course.ts",
  "marbles/steward.ts",
);

const namesOf = (count) => Array.from({ length: count }, (_, i) => `Marble ${i}`);

async function run(names, seed, nextStep) {
  const race = new Race(await createWorld(), names, seed);
  const { world, course } = race;
  while (!race.isOver) {
    assert.ok(
      world.time < 240,
      `one is stuck: ${JSON.stringify(world.get(race.places().at(-1).id))}`,
    );
    const dt = nextStep();
    race.steward.attend(dt);
    world.step(dt);
  }
  for (const { cx, cy } of world.circles()) assert.ok(Math.abs(cx) < SIDE && cy > course.floor);
  return race.places().map(({ name, time }) => ({ name, time }));
}

test("a seed gives the same order at any frame rate and speed, and another seed another", async () => {
  const names = namesOf(12);
  const random = seededRandom("frames");
  const order = async (seed, step) => (await run(names, seed, step)).map(({ name }) => name);
  const first = await order("7", () => 1 / 60);
  for (const step of [() => 1 / 144, () => 4 / 30, () => 0.05 * random()]) {
    assert.deepEqual(await order("7", step), first);
  }
  assert.notDeepEqual(await order("8", () => 1 / 60), first);
});

test("a full field all finish, each once, in the order of their times", async () => {
  const names = namesOf(MAX_MARBLES);
  const places = await run(names, "full", () => 1 / 15);
  assert.deepEqual(places.map(({ name }) => name).sort(), names.toSorted());
  assert.deepEqual(
    places,
    places.toSorted((a, b) => a.time - b.time),
  );
});

test("the steward frees two wheels that one marble has halted", async () => {
  async function turnAfter(isAttended) {
    // The paddles press on it squarely from both sides, and a steep ledge keeps it between them.
    const paddle = (side) => ({
      x: [0, 0],
      y: [0, -40],
      cx: 12 * side,
      cy: 66,
      spin: -side,
      r: 4,
    });
    const world = await createWorld({
      gravity: { x: 0, y: -420 },
      restitution: 0,
      friction: 0.5,
      circles: [{ cx: 0, cy: 30, r: 8 }],
      fixedPolygons: [...[-1, 1].map(paddle), { x: [-12, 4], y: [29, 17] }],
    });
    const steward = new Steward(world);
    while (world.time < 20) {
      if (isAttended) steward.attend(1 / 60);
      world.step(1 / 60);
    }
    return world.get(3);
  }
  assert.equal((await turnAfter(false)).isBlocked, true);
  assert.ok((await turnAfter(true)).angle < -Math.PI);
});

test("names are read as people type them", () => {
  assert.deepEqual(readNames(" Jade ,Jet\r\n\r\nTiger eye，Jet,\n"), [
    "Jade",
    "Jet",
    "Tiger eye",
    "Jet",
  ]);
  assert.throws(() => readNames("Jade, "), /at least two/);
  assert.throws(() => readNames(namesOf(101).join()), /room for 100 names, and these are 101/);
});
