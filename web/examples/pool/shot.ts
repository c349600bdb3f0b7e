/** A shot: how the cue strikes, and what a referee sees of it. */

import type { World } from "carom";
import type { Outcome } from "./rules.ts";
import { ballsOf, CUE_BALL, cueBallOf, R } from "./table.ts";

/** In metres a second. */
const [SOFTEST, HARDEST] = [0.2, 11];
/** In radii from the centre. Any further out, a real tip slips. */
export const MAX_TIP = 0.5;

export interface Shot {
  angle: number;
  /** From 0 to 1. */
  power: number;
  /** Where the tip strikes, in radii from the ball's centre as the player sees it. */
  right: number;
  up: number;
}

export function strike(world: World, { angle, power, right, up }: Shot): void {
  // The square gives the soft shots, which need the finer touch, most of the range.
  const speed = SOFTEST + (HARDEST - SOFTEST) * power ** 2;
  const [x, y, spin] = [Math.cos(angle), Math.sin(angle), (2.5 * speed) / R];
  world.set(cueBallOf(world)!.id, {
    vx: speed * x,
    vy: speed * y,
    spinX: -spin * up * y,
    spinY: spin * up * x,
    spin: spin * right,
  });
}

/** Strikes, and takes balls off as they drop. `outcome` fills in as the world is stepped. */
export function play(world: World, shot: Shot): { outcome: Outcome; stop: () => void } {
  const numbers = new Map(ballsOf(world).map(({ id, number }) => [id, number]));
  const outcome: Outcome = { first: null, potted: [], reachedCushion: false };
  const stops = [
    world.on("hit", ({ a, b, impulse }) => {
      if (impulse === 0) return;
      const pair = [numbers.get(a)!, numbers.get(b)];
      if (pair[1] === undefined) outcome.reachedCushion ||= outcome.first !== null;
      else if (pair.includes(CUE_BALL)) outcome.first ??= pair[0] || pair[1];
    }),
    world.on("enter", ({ circle }) => {
      outcome.potted.push(numbers.get(circle)!);
      world.remove(circle);
    }),
  ];
  strike(world, shot);
  return { outcome, stop: () => stops.forEach((stop) => stop()) };
}

/** A ball that only spins on the spot goes nowhere, so nobody need wait for it. */
export function isAtRest(world: World): boolean {
  const { vx, vy, spinX, spinY } = world.arrays();
  return [vx, vy, spinX, spinY].every((values) => values.every((value) => value === 0));
}
