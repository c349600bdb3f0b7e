/** The pots that geometry suggests. The opponent starts from these, and judges a leave by them. */

import type { Vector, World } from "carom";
import { type Ball, ballsOf, cueBallOf, isFree, POCKETS, R } from "./table.ts";

export interface Line {
  /** Where the cue ball starts. */
  from: Vector;
  angle: number;
  /** From 0 to 1: straight and short is easy. */
  ease: number;
}

export const bearing = (from: Vector, to: Vector): number =>
  Math.atan2(to.y - from.y, to.x - from.x);

export const distance = (from: Vector, to: Vector): number =>
  Math.hypot(to.x - from.x, to.y - from.y);

export const ahead = ({ x, y }: Vector, angle: number, way: number): Vector => ({
  x: x + way * Math.cos(angle),
  y: y + way * Math.sin(angle),
});

/** The clear lines that pot one of `numbers`, easiest first. */
export function linesFor(world: World, numbers: number[], isInHand: boolean): Line[] {
  const cue = cueBallOf(world)!;
  function isClear({ x, y }: Vector, to: Vector, ball: Ball): boolean {
    const ignore = [cue.id, ball.id];
    return !world.cast({ x, y, dx: to.x - x, dy: to.y - y, r: 0.9 * R, ignore });
  }

  const lines: Line[] = [];
  for (const ball of ballsOf(world).filter(({ number }) => numbers.includes(number))) {
    for (const { mouth } of POCKETS.filter(({ mouth }) => isClear(ball, mouth, ball))) {
      const onward = bearing(ball, mouth);
      const ghost = ahead(ball, onward, -2 * R);
      const places = isInHand ? [-0.3, 0, 0.3].map((cut) => ahead(ghost, onward + cut, -0.2)) : [];
      for (const from of [cue, ...places.filter((place) => isFree(world, place, cue.id))]) {
        const angle = bearing(from, ghost);
        const fullness = Math.cos(angle - onward);
        if (fullness < 0.15 || !isClear(from, ghost, ball)) continue;
        const ease = fullness / (1 + distance(from, ghost)) / (1 + distance(ball, mouth));
        lines.push({ from, angle, ease });
      }
    }
  }
  return lines.sort((a, b) => b.ease - a.ease);
}
