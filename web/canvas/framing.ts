/** Chooses what to show of a scene that comes from a file, which may be in any unit. */

import type { Bounds, Circle, Vector, World } from "carom";
import { cornersOf, distanceBetween, Extent, spanOf } from "./outline.ts";
import { pinOf } from "./pins.ts";
import { sceneryOf } from "./scenery.ts";
import { swingsOf } from "./swings.ts";
import { centreOf } from "./tethers.ts";
import { tutorialBounds } from "./tutorial-scene.ts";

/** A scene whose circles are all smaller than a pixel, and that spans this little, is zoomed. */
const TINY_SPAN = 40;
/** On each side, as a share of the span. */
const MARGIN = 0.03;

function holds({ x1, y1, x2, y2 }: Bounds, { x, y }: Vector): boolean {
  return x >= x1 && x <= x2 && y >= y1 && y <= y2;
}

function around({ x, y }: Vector, width: number, height: number): Bounds {
  const [dx, dy] = [width * (0.5 + MARGIN), height * (0.5 + MARGIN)];
  return { x1: x - dx, y1: y - dy, x2: x + dx, y2: y + dy };
}

/** Makes room for circles to go round the attractors that pull them. */
function includeOrbits(extent: Extent, world: World, circles: readonly Circle[]): void {
  const { attractors } = sceneryOf(world);
  for (const circle of circles) {
    const { r, group } = circle;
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
    includeOrbits(extent, world, circles);
  }
  for (const corner of swingsOf(world, circles).flatMap(cornersOf)) extent.include(corner);
  for (const shape of shapes) if (shape.move) extent.includeShape({ ...shape, ...shape.move });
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
