/** The part of the plane that several discs share, below a level. */

import type { Vector } from "carom";
import { distanceBetween } from "./outline.ts";

export interface Disc extends Vector {
  r: number;
}

/** As a share of a radius: a point that was computed on a rim must count as within it. */
const ROUNDING = 1e-7;

const AXES: readonly Vector[] = [
  { x: 1, y: 0 },
  { x: 0, y: 1 },
  { x: -1, y: 0 },
  { x: 0, y: -1 },
];

export function along(direction: Vector, { x, y }: Vector): number {
  return direction.x * x + direction.y * y;
}

/** The ends of the chord that is `offset` from the centre, in the direction of a unit vector. */
function chordOf({ x, y, r }: Disc, direction: Vector, offset: number): Vector[] {
  if (!(Math.abs(offset) <= r * (1 + ROUNDING))) return [];
  const half = Math.sqrt(Math.max(0, r * r - offset * offset));
  return [half, -half].map((aside) => ({
    x: x + offset * direction.x - aside * direction.y,
    y: y + offset * direction.y + aside * direction.x,
  }));
}

function crossingsOf(a: Disc, b: Disc): Vector[] {
  const distance = distanceBetween(a, b);
  const direction = { x: (b.x - a.x) / distance, y: (b.y - a.y) / distance };
  return chordOf(a, direction, (distance + (a.r ** 2 - b.r ** 2) / distance) / 2);
}

/** Points of it, among which are its lowest and its farthest along each axis. */
export function extremesOf(discs: readonly Disc[], up: Vector, level = Infinity): Vector[] {
  const points = discs.flatMap((disc, i) => [
    ...[...AXES, up].map(({ x, y }) => ({ x: disc.x - disc.r * x, y: disc.y - disc.r * y })),
    ...chordOf(disc, up, level - along(up, disc)),
    ...discs.slice(0, i).flatMap((other) => crossingsOf(disc, other)),
  ]);
  const slack = ROUNDING * Math.max(...discs.map(({ r }) => r));
  return points.filter(
    (point) =>
      along(up, point) <= level + slack &&
      discs.every((disc) => distanceBetween(disc, point) <= disc.r + slack),
  );
}
