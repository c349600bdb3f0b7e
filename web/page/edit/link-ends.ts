/** Where a link's far end is: on a circle, at a point of the world, or on a fixed shape. */

import type { LinkFields, Vector, World } from "carom";
import { centreOf, minus, plus, tidy, turned, unlessRounding } from "../geometry.ts";

/** In the world. With no `x` and `y`, it is the centre of `b`. */
export function farEndOf(world: World, { b, x = 0, y = 0 }: LinkFields): Vector {
  if (b === undefined) return { x, y };
  const pose = world.poseOf(b);
  return plus(centreOf(pose), turned({ x, y }, pose.angle));
}

/** The `x` and `y` that put the end at this point of the world, for a link to `b` if any. */
export function pointOn(world: World, b: number | undefined, at: Vector): Vector {
  if (b === undefined) return { x: at.x, y: at.y };
  const pose = world.poseOf(b);
  const { x, y } = turned(minus(at, centreOf(pose)), -pose.angle);
  return { x: tidy(unlessRounding(x, y)), y: tidy(unlessRounding(y, x)) };
}
