/** The computer. It plays shots to rest on clones, and takes the one that turns out best. */

import type { Vector, World } from "carom";
import { bearing, distance, linesFor } from "./lines.ts";
import { hasBallInHand, judge, type State, targets } from "./rules.ts";
import { play, type Shot } from "./shot.ts";
import { ballsOf, cueBallOf, R, SPOT } from "./table.ts";

export interface Strength {
  /** How many shots it tries. */
  tries: number;
  /** The most that its hand strays, in radians. */
  wobble: number;
  /** How far from the centre it dares to strike, in radii. */
  tip: number;
}

export const STRENGTHS = {
  casual: { tries: 120, wobble: 0.04, tip: 0.1 },
  expert: { tries: 500, wobble: 0.003, tip: 0.35 },
} satisfies Record<string, Strength>;

export interface Plan extends Shot {
  /** Where the cue ball is to stand. */
  from: Vector;
}

/** The best few are tried again with a shaky hand, which weeds out the flukes. */
const [FINALISTS, RETRIES] = [10, 8];
/** In seconds: longer than any shot rolls. */
const TO_REST = 30;

function worthOf(world: World, state: State, plan: Plan): number {
  const future = world.clone();
  try {
    future.set(cueBallOf(future)!.id, { cx: plan.from.x, cy: plan.from.y });
    const { outcome } = play(future, plan);
    future.step(TO_REST);
    const next = judge(state, outcome);
    if (next.winner !== null) return next.winner === state.turn ? 5 : -10;
    if (next.foul) return -2;
    const leave = linesFor(future, targets(next), false)[0]?.ease ?? 0;
    return next.turn === state.turn ? 1 + leave : -leave;
  } finally {
    future.dispose();
  }
}

/** Yields after each shot that it tries, so that the caller can spread the work over frames. */
export function* think(
  world: World,
  state: State,
  { tries, wobble, tip }: Strength,
  random: () => number,
): Generator<void, Plan> {
  const within = (limit: number): number => limit * (random() - random());
  const shaken = (plan: Plan): Plan => ({ ...plan, angle: plan.angle + within(wobble) });
  if (state.isBreak) {
    const from = { x: -SPOT, y: within(0.3) };
    return shaken({ from, angle: bearing(from, { x: SPOT, y: 0 }), power: 1, right: 0, up: 0 });
  }

  const cue = cueBallOf(world)!;
  const balls = ballsOf(world).filter(({ number }) => targets(state).includes(number));
  const lines = linesFor(world, targets(state), hasBallInHand(state)).slice(0, 8);
  /** Mostly pots; then any touch of a ball, for safety; then anywhere, to escape by a cushion. */
  function aim(i: number): { from: Vector; angle: number } {
    if (lines.length > 0 && i < 0.7 * tries) {
      const { from, angle } = lines[i % lines.length];
      return { from, angle: angle + within(0.012) };
    }
    if (i % 2) return { from: cue, angle: 2 * Math.PI * random() };
    const ball = balls[Math.floor(random() * balls.length)];
    return { from: cue, angle: bearing(cue, ball) + within((2 * R) / distance(cue, ball)) };
  }

  const tried: { plan: Plan; worth: number }[] = [];
  for (let i = 0; i < tries; i++) {
    const [power, up] = [0.22 + 0.4 * random(), tip * (2 * random() - 1)];
    const plan = { ...aim(i), power, up, right: within(tip) };
    tried.push({ plan, worth: worthOf(world, state, plan) });
    yield;
  }
  const finalists = tried.sort((a, b) => b.worth - a.worth).slice(0, FINALISTS);
  for (const finalist of finalists) {
    for (let i = 0; i < RETRIES; i++) {
      finalist.worth += worthOf(world, state, shaken(finalist.plan));
      yield;
    }
  }
  return shaken(finalists.sort((a, b) => b.worth - a.worth)[0].plan);
}
