/** Chooses what to show of a scene that comes from a file, which may be in any unit. */

import type { Bounds, Circle, Link, Vector, World } from "carom";
import { distanceBetween, Extent } from "./outline.ts";
import { pinOf } from "./pins.ts";
import { sceneryOf } from "./scenery.ts";
import { tutorialBounds } from "./tutorial-scene.ts";

/** A scene whose circles are all smaller than a pixel, and that spans this little, is zoomed. */
const TINY_SPAN = 40;
/** On each side, as a share of the span. */
const MARGIN = 0.03;

const centreOf = ({ cx, cy }: { cx: number; cy: number }): Vector => ({ x: cx, y: cy });

function holds({ x1, y1, x2, y2 }: Bounds, { x, y }: Vector): boolean {
  return x >= x1 && x <= x2 && y >= y1 && y <= y2;
}

function spanOf({ x1, y1, x2, y2 }: Bounds): number {
  return Math.max(x2 - x1, y2 - y1);
}

function around({ x, y }: Vector, width: number, height: number): Bounds {
  const [dx, dy] = [width * (0.5 + MARGIN), height * (0.5 + MARGIN)];
  return { x1: x - dx, y1: y - dy, x2: x + dx, y2: y + dy };
}

/** For each circle that hangs from a pin: that pin, and the length of the links between. */
function tethersOf(
  world: World,
  links: readonly Link[],
): Map<number, { pin: Vector; length: number }> {
  const tethers = new Map<number, { pin: Vector; length: number }>();
  const neighbours = new Map<number, { id: number; length: number }[]>();
  for (const link of links) {
    const { a, b, length } = link;
    const pin = pinOf(world, link);
    // A winch may pay out more.
    if (pin) tethers.set(a, { pin, length: Math.max(length, link.move?.length ?? 0) });
    else if (b !== undefined) {
      for (const id of [a, b]) if (!neighbours.has(id)) neighbours.set(id, []);
      neighbours.get(a)?.push({ id: b, length });
      neighbours.get(b)?.push({ id: a, length });
    }
  }
  // A loop over a Map also visits what is added to it, so this is a breadth-first search.
  for (const [id, { pin, length }] of tethers) {
    for (const next of neighbours.get(id) ?? []) {
      if (!tethers.has(next.id)) tethers.set(next.id, { pin, length: length + next.length });
    }
  }
  return tethers;
}

/** Makes room for where circles will go: down and across from a pin, and round an attractor. */
function includeSwings(extent: Extent, world: World, circles: readonly Circle[]): void {
  const { links, attractors } = sceneryOf(world);
  const tethers = tethersOf(world, links);
  const { gravity } = world.settings;
  const strength = Math.hypot(gravity.x, gravity.y);
  const down = { x: gravity.x / strength, y: gravity.y / strength };
  for (const circle of circles) {
    const { id, cx, cy, r, group } = circle;
    const tether = tethers.get(id);
    if (tether && strength === 0) extent.include(tether.pin, tether.length + r);
    else if (tether) {
      const { pin, length } = tether;
      const aside = (cx - pin.x) * down.y - (cy - pin.y) * down.x;
      extent.include({ x: pin.x + length * down.x, y: pin.y + length * down.y }, r);
      extent.include({ x: cx - 2 * aside * down.y, y: cy + 2 * aside * down.x }, r);
    }
    for (const attractor of attractors) {
      const distance = distanceBetween(centreOf(attractor), centreOf(circle));
      const pulls = attractor.strength > 0 && attractor.mask & group;
      if (pulls && distance < (attractor.r ?? Infinity)) {
        extent.include(centreOf(attractor), distance + r);
      }
    }
  }
}

function extentOf(world: World, circles: readonly Circle[]): Extent {
  const { shapes, links, attractors } = sceneryOf(world);
  const extent = new Extent(shapes);
  // A few strays that have left their walls must not shrink the picture to a speck.
  const inside = circles.filter((circle) => holds(extent, centreOf(circle)));
  if (2 * inside.length < circles.length) {
    for (const circle of circles) extent.includeShape(circle);
    includeSwings(extent, world, circles);
  }
  for (const attractor of attractors) extent.include(centreOf(attractor));
  for (const link of links) {
    const ends = link.move ? [link, { ...link, ...link.move }] : [link];
    for (const pin of ends.map((end) => pinOf(world, end))) if (pin) extent.include(pin);
  }
  return extent;
}

function squareFor(extent: Extent, circles: readonly Circle[]): Bounds {
  const { x1, y1, x2, y2 } = extent;
  const span = spanOf(extent);
  const isOnStage =
    holds(tutorialBounds, { x: x1, y: y1 }) && holds(tutorialBounds, { x: x2, y: y2 });
  const isTiny = span < TINY_SPAN && circles.every(({ r }) => r < 1);
  return !(span > 0) || (isOnStage && !isTiny) ? tutorialBounds : around(extent.centre, span, span);
}

/**
 * A square that shows a world: `tutorialBounds` if those suit it, or else one around its shapes.
 * With `tight`, the rectangle around them, of whatever size and proportions.
 */
export function boundsFor(world: World, options: { tight?: boolean } | undefined): Bounds;
/** A square that shows a world. By itself this form suits `worlds.map(boundsFor)`. */
export function boundsFor(world: World): Bounds;
export function boundsFor(world: World, { tight = false }: { tight?: boolean } = {}): Bounds {
  const circles = world.circles();
  const extent = extentOf(world, circles);
  const square = squareFor(extent, circles);
  if (!tight) return square;

  for (const circle of circles) if (holds(square, centreOf(circle))) extent.includeShape(circle);
  const [width, height] = [extent.x2 - extent.x1, extent.y2 - extent.y1];
  const span = spanOf(extent);
  const fillsSquare = Math.min(width, height) >= (1 - 2 * MARGIN) * spanOf(square);
  if (!(span > 0) || (fillsSquare && span <= spanOf(square))) return square;
  return around(extent.centre, Math.max(width, MARGIN * span), Math.max(height, MARGIN * span));
}
