/** Where a scene's heights are measured from. It depends on neither the view nor the circles. */

import type { FixedCircle, Link, World } from "carom";
import { farEndOf } from "../edit/link-ends.ts";
import { sweepOf, tidy, verticesOf } from "../geometry.ts";

function least(values: Iterable<number>): number {
  return [...values].reduce((a, b) => Math.min(a, b), Infinity);
}

function bottomOf(ring: FixedCircle): number {
  const [start, end] = sweepOf(ring);
  const turnsToBottom = (angle: number): number => (angle + Math.PI / 2) / (2 * Math.PI);
  const passesBottom = Math.ceil(turnsToBottom(start)) <= turnsToBottom(end);
  return ring.cy + ring.r * (passesBottom ? -1 : Math.min(Math.sin(start), Math.sin(end)));
}

/** Of a thick floor, it is the side that circles lie on. */
function lowestSurface(world: World): number {
  const rings = world.fixedCircles().filter(({ sensor }) => !sensor);
  const polygons = world.fixedPolygons().filter(({ sensor }) => !sensor);
  const corners = polygons.flatMap((each) => verticesOf(each).map(({ y }) => y + each.r));
  return least([...rings.map(bottomOf), ...corners]);
}

/** How low each circle that hangs from these pins can go, with every link at its length. */
function depthsBelow(world: World, pins: Link[], ties: Link[]): Map<number, number> {
  const neighbours = new Map<number, [id: number, length: number][]>();
  for (const { a, b, length } of ties) {
    for (const [from, to] of [
      [a, b!],
      [b!, a],
    ]) {
      if (!neighbours.has(from)) neighbours.set(from, []);
      neighbours.get(from)!.push([to, length]);
    }
  }
  const depths = new Map<number, number>();
  const queue = pins.map((pin) => [pin.a, farEndOf(world, pin).y - pin.length]);
  for (const [id, y] of queue) {
    if (y <= (depths.get(id) ?? -Infinity)) continue;
    depths.set(id, y);
    for (const [next, length] of neighbours.get(id) ?? []) queue.push([next, y - length]);
  }
  return depths;
}

/** The lowest fixed surface; the bottom of the swing, if things hang from below that; or else 0. */
export function floorOf(world: World): number {
  const links = world.links();
  const pins = links.filter(({ x }) => x !== undefined);
  const surface = lowestSurface(world);
  const pegs = pins.map((pin) => {
    const peg = pin.b === undefined ? undefined : world.get(pin.b);
    return peg?.kind === "fixedCircle" ? bottomOf(peg) : Infinity;
  });
  // A ceiling or a peg is no floor.
  if (surface < least([...pegs, ...pins.map((pin) => farEndOf(world, pin).y)]))
    return tidy(surface);
  if (pins.length === 0) return 0;
  const ties = links.filter(({ x }) => x === undefined);
  return tidy(least(depthsBelow(world, pins, ties).values()));
}
