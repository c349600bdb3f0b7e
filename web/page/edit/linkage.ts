/** Edits that leave rods and ropes at their lengths, so that nothing jumps at Play. */

import type { Item, Link, Vector, World } from "carom";
import { centreOf, distance, minus, plus, tidy } from "../geometry.ts";
import { farEndOf } from "./link-ends.ts";

/** Of a link's length: what counts as right, and the slack that a rope has as it swings. */
const TOLERANCE = 1e-9;
const TAUT = 1e-3;
/** A circle that several links hold is dragged again and again, and comes nearer each time. */
const MAX_DRAGS = 200;

function spanOfLink(world: World, link: Link): number {
  return distance(centreOf(world.poseOf(link.a)), farEndOf(world, link));
}

/** The circles that hang from this end of the link. None, if they are also held in another way. */
function hangingFrom(world: World, link: Link, end: number): Set<number> | undefined {
  const ties = new Map<number | undefined, (number | undefined)[]>();
  for (const { id, a, b, x } of world.links()) {
    if (id === link.id) continue;
    const far = x === undefined ? b : undefined;
    for (const each of [a, far]) if (!ties.has(each)) ties.set(each, []);
    ties.get(a)?.push(far);
    ties.get(far)?.push(a);
  }
  const part = new Set([end]);
  for (const circle of part) {
    for (const next of ties.get(circle) ?? []) {
      if (next === undefined || (next !== end && [link.a, link.b].includes(next))) return undefined;
      part.add(next);
    }
  }
  return part;
}

/** Where this end would be, at the link's length from the other and in the same direction. */
function placeFor(world: World, link: Link, end: number): Vector {
  const [near, far] = [centreOf(world.poseOf(link.a)), farEndOf(world, link)];
  const [from, to] = end === link.a ? [far, near] : [near, far];
  const gap = distance(from, to);
  if (gap === 0) return plus(from, { x: 0, y: -link.length });
  return plus(from, minus(to, from), link.length / gap);
}

function bringToLength(world: World, link: Link): void {
  const isRight = (): boolean =>
    Math.abs(spanOfLink(world, link) - link.length) <= TOLERANCE * link.length;
  if (isRight()) return;
  const ends = link.x === undefined && link.b !== undefined ? [link.b, link.a] : [link.a];
  for (const end of ends) {
    const part = hangingFrom(world, link, end);
    if (!part) continue;
    const way = minus(placeFor(world, link, end), centreOf(world.poseOf(end)));
    for (const id of part) {
      const { x, y } = plus(centreOf(world.poseOf(id)), way);
      world.set(id, { cx: tidy(x), cy: tidy(y) });
    }
    return;
  }
  dragUntil(world, ends[0], () => placeFor(world, link, ends[0]));
}

/** Stops when the circle has arrived, or has stuck. */
function dragUntil(world: World, id: number, goal: () => Vector): void {
  const { r } = world.get(id, "circle");
  for (let drags = 0; drags < MAX_DRAGS; drags++) {
    const [from, to] = [centreOf(world.poseOf(id)), goal()];
    if (distance(from, centreOf(world.dragTo(id, to.x, to.y))) <= TOLERANCE * r) return;
  }
}

/** As `world.set`, and what is linked follows at once. A rope that was taut stays so. */
export function setLinked(world: World, id: number, fields: object): void {
  const old = world.get(id) as Item;
  const held = (): Link[] =>
    world
      .links()
      .filter((link) => link.type !== "spring" && [link.id, link.a, link.b].includes(id));
  const isMoved = ["cx", "cy"].some((name) => name in fields);
  const wasTaut = old.kind === "link" && spanOfLink(world, old) >= (1 - TAUT) * old.length;
  // This comes first in any case, so that a wrong value is refused before anything has moved.
  world.set(id, fields);
  if (old.kind !== "circle") {
    const mayMove = isMoved || old.kind === "link" || "angle" in fields;
    for (const link of mayMove ? held() : []) {
      const staysTaut = link.type === "rod" || (wasTaut && "length" in fields);
      if (staysTaut || spanOfLink(world, link) > link.length) bringToLength(world, link);
    }
  } else if (isMoved && held().length > 0) {
    // A bob goes along its arc to the x or the y that was asked for.
    world.set(id, { cx: old.cx, cy: old.cy });
    dragUntil(world, id, () => centreOf({ ...world.poseOf(id), ...fields }));
  }
}

/** A round stiffness at which the two ends alone would swing about once a second. */
export function stiffnessFor(world: World, ends: (number | undefined)[]): number {
  const shapes = ends.flatMap((id) => (id === undefined ? [] : world.get(id)));
  const mass = 1 / shapes.reduce((sum, shape) => sum + ("m" in shape ? 1 / shape.m : 0), 0);
  return Number((mass * (2 * Math.PI) ** 2).toPrecision(2));
}
