/** A segment as a ramp: by its slope and its length, and not by its two ends. */

import type { FixedPolygon } from "carom";
import { around, distance, minus, plus, tidy, turned } from "../geometry.ts";
import { unlessRounding, verticesOf } from "../geometry.ts";

export interface Ramp {
  /** From the level, in radians, and at most a right angle. */
  slope: number;
  /** The side of its lower end. */
  foot: "left" | "right";
  length: number;
}

export function rampOf(segment: FixedPolygon): Ramp {
  const [from, to = from] = verticesOf({ ...segment, cx: 0, cy: 0 });
  const { x, y } = minus(to, from);
  const [run, rise] = [unlessRounding(x, y), unlessRounding(y, x)];
  const slope = Math.atan2(Math.abs(rise), Math.abs(run));
  return { slope, foot: run * rise > 0 ? "left" : "right", length: distance(from, to) };
}

/** Its ends after the change. Its middle stays, and so does the side of it that is up. */
export function withRamp(
  segment: FixedPolygon,
  change: Partial<Ramp>,
): Record<"x" | "y", number[]> {
  const { slope, foot, length } = { ...rampOf(segment), ...change };
  const [from, to] = verticesOf({ ...segment, cx: 0, cy: 0 });
  const middle = plus(from, minus(to, from), 0.5);
  const reach = (to.x < from.x ? -length : length) / 2;
  const ends = [-reach, reach].map((r) =>
    turned(around(middle, r, foot === "left" ? slope : -slope), -segment.angle),
  );
  const [x, y] = (["x", "y"] as const).map((axis) =>
    ends.map((end) => tidy(unlessRounding(end[axis], length))),
  );
  return { x, y };
}
