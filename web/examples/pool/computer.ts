/** The computer's turn as the player sees it: it thinks a little in each frame, then lines up. */

import type { EightBall } from "./game.ts";
import { type Strength, think } from "./opponent.ts";
import type { Shot } from "./shot.ts";

/** A frame's thinking ends at whichever comes first. */
const [SLICE_SHOTS, SLICE_MILLISECONDS] = [10, 6];
const LINE_UP_SECONDS = 1;

/** Call `next(dt)` in each frame. When it is done, `shot` is ready to be played. */
export function* takeTurn(
  game: EightBall,
  strength: Strength,
  shot: Shot,
): Generator<void, void, number> {
  const thoughts = think(game.world, game.state, strength, game.random);
  let thought = thoughts.next();
  while (!thought.done) {
    yield;
    const end = performance.now() + SLICE_MILLISECONDS;
    for (let i = 0; i < SLICE_SHOTS && !thought.done && performance.now() < end; i++) {
      thought = thoughts.next();
    }
  }

  const { from, ...chosen } = thought.value;
  game.place(from);
  const swing = chosen.angle - shot.angle;
  const shortest = Math.atan2(Math.sin(swing), Math.cos(swing));
  for (let time = 0; time < LINE_UP_SECONDS; time += yield) {
    const rest = (1 - time / LINE_UP_SECONDS) ** 4;
    const [angle, power] = [chosen.angle - rest * shortest, chosen.power * (1 - rest)];
    Object.assign(shot, chosen, { angle, power });
  }
  Object.assign(shot, chosen);
}
