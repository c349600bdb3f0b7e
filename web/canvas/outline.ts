/** Where a shape lies in the world, once it is moved and turned. */

import type { Bounds, FixedCircle, FixedPolygon, Shape, Vector } from "carom";

export const TURN = 2 * Math.PI;

/** A part of a ring, anticlockwise from `start`. */
export interface Arc {
  start: number;
  sweep: number;
}

export function isArc(shape: Shape): boolean {
  return shape.kind === "fixedCircle" && shape.startAngle !== undefined;
}

export function isClosed(shape: Shape): boolean {
  return shape.kind === "fixedPolygon" ? shape.isClosed : !isArc(shape);
}

export function arcOf({ angle, startAngle = 0, endAngle = TURN }: FixedCircle): Arc {
  const span = endAngle - startAngle;
  const sweep = span >= TURN ? TURN : span - TURN * Math.floor(span / TURN);
  return { start: (angle + startAngle) % TURN, sweep };
}

/** Anticlockwise, about the origin. */
export function turned({ x, y }: Vector, angle: number): Vector {
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

export function pointOnRim({ cx, cy, r }: FixedCircle, angle: number): Vector {
  return { x: cx + r * Math.cos(angle), y: cy + r * Math.sin(angle) };
}

/** A polygon's vertices, or an arc's two ends. */
export function verticesOf(shape: FixedCircle | FixedPolygon): Vector[] {
  if (shape.kind === "fixedCircle") {
    if (!isArc(shape)) return [];
    const { start, sweep } = arcOf(shape);
    return [pointOnRim(shape, start), pointOnRim(shape, start + sweep)];
  }
  const [cos, sin] = [Math.cos(shape.angle), Math.sin(shape.angle)];
  return shape.x.map((x, i) => ({
    x: shape.cx + x * cos - shape.y[i] * sin,
    y: shape.cy + x * sin + shape.y[i] * cos,
  }));
}

/** A polygon's vertices in order, and the first again if it is closed. */
export function pathOf(polygon: FixedPolygon): Vector[] {
  const vertices = verticesOf(polygon);
  if (polygon.isClosed) vertices.push(vertices[0]);
  return vertices;
}

export function distanceBetween(a: Vector, b: Vector): number {
  return Math.sqrt((b.x - a.x) ** 2 + (b.y - a.y) ** 2);
}

export function lengthOf(shape: FixedCircle | FixedPolygon): number {
  if (shape.kind === "fixedCircle") return shape.r * arcOf(shape).sweep;
  const path = pathOf(shape);
  return path.reduce((sum, to, i) => (i ? sum + distanceBetween(path[i - 1], to) : 0), 0);
}

export function distanceToPath(path: readonly Vector[], { x, y }: Vector): number {
  let [nearest, from] = [Infinity, path[0]];
  for (const to of path) {
    const [edgeX, edgeY, dx, dy] = [to.x - from.x, to.y - from.y, x - from.x, y - from.y];
    const along = (dx * edgeX + dy * edgeY) / (edgeX * edgeX + edgeY * edgeY) || 0;
    const share = Math.min(1, Math.max(0, along));
    nearest = Math.min(nearest, (dx - share * edgeX) ** 2 + (dy - share * edgeY) ** 2);
    from = to;
  }
  return Math.sqrt(nearest);
}

/** Whether a point is inside a whole ring or a closed polygon. */
export function encloses(shape: FixedCircle | FixedPolygon, { x, y }: Vector): boolean {
  if (shape.kind === "fixedCircle") return Math.hypot(x - shape.cx, y - shape.cy) < shape.r;
  const path = pathOf(shape);
  const crossed = path.slice(1).filter((to, i) => {
    const from = path[i];
    const share = (y - from.y) / (to.y - from.y);
    return from.y > y !== to.y > y && x < from.x + share * (to.x - from.x);
  });
  return crossed.length % 2 === 1;
}

/** The longer side. */
export function spanOf({ x1, y1, x2, y2 }: Bounds): number {
  return Math.max(x2 - x1, y2 - y1);
}

export function cornersOf({ x1, y1, x2, y2 }: Bounds): Vector[] {
  return [x1, x2].flatMap((x) => [y1, y2].map((y) => ({ x, y })));
}

/** How far from its centre any part of a shape is, however it turns. */
export function reachOf(shape: Shape): number {
  if (shape.kind !== "fixedPolygon") return shape.r;
  const farthest = shape.x.reduce((most, x, i) => Math.max(most, x ** 2 + shape.y[i] ** 2), 0);
  return Math.sqrt(farthest) + shape.r;
}

/** A rectangle that grows to hold what it is given. */
export class Extent implements Bounds {
  x1 = Infinity;
  y1 = Infinity;
  x2 = -Infinity;
  y2 = -Infinity;

  constructor(shapes: readonly Shape[] = []) {
    for (const shape of shapes) this.includeShape(shape);
  }

  get centre(): Vector {
    return { x: (this.x1 + this.x2) / 2, y: (this.y1 + this.y2) / 2 };
  }

  include({ x, y }: Vector, r = 0): void {
    this.x1 = Math.min(this.x1, x - r);
    this.y1 = Math.min(this.y1, y - r);
    this.x2 = Math.max(this.x2, x + r);
    this.y2 = Math.max(this.y2, y + r);
  }

  clip({ x1, y1, x2, y2 }: Bounds): void {
    this.x1 = Math.max(this.x1, x1);
    this.y1 = Math.max(this.y1, y1);
    this.x2 = Math.min(this.x2, x2);
    this.y2 = Math.min(this.y2, y2);
  }

  /** A shape that turns takes up all that it sweeps. */
  includeShape(shape: Shape): void {
    if (shape.kind === "circle" || shape.spin) {
      this.include({ x: shape.cx, y: shape.cy }, reachOf(shape));
    } else if (shape.kind === "fixedPolygon") {
      for (const vertex of verticesOf(shape)) this.include(vertex, shape.r);
    } else {
      for (const end of verticesOf(shape)) this.include(end);
      const { start, sweep } = arcOf(shape);
      const first = isArc(shape) ? Math.ceil((4 * start) / TURN) : 0;
      for (let quarter = first; quarter < first + 4; quarter++) {
        const angle = (quarter * TURN) / 4;
        if (!isArc(shape) || angle <= start + sweep) this.include(pointOnRim(shape, angle));
      }
    }
  }
}
