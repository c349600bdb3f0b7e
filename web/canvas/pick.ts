/** Finds the shape that a person means by pointing. */

import type { Shape, Vector, World } from "carom";
import type { Camera } from "./camera.ts";
import type { FixedShape } from "./options.ts";
import { eachVertex } from "./pen.ts";

/** How far a pointer may miss, in CSS pixels. */
const MOUSE_SLACK = 4;
const FINGER_SLACK = 12;
/** As shares of the view: a larger shape is a container, to be taken by its outline alone... */
const MAX_SOLID_SPAN = 0.4;
/** ...and a polygon that spans this much both ways is the stage's walls, which stay put. */
const MIN_STAGE_SPAN = 0.95;

function spanOf(shape: FixedShape): Vector {
  if (shape.kind === "fixedCircle") return { x: 2 * shape.r, y: 2 * shape.r };
  const span = (values: number[]): number =>
    values.reduce((a, b) => Math.max(a, b)) - values.reduce((a, b) => Math.min(a, b));
  return { x: span(shape.x), y: span(shape.y) };
}

function distanceToOutline(shape: Shape, { x, y }: Vector): number {
  if (shape.kind !== "fixedPolygon") {
    return Math.abs(Math.hypot(x - shape.cx, y - shape.cy) - shape.r);
  }
  const first = shape.isClosed ? shape.x.length - 1 : 0;
  let [nearest, fromX, fromY] = [Infinity, shape.cx + shape.x[first], shape.cy + shape.y[first]];
  eachVertex(shape, (toX, toY) => {
    const [edgeX, edgeY, dx, dy] = [toX - fromX, toY - fromY, x - fromX, y - fromY];
    const along = (dx * edgeX + dy * edgeY) / (edgeX * edgeX + edgeY * edgeY) || 0;
    const share = Math.min(1, Math.max(0, along));
    nearest = Math.min(nearest, Math.hypot(dx - share * edgeX, dy - share * edgeY));
    [fromX, fromY] = [toX, toY];
  });
  return nearest;
}

/** The circle under the point, else the nearest shape within a pointer's slack. */
export function pick(world: World, camera: Camera, at: Vector, isFinger: boolean): number | null {
  const topmost = world.queryPoint(at.x, at.y, { kind: "circle" }).at(-1);
  if (topmost !== undefined) return topmost;

  const slack = (isFinger ? FINGER_SLACK : MOUSE_SLACK) / camera.scale;
  let [best, bestDistance]: [number | null, number] = [null, Infinity];
  for (const id of world.queryCircle(at.x, at.y, slack)) {
    const shape = world.get(id);
    const distance = distanceToOutline(shape, at);
    if (distance > bestDistance) continue;
    if (shape.kind !== "circle") {
      const span = spanOf(shape);
      const shares = [span.x / camera.width, span.y / camera.height].map((s) => s * camera.scale);
      const isBox = shape.kind === "fixedPolygon" && shape.isClosed;
      if (isBox && Math.min(...shares) >= MIN_STAGE_SPAN) continue;
      if (distance > slack && Math.max(...shares) > MAX_SOLID_SPAN) continue;
    }
    [best, bestDistance] = [id, distance];
  }
  return best;
}
