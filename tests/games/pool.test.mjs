import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld, load, seededRandom } from "./load.mjs";

const files = ["game", "opponent", "orientation", "preview", "rules", "shot", "table"];
const Pool = await load(...files.map((name) => `pool/${name}.ts`));
const { EightBall, judge, LENGTH, opening, R, SPOT, STRENGTHS, WIDTH } = Pool;

const open = { ...opening(0), isBreak: false };
const onSolids = { ...open, groups: ["solids", "stripes"] };
const onEight = { ...onSolids, left: [8, 9, 10] };

for (const [what, state, [first, potted, reachedCushion = true], expected] of [
  ["a dry break passes the turn", opening(0), [1, []], { turn: 1, foul: null }],
  ["a pot on the break leaves the table open", opening(0), [1, [9]], { turn: 0, groups: null }],
  ["an 8 on the break stays in play", opening(0), [1, [8]], { winner: null, left: open.left }],
  ["the first pot picks a group", open, [1, [9, 2]], { turn: 0, groups: ["stripes", "solids"] }],
  ["so does the other player's", { ...open, turn: 1 }, [9, [9]], { groups: onSolids.groups }],
  ["a foul picks no group", open, [1, [1, 0]], { turn: 1, groups: null, foul: "scratch" }],
  ["the 8 may not be hit first on an open table", open, [8, []], { foul: "wrong ball" }],
  ["a pot of one's own goes on", onSolids, [1, [9, 1], false], { turn: 0, foul: null }],
  ["a pot of the other's only ends the turn", onSolids, [1, [9]], { turn: 1, foul: null }],
  ["the wrong ball first is a foul", onSolids, [9, [1]], { turn: 1, foul: "wrong ball" }],
  ["a miss is a foul", onSolids, [null, [], false], { turn: 1, foul: "no ball hit" }],
  ["no cushion after contact is a foul", onSolids, [1, [], false], { foul: "no cushion" }],
  ["the 8 wins after the group", onEight, [8, [8]], { winner: 0 }],
  ["an early 8 loses", onSolids, [1, [8]], { winner: 1 }],
  ["the 8 with the last ball loses", { ...onSolids, left: [1, 8] }, [1, [1, 8]], { winner: 1 }],
  ["the 8 with a scratch loses", onEight, [8, [8, 0]], { winner: 1 }],
  ["the 8 off the wrong ball loses", onEight, [9, [8]], { winner: 1 }],
  ["a scratch alone on the 8 plays on", onEight, [8, [0]], { winner: null, turn: 1 }],
]) {
  test(what, () => {
    const next = judge(state, { first, potted, reachedCushion });
    assert.deepEqual(next, { ...next, ...expected });
  });
}

const newGame = async (seed = "") =>
  new EightBall(await createWorld(Pool.table), seededRandom(seed));

/** A game with only these balls, given as `number: [x, y]`. */
async function gameWith(places, state = onSolids) {
  const game = await newGame();
  for (const { id } of game.world.circles()) game.world.remove(id);
  for (const [number, [x, y]] of Object.entries(places)) {
    game.world.addCircle(Pool.ball(Number(number), { x, y }));
  }
  game.state = { ...state, left: Object.keys(places).map(Number).slice(1) };
  return game;
}

function shoot(game, shot) {
  game.shoot({ angle: 0, power: 0.4, right: 0, up: 0, ...shot });
  for (let frame = 0; frame < 30 * 60 && !game.settle(); frame++) game.world.step();
  assert.notEqual(game.phase, "rolling");
}

/** Plays the computer's shot, and gives how often it paused for thought. */
function letThink(game, strength) {
  const before = game.world.hash();
  const thoughts = Pool.think(game.world, game.state, strength, game.random);
  let [thought, pauses] = [thoughts.next(), 0];
  for (; !thought.done; pauses++) thought = thoughts.next();
  assert.equal(game.world.hash(), before, "thinking moves nothing");
  game.place(thought.value.from);
  shoot(game, thought.value);
  return pauses;
}

