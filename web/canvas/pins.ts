/** A link's point, which is in the world's frame or in that of a fixed shape. */

import type { Link, Vector, World } from "carom";

/** Where in the world a link is pinned, unless it joins two circles. */
export function pinOf(world: World, { b, x, y }: Link): Vector | undefined {
  if (x === undefined || y === undefined) return undefined;
  if (b === undefined) return { x, y };
  const { cx, cy, angle } = world.poseOf(b);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: cx + x * cos - y * sin, y: cy + x * sin + y * cos };
}

/** Puts the pin at a point of the world. One on a fixed shape stays that shape's. */
export function movePin(world: World, id: number, to: Vector): void {
  const { b } = world.get(id, "link");
  if (b === undefined) return world.set(id, to);
  const { cx, cy, angle } = world.poseOf(b);
  const [cos, sin, x, y] = [Math.cos(angle), Math.sin(angle), to.x - cx, to.y - cy];
  world.set(id, { x: x * cos + y * sin, y: y * cos - x * sin });
}
