import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld, load, seededRandom } from "./load.mjs";

const { MAX_MARBLES, Race, readNames, SIDE, Steward, tellApart } = await load(
  "marbles/race.ts",
  "marbles/course.ts",
  "marbles/names.ts",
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

test("the fields that once wedged beside a wall finish", async () => {
  assert.equal((await run(namesOf(25), "6503", () => 1 / 15)).length, 25);
  assert.equal((await run(namesOf(100), "9", () => 1 / 15)).length, 100);
});

/** Where the circles are after 30 s, with a steward for those above y = 0 or with none. */
async function after30Seconds(scene, dt, isAttended = true) {
  const world = await createWorld({ gravity: { x: 0, y: -420 }, ...scene });
  const steward = new Steward(world, seededRandom("jogs"), 0);
  while (world.time < 29) {
    if (isAttended) steward.attend(dt);
    world.step(dt);
  }
  world.step(30 - world.time);
  return world.circles();
}

const traps = {
  "two that arch over a gap": {
    restitution: 0.45,
    friction: 0.3,
    circles: [-8, 8].map((cx) => ({ cx, cy: 108, r: 8 })),
    fixedPolygons: [-1, 1].map((side) => ({ x: [13 * side, 40 * side], y: [100, 160] })),
  },
  "one that bounces on a bumper for ever": {
    restitution: 0.45,
    circles: [{ cx: 0, cy: 150, r: 8 }],
    fixedCircles: [{ cx: 0, cy: 100, r: 22, kick: 170 }],
  },
};
for (const [trap, scene] of Object.entries(traps)) {
  test(`the steward frees ${trap}, in the same way at any frame rate`, async () => {
    for (const { cy } of await after30Seconds(scene, 1 / 60, false)) assert.ok(cy > 100);
    const freed = await after30Seconds(scene, 1 / 60);
    for (const { cy } of freed) assert.ok(cy < 0);
    assert.deepEqual(await after30Seconds(scene, 1 / 7), freed);
  });
}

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
    const steward = new Steward(world, seededRandom("jogs"), Infinity); // which jogs no marble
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

test("a list reads as it was meant", () => {
  const lists = [
    ["Jade\tJet\tOpal", "Jade|Jet|Opal"],
    ["Jade; Jet;Opal;", "Jade|Jet|Opal"],
    ["Jade, Jet", "Jade|Jet"],
    ["Jade, Jet, Opal\nOnyx, Ruby, Topaz", "Jade|Jet|Opal|Onyx|Ruby|Topaz"],
    ["Jade, Jet,\nOpal, Onyx", "Jade|Jet|Opal|Onyx"],
    ["Jade\tJet\nOpal;Onyx\nRuby", "Jade|Jet|Opal|Onyx|Ruby"],
    ["Quartz, Rose\nJet\nOpal, Fire\n", "Quartz, Rose|Jet|Opal, Fire"],
    ["Quartz, Rose; Opal, Fire", "Quartz, Rose|Opal, Fire"],
    ["Quartz, Rose, Jr.\nJet", "Quartz, Rose, Jr.|Jet"],
    ["Jet, Jr., Opal", "Jet, Jr.|Opal"],
    ["I, II, III, IV", "I|II|III|IV"],
    ['"Quartz, Rose", "Opal; Fire",Jet', "Quartz, Rose|Opal; Fire|Jet"],
    ["“Quartz, Rose”, 'Jet', Tiger's eye", "Quartz, Rose|Jet|Tiger's eye"],
    ['"Red" Jasper\nBlue "Lace"\n"Jet', '"Red" Jasper|Blue "Lace"|"Jet'],
    ['\ufeffJade\r\n\r\n"Rose\nQuartz"\r\n"The ""Jet"""\r\n', 'Jade|Rose Quartz|The "Jet"'],
    ["Rose\tQuartz\r\nFire\tOpal\r\nJet\t\r\n", "Rose Quartz|Fire Opal|Jet"],
    ["1. Jade\n2) Jet\n- Opal\n• Onyx\n42", "Jade|Jet|Opal|Onyx|42"],
    ["翡翠、琥珀、珊瑚；真珠", "翡翠|琥珀|珊瑚|真珠"],
    ["翡翠，琥珀\n珊瑚，真珠", "翡翠|琥珀|珊瑚|真珠"],
    ["ياقوت، زمرد، لؤلؤ", "ياقوت|زمرد|لؤلؤ"],
    ["Tiger\u00a0 eye\u2028\u200b\n👩‍🚀\n<b>", "Tiger eye|👩‍🚀|<b>"],
  ];
  for (const [text, names] of lists) assert.deepEqual(readNames(text), names.split("|"), text);
  for (const text of ["", " \n\t;,", '""']) assert.throws(() => readNames(text), /at least two/);
});

test("names that are alike are told apart", () => {
  const names = tellApart(["Jet", "Jet", "Jet (2)", "Opal", "Jet"]);
  assert.deepEqual(names, ["Jet", "Jet (3)", "Jet (2)", "Opal", "Jet (4)"]);
});
