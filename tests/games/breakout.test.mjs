import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld, load } from "./load.mjs";

const { Breakout, R, RIGHT } = await load("breakout/game.ts");

function play(game, frames, hertz = 60) {
  for (let frame = 0; frame < frames; frame++) {
    game.beforeStep(1 / hertz);
    game.world.step(1 / hertz);
  }
}

test("a ball that the paddle pushes into a side wall slips out", async () => {
  for (const hertz of [30, 60, 144]) {
    for (const side of [-1, 1]) {
      for (let cy = -235; cy <= -216; cy++) {
        const game = new Breakout(await createWorld());
        const { world } = game;
        const ball = world.addCircle({ cx: side * (RIGHT - R - 1), cy, r: R });
        game.target = side * RIGHT;
        play(game, hertz / 3, hertz);
        const where = `from y = ${cy}, at ${hertz} Hz`;
        assert.equal(
          world.get(game.paddle).cx,
          side * (RIGHT - 40),
          `the paddle is held, ${where}`,
        );
        if (!world.has(ball)) continue;
        const { cx, vy } = world.get(ball);
        assert.ok(Math.abs(cx) <= RIGHT - R + 1e-6 && Math.abs(vy) > 80, where);
      }
    }
  }
});

test("the pace rises with each return and each level, and every level can be cleared", async () => {
  const game = new Breakout(await createWorld());
  const { world } = game;
  const speed = () => Math.hypot(world.circles()[0].vx, world.circles()[0].vy);
  for (let level = 1; level <= 6; level++) {
    game.serve();
    const served = speed();
    assert.ok(Math.abs(served - (300 + 35 * (level - 1))) < 1e-9);
    let fastest = 0;
    for (let frame = 0; game.level === level; frame++) {
      assert.ok(frame < 60 * 600, `level ${level} does not end`);
      game.serve();
      fastest = Math.max(fastest, speed());
      const [lowest] = world.circles().sort((a, b) => a.cy - b.cy);
      game.target = lowest.cx + 25 * Math.sin(frame / 100);
      play(game, 1);
    }
    assert.ok(fastest > served + 30);
  }
});
