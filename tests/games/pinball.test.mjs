import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld, load, seededRandom } from "./load.mjs";

const { Pinball, DOME, FIELD, FLIPPER, OUTER, R } = await load(
  "pinball/game.ts",
  "pinball/table.ts",
);

function play(game, seconds, hertz = 60, afterStep = () => {}) {
  for (let frame = 0; frame < Math.round(seconds * hertz); frame++) {
    game.update();
    game.world.step(1 / hertz);
    afterStep();
  }
}

/** Walls are thin, so a ball that had passed one would be outside the table or within a part. */
function assertOnTable({ world, table }, { cx, cy }) {
  const where = `a ball is at ${cx}, ${cy} after ${world.time} s`;
  assert.ok(cx > -FIELD && cx < OUTER && cy > -60, where);
  assert.ok(cy < DOME.cy || Math.hypot(cx - DOME.cx, cy - DOME.cy) < DOME.r, where);
  assert.ok(cx < FIELD || cy > world.get(table.plunger).cy, where);
  for (const id of world.queryPoint(cx, cy)) {
    const { kind, sensor, oneWay } = world.get(id);
    assert.ok(kind === "circle" || sensor || oneWay || table.targets.includes(id), where);
  }
}

for (const hertz of [30, 60, 144]) {
  test(`in random play at ${hertz} Hz no ball leaves the table or sticks, and all of it scores`, async () => {
    const game = new Pinball(await createWorld());
    const { world } = game;
    const random = seededRandom(`pinball ${hertz}`);
    const events = new Set();
    game.onEvent = (event) => events.add(event);
    let mostBalls = 0;
    const check = () => {
      const balls = world.circles();
      mostBalls = Math.max(mostBalls, balls.length);
      for (const ball of balls) assertOnTable(game, ball);
    };
    function plunge() {
      game.pullPlunger();
      play(game, 1.1 * random(), hertz, check);
      game.releasePlunger();
    }

    while (world.time < 1200) {
      game.balls = 100; // one long game, in which the targets add up to multiball
      for (const until = world.time + 40; world.time < until;) {
        if (game.isBallOnPlunger || random() < 0.01) plunge();
        if (random() < 0.025) game.nudge(Math.floor(3 * random()) - 1);
        game.flip(Number(random() < 0.5), random() < 0.5);
        play(game, 0.04 + 0.2 * random(), hertz, check);
      }
      // Left alone, every ball must come down, or wait on the plunger.
      for (const side of [0, 1]) game.flip(side, false);
      const rolling = () => world.circles().filter(({ cx, cy }) => cx < FIELD || cy > 120);
      for (const until = world.time + 60; rolling().length > 0;) {
        assert.ok(world.time < until, `stuck: ${JSON.stringify(rolling())}`);
        play(game, 0.5, hertz, check);
      }
    }
    const all =
      "bank bumper danger flip launch loop lost nudge orbit rollover saved skill sling target tilt";
    assert.deepEqual([...events].sort(), all.split(" "));
    assert.equal(mostBalls, 3);
  });
}

test("a longer pull sends the ball farther, and the gate keeps it out of the lane", async () => {
  const reaches = [];
  for (const seconds of [0.25, 0.5, 1]) {
    const game = new Pinball(await createWorld());
    const [{ id }] = game.world.circles();
    play(game, 0.5);
    game.pullPlunger();
    play(game, seconds);
    game.releasePlunger();
    play(game, 0.2);
    const { cy, vy } = game.world.get(id);
    reaches.push(cy + vy ** 2 / (2 * -game.world.settings.gravity.y));
  }
  assert.ok(reaches[0] < reaches[1] && reaches[1] < reaches[2], String(reaches));

  const game = new Pinball(await createWorld());
  const [{ id }] = game.world.circles();
  game.world.set(id, { cx: OUTER - R - 1, cy: 540, vy: -1500 });
  play(game, 0.2);
  assert.ok(game.world.get(id).cx < FIELD);
});

test("a raised flipper catches a ball, and the later it is flipped, the farther across it goes", async () => {
  const headings = [];
  for (const wait of [0.4, 0.45, 0.5, 0.55, 0.6]) {
    const game = new Pinball(await createWorld());
    const [{ id }] = game.world.circles();
    game.world.set(id, { cx: -132, cy: 150 });
    game.flip(0, true);
    play(game, 8);
    const caught = game.world.get(id);
    assert.ok(Math.hypot(caught.vx, caught.vy) < 1 && Math.abs(caught.cx + FLIPPER.cx) < R);
    game.flip(0, false);
    play(game, wait);
    game.flip(0, true);
    play(game, 0.1);
    const { vx, vy } = game.world.get(id);
    headings.push(Math.atan2(vx, vy));
  }
  assert.deepEqual(
    headings,
    headings.toSorted((a, b) => a - b),
  );
  assert.ok(headings.at(-1) - headings[0] > 0.4, String(headings));
});

/** A new game, just after a pull of so many seconds, with the list that its awards go to. */
async function plunged(seconds) {
  const game = new Pinball(await createWorld());
  const awards = [];
  game.onEvent = (event, award) => award && awards.push([event, award.points]);
  play(game, 0.5);
  game.pullPlunger();
  play(game, seconds);
  game.releasePlunger();
  return { game, awards };
}

test("a tap launches nothing, a soft plunge finds the lanes, and a hard one pays for the loop", async () => {
  const firsts = [];
  for (let frames = 1; frames <= 66; frames++) {
    const { game, awards } = await plunged(frames / 60);
    play(game, 3.5);
    if (frames < 12) assert.ok(game.awaitsPlunge && !game.isSaveLit, `${frames} frames`);
    else if (frames > 32) assert.deepEqual(awards[0], ["loop", 1000], `${frames} frames`);
    else if (frames > 12 && frames < 30) firsts.push(awards[0].join());
  }
  assert.ok(firsts.includes("skill,3000") && firsts.includes("rollover,250"), firsts.join(" "));
});

test("the flippers shift the skill shot's lane", async () => {
  for (const [side, lane] of [
    [0, 2],
    [1, 1],
  ]) {
    const { game, awards } = await plunged(0);
    game.flip(side, true);
    const { cx, cy } = game.world.get(game.table.rollovers[lane]);
    game.world.set(game.world.circles()[0].id, { cx, cy: cy + 20 });
    play(game, 0.2);
    assert.deepEqual(awards, [["skill", 3000]]);
  }
});

test("nudges that are spaced out are free, and three in a row lose the ball", async () => {
  const { game, awards } = await plunged(1);
  const { gravity } = game.world.settings;
  const { world, table } = game;
  const [{ id }] = world.circles();
  world.configure({ gravity: { x: 0, y: 0 } });
  for (let i = 0; i < 3; i++) {
    world.set(id, { cx: 0, cy: 330, vx: 0, vy: 0 });
    game.nudge(1);
    const { vx, vy } = world.get(id);
    assert.ok(vx > 0 && vy > 0 && !game.isTilted);
    world.set(id, { vx: 0, vy: 0 });
    play(game, 2.5);
  }

  world.configure({ gravity });
  game.flip(0, true);
  for (let i = 0; i < 3; i++) game.nudge(0);
  game.flip(1, true);
  world.set(id, { cx: -40, cy: 620, vx: 0, vy: 0 }); // above a bumper
  play(game, 0.3);
  const angles = table.flippers.map((flipper) => world.get(flipper).angle);
  assert.deepEqual(angles, [FLIPPER.down, -FLIPPER.down]);
  play(game, 30);
  assert.deepEqual([awards, game.balls, game.isTilted, game.awaitsPlunge], [[], 2, false, true]);
});
