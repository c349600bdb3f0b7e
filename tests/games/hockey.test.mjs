import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld, load, seededRandom } from "./load.mjs";

const { CORNER, GOAL, Hockey, LENGTH, MALLET_R, opponentInput, PUCK_R, Session, WIDTH } =
  await load("hockey/game.ts", "hockey/opponent.ts", "hockey/session.ts");

function assertOnTable({ world, puck }) {
  const [x, y] = [Math.abs(world.get(puck).cx), Math.abs(world.get(puck).cy)];
  const [outX, outY] = [x - (WIDTH - CORNER), y - (LENGTH - CORNER)];
  const isInGoal = x < GOAL && y < LENGTH + 4 * PUCK_R;
  const isInside = Math.hypot(Math.max(0, outX), Math.max(0, outY)) < CORNER - PUCK_R / 2;
  assert.ok(isInside || isInGoal, `the puck is at ${x}, ${y} after ${world.time} s`);
}

for (const [delay, loss] of [
  [0.06, 0.1],
  [0.4, 0.8],
]) {
  test(`at ${delay} s and ${100 * loss}% loss, all three worlds play the game that one alone does`, async () => {
    const random = seededRandom("network");
    const session = Object.assign(new Session(await createWorld(), random), { delay, loss });
    // The inputs by tick, and each peer's hash at each tick that it has confirmed.
    const [inputs, confirmed] = [[[], []], []];
    function listen({ peer }) {
      const compare = peer.onConfirm;
      peer.onConfirm = (tick, hash) => {
        confirmed.push({ seat: peer.number, tick, hash });
        compare(tick, hash);
      };
    }
    session.seats.forEach(listen);
    for (let frame = 0; frame < 900; frame++) {
      if (frame === 400) {
        session.joinLate();
        listen(session.seats[2]);
      }
      const now = [0, 1].map((player) => {
        const { game, peer } = session.seats[player];
        return (inputs[player][peer.tick] = opponentInput(game, player));
      });
      session.tick(now);
    }

    const alone = new Hockey(await createWorld());
    const hashes = inputs[0].map((input, tick) => {
      const hash = alone.world.hash();
      alone.play([input, inputs[1][tick]]);
      return hash;
    });
    for (const { seat, tick, hash } of confirmed)
      assert.equal(hash, hashes[tick], `${seat} at ${tick}`);
    for (const { peer } of session.seats)
      assert.ok(peer.confirmed > 700, `${peer.confirmed} ticks`);
    assert.ok(session.seats[0].peer.rollbacks > 30 && alone.world.stats().collisions > 10);
    assert.ok(session.checks.agreed > 1000 && session.checks.differed === 0);
  });
}

test("worlds that have drifted apart are found out", async () => {
  const session = new Session(await createWorld(), seededRandom("network"));
  const { world, puck } = session.seats[1].game;
  world.set(puck, { cx: 1e-9 });
  for (let frame = 0; frame < 60; frame++)
    session.tick([
      { x: 0, y: -200 },
      { x: 0, y: 200 },
    ]);
  assert.ok(session.checks.differed > 0 && session.checks.agreed === 0);
});

test("a puck that is pinched dead on, against a side or in a corner, slips out", async () => {
  const rim = (angle) => ({
    x: WIDTH - CORNER + (CORNER - PUCK_R) * Math.cos(angle),
    y: CORNER - LENGTH + (CORNER - PUCK_R) * Math.sin(angle),
    angle,
  });
  const pinches = [{ ...rim(0), y: -100 }, ...[0, -0.3, -Math.PI / 4, -1.3, -Math.PI / 2].map(rim)];
  for (const { x, y, angle } of pinches) {
    const game = new Hockey(await createWorld());
    const { world, puck, mallets } = game;
    world.set(puck, { cx: x, cy: y, mask: 1 });
    world.set(mallets[0], { cx: x - 50 * Math.cos(angle), cy: y - 50 * Math.sin(angle) });
    const press = { x: x - 9 * Math.cos(angle), y: y - 9 * Math.sin(angle) };
    for (let tick = 0; tick < 20; tick++) {
      game.play([press]);
      assertOnTable(game);
    }
    const { cx, cy } = world.get(puck);
    assert.ok(Math.hypot(cx - x, cy - y) > MALLET_R + PUCK_R, `it is held at ${cx}, ${cy}`);
  }
});

test("under mallets that hound it, the puck stays on the table, and matches end at seven", async () => {
  const game = new Hockey(await createWorld());
  const random = seededRandom("hounds");
  const scores = new Set();
  for (let tick = 0; tick < 60 * 300; tick++) {
    const { cx, cy } = game.world.get(game.puck);
    const hound = () => ({ x: cx + 60 * (random() - 0.5), y: cy + 60 * (random() - 0.5) });
    // Both at once can pen the puck against a side, so each also stands aside in its turn.
    const resting = Math.floor(tick / 150) % 3;
    game.play(
      [0, 1].map((player) => (player === resting ? { x: cx > 0 ? -WIDTH : WIDTH, y: 0 } : hound())),
    );
    assertOnTable(game);
    scores.add(Math.max(...game.match.score));
  }
  assert.deepEqual([...scores], [0, 1, 2, 3, 4, 5, 6, 7]);
});

test("a goal that was only guessed at is never confirmed, and a true one is", async () => {
  async function shoot(isSaved) {
    const session = new Session(await createWorld(), seededRandom("network"));
    Object.assign(session, { delay: 0.4, loss: 0 });
    const { seats } = session;
    for (const { game } of seats) {
      game.world.set(game.puck, { cx: 0, cy: 60, vy: 800, mask: 1 });
      game.world.set(game.mallets[1], { cx: 90 });
    }
    const [guessed, confirmed] = [new Set(), new Set()];
    for (let tick = 0; tick < 70; tick++) {
      // Red is in the way within 0.1 s, and Blue hears of that only after the puck would be in.
      session.tick([
        { x: 0, y: -200 },
        { x: isSaved ? 0 : 90, y: 200 },
      ]);
      guessed.add(seats[0].game.match.score[0]);
      confirmed.add(seats[0].confirmed.score[0]);
    }
    return { guessed: [...guessed], confirmed: [...confirmed] };
  }
  assert.deepEqual(await shoot(true), { guessed: [0, 1], confirmed: [0] });
  assert.deepEqual(await shoot(false), { guessed: [0, 1], confirmed: [0, 1] });
});
