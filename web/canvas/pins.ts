/** A link's point, which is in the world's frame or in that of a fixed shape. */

import type { Link, Vector, World } from "carom";
import { turned } from "./outline.ts";

/** Where in the world a link is pinned, unless it joins two circles. */
export function pinOf(world: World, { b, x, y }: Link): Vector | undefined {
  if (x === undefined || y === undefined) return undefined;
  if (b === undefined) return { x, y };
  const { cx, cy, angle } = world.poseOf(b);
  const arm = turned({ x, y }, angle);
  return { x: cx + arm.x, y: cy + arm.y };
}

/** Puts the pin at a point of the world. One on a fixed shape stays that shape's. */
export function movePin(world: World, id: number, to: Vector): void {
  const { b } = world.get(id, "link");
  if (b === undefined) return world.set(id, to);
  const { cx, cy, angle } = world.poseOf(b);
  world.set(id, turned({ x: to.x - cx, y: to.y - cy }, -angle));
}