test("a cushion counts only after contact", async () => {
  const game = await gameWith({ 0: [0.9, 0], 1: [0.7, 0], 8: [0, 0.3] });
  shoot(game, { power: 0.22 });
  assert.equal(game.state.foul, "no cushion");
});

test("an 8 that drops on the break comes back to the first free place", async () => {
  const game = await gameWith({ 0: [0, 0], 1: [SPOT, 0], 8: [0, 0.3] }, opening(0));
  shoot(game, { angle: Math.PI / 2, up: -0.2 });
  const { x, y } = Pool.ballsOf(game.world).find(({ number }) => number === 8);
  assert.ok(y === 0 && x > SPOT + 2 * R && x < SPOT + 3 * R, `it is at ${x}, ${y}`);
});

test("the cue ball is in hand behind the line for the break, and anywhere after a foul", async () => {
  const game = await newGame();
  const placeAt = (x) => (game.place({ x, y: 0.3 }), Pool.cueBallOf(game.world).x);
  assert.equal(placeAt(0.2), -SPOT);
  game.state = open;
  assert.equal(placeAt(0.2), -SPOT);
  game.state = { ...open, foul: "scratch" };
  assert.equal(placeAt(0.2), 0.2);
});

test("right side sends the ball to the right off a cushion, and left to the left", async () => {
  for (const right of [-0.4, 0.4]) {
    const { world } = await gameWith({ 0: [0.5, 0] });
    const { path } = Pool.previewOf(world, { angle: 0, power: 0.3, right, up: 0 });
    assert.ok(-path.at(-1).y * Math.sign(right) > 0.1);
  }
});

test("a ball that rolls a quarter turn along x brings its top to the front", () => {
  const [, , top] = Pool.turned(Pool.FACE_UP, [0, Math.PI, 0], 0.5);
  assert.ok(Math.hypot(top[0] - 1, top[1], top[2]) < 1e-12);
});

test("no ball gets off the table but by a pocket", async () => {
  const game = await newGame("wild");
  const within = (limit) => limit * (2 * game.random() - 1);
  for (let i = 0; i < 150; i++) {
    if (game.phase === "over") game.rack(0);
    shoot(game, { angle: within(Math.PI), power: 1, right: within(0.35), up: within(0.35) });
    for (const { x, y } of Pool.ballsOf(game.world)) {
      assert.ok(Math.abs(x) < LENGTH + R && Math.abs(y) < WIDTH + R, `a ball is at ${x}, ${y}`);
    }
  }
});

test("the computer escapes a snooker, and disposes of its hundreds of clones", async () => {
  const game = await gameWith({ 0: [-0.4, 0], 1: [0.4, 0], 8: [0, 0.3], 9: [-0.3, 0] });
  let [made, alive] = [0, 0];
  const clone = game.world.clone.bind(game.world);
  game.world.clone = () => {
    const future = clone();
    const dispose = future.dispose.bind(future);
    [made, alive] = [made + 1, alive + 1];
    return Object.assign(future, { dispose: () => (alive--, dispose()) });
  };
  const pauses = letThink(game, STRENGTHS.expert);
  assert.ok(made >= 500);
  assert.deepEqual([game.state.foul, alive, pauses], [null, 0, made]);
});

test("with ball in hand, the computer moves it and pots", async () => {
  const places = { 0: [-0.9, 0], 8: [0.7, 0.3], 9: [-0.83, 0] };
  const game = await gameWith(places, { ...onSolids, foul: "scratch" });
  letThink(game, STRENGTHS.expert);
  assert.equal(game.state.winner, 0);
});

test("whole games end, and the expert wins most", async () => {
  let wins = 0;
  for (let round = 0; round < 6; round++) {
    const game = await newGame(`round ${round}`);
    game.rack(round % 2);
    for (let shots = 0; shots < 80 && game.phase !== "over"; shots++) {
      letThink(game, game.state.turn ? STRENGTHS.expert : STRENGTHS.casual);
    }
    assert.equal(game.phase, "over");
    wins += game.state.winner;
  }
  assert.ok(wins >= 5, `the expert won ${wins} of 6`);
});
