/** Chooses what to show of a scene that comes from a file, which may be in any unit. */

import type { Shape, World } from "carom";
import type { Bounds } from "./options.ts";
import { tutorialBounds } from "./tutorial-scene.ts";

/** A scene whose circles are all smaller than a pixel, and that spans this little, is zoomed. */
const TINY_SPAN = 40;
const MARGIN = 0.03;

function extentOf(shapes: Shape[]): Bounds {
  const extent = { x1: Infinity, y1: Infinity, x2: -Infinity, y2: -Infinity };
  const include = (x: number, y: number, r: number): void => {
    extent.x1 = Math.min(extent.x1, x - r);
    extent.y1 = Math.min(extent.y1, y - r);
    extent.x2 = Math.max(extent.x2, x + r);
    extent.y2 = Math.max(extent.y2, y + r);
  };
  for (const shape of shapes) {
    if (shape.kind !== "fixedPolygon") include(shape.cx, shape.cy, shape.r);
    else for (const [i, x] of shape.x.entries()) include(shape.cx + x, shape.cy + shape.y[i], 0);
  }
  return extent;
}

function holds({ x1, y1, x2, y2 }: Bounds, x: number, y: number): boolean {
  return x >= x1 && x <= x2 && y >= y1 && y <= y2;
}

function spanOf({ x1, y1, x2, y2 }: Bounds): number {
  return Math.max(x2 - x1, y2 - y1);
}

/** A square that shows a world: `tutorialBounds` if those suit it, or else one around its shapes. */
export function boundsFor(world: World): Bounds {
  const circles = world.circles();
  const fixed = [...world.fixedCircles(), ...world.fixedPolygons()];
  let extent = extentOf(fixed);
  // A few strays that have left their walls must not shrink the picture to a speck.
  const inside = circles.filter(({ cx, cy }) => holds(extent, cx, cy));
  if (2 * inside.length < circles.length) extent = extentOf([...fixed, ...circles]);

  const { x1, y1, x2, y2 } = extent;
  const span = spanOf(extent);
  const isOnStage = holds(tutorialBounds, x1, y1) && holds(tutorialBounds, x2, y2);
  const isTiny = span < TINY_SPAN && circles.every(({ r }) => r < 1);
  if (!(span > 0) || (isOnStage && !isTiny)) return tutorialBounds;
  const [x, y, half] = [(x1 + x2) / 2, (y1 + y2) / 2, span * (0.5 + MARGIN)];
  return { x1: x - half, y1: y - half, x2: x + half, y2: y + half };
}
