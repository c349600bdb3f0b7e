/** What each drawing tool makes of presses and releases, in world coordinates. */

import type { Vector, World } from "carom";
import { BLUE, SLATE } from "./scenes/parts.ts";

/** In CSS pixels. Points nearer than this count as one, so a shaky tap is not a drag. */
const SAME_POINT = 10;
const DEFAULT_RADIUS = 16;

/** One use of a tool, from its first press until it is done. */
export interface Sketch {
  /** Gives whether the sketch is done. */
  release: (at: Vector) => boolean;
  /** Adds to the context's path what would be made, were the pointer released here. */
  trace: (context: CanvasRenderingContext2D, at: Vector | null) => void;
}

/** `pixel` is the length of a CSS pixel in the world. */
export type Tool = (world: World, start: Vector, pixel: number) => Sketch;

function distance(a: Vector, b: Vector): number {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

function circleTool(add: "addCircle" | "addFixedCircle", color: string): Tool {
  return (world, centre, pixel) => {
    const radius = (at: Vector): number =>
      distance(centre, at) < SAME_POINT * pixel ? DEFAULT_RADIUS * pixel : distance(centre, at);
    return {
      release(at) {
        world[add]({ cx: centre.x, cy: centre.y, r: radius(at), color });
        return true;
      },
      trace(context, at) {
        context.arc(centre.x, centre.y, radius(at ?? centre), 0, 2 * Math.PI);
      },
    };
  };
}

/** Joins the points, and rings the first and the last, where a press has a meaning. */
function traceCorners(
  context: CanvasRenderingContext2D,
  corners: Vector[],
  at: Vector | null,
  r: number,
): void {
  for (const { x, y } of at ? [...corners, at] : corners) context.lineTo(x, y);
  for (const { x, y } of [corners[0], corners[corners.length - 1]]) {
    context.moveTo(x + r, y);
    context.arc(x, y, r, 0, 2 * Math.PI);
  }
}

const segmentTool: Tool = (world, start, pixel) => ({
  release(at) {
    if (distance(start, at) < SAME_POINT * pixel) return false;
    world.addSegment({ x1: start.x, y1: start.y, x2: at.x, y2: at.y, color: SLATE });
    return true;
  },
  trace(context, at) {
    traceCorners(context, [start], at, (SAME_POINT * pixel) / 2);
  },
});

const polygonTool: Tool = (world, start, pixel) => {
  const corners = [start];
  return {
    release(at) {
      const isAt = (corner: Vector): boolean => distance(corner, at) < SAME_POINT * pixel;
      const isClosed = corners.length > 2 && isAt(start);
      if (!isClosed && !isAt(corners[corners.length - 1])) {
        corners.push(at);
        return false;
      }
      if (corners.length < 2) return false;
      const [x, y] = [corners.map((corner) => corner.x), corners.map((corner) => corner.y)];
      world.addFixedPolygon({ x, y, isClosed, color: SLATE });
      return true;
    },
    trace(context, at) {
      traceCorners(context, corners, at, (SAME_POINT * pixel) / 2);
    },
  };
};

export const drawingTools: Partial<Record<string, Tool>> = {
  circle: circleTool("addCircle", BLUE),
  fixedCircle: circleTool("addFixedCircle", SLATE),
  segment: segmentTool,
  polygon: polygonTool,
};
