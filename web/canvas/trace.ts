/** Makes a shape's outline the path of a context that works in CSS pixels. */

import type { FixedPolygon, Shape, Vector } from "carom";
import type { Camera } from "./camera.ts";
import { arcOf, distanceBetween, TURN, verticesOf } from "./outline.ts";
import { type Context2D, traceCircle } from "./pen.ts";

interface Corner extends Vector {
  /** The direction of the edge that leads to it, and what the next edge adds to that. */
  heading: number;
  turn: number;
  /** Half of the shorter of those edges. */
  room: number;
}

function cornersOf(loop: readonly Vector[]): Corner[] {
  return loop.map((at, i) => {
    const [from, to] = [loop[(i || loop.length) - 1], loop[(i + 1) % loop.length]];
    const [inX, inY, outX, outY] = [at.x - from.x, at.y - from.y, to.x - at.x, to.y - at.y];
    const cross = inX * outY - inY * outX;
    return {
      x: at.x,
      y: at.y,
      heading: Math.atan2(inY, inX),
      // Adding 0 makes −0 into 0, so that doubling back is always half a turn the positive way.
      turn: Math.atan2(cross + 0, inX * outX + inY * outY),
      room: Math.min(distanceBetween(from, at), distanceBetween(at, to)) / 2,
    };
  });
}

const isOuter = ({ turn }: Corner, offset: number): boolean => turn * offset > 0;

/** On the inner side of a corner, the two offset edges cross r·tan(turn / 2) from their ends. */
const hasMitre = ({ turn, room }: Corner, offset: number): boolean =>
  Math.abs(offset * Math.tan(turn / 2)) <= room;

/** A loop that keeps `offset` from the edges: positive on the outer side of a positive turn. */
function traceBeside(context: Context2D, corners: readonly Corner[], offset: number): void {
  const r = Math.abs(offset);
  const side = (-Math.sign(offset) * TURN) / 4;
  for (const [i, corner] of corners.entries()) {
    const { x, y, heading, turn } = corner;
    const normal = heading + side;
    const visit = (angle: number, distance: number, how: "moveTo" | "lineTo"): void => {
      context[how](x + distance * Math.cos(angle), y + distance * Math.sin(angle));
    };
    const arrive = i === 0 ? "moveTo" : "lineTo";
    if (isOuter(corner, offset)) {
      visit(normal, r, arrive);
      context.arc(x, y, r, normal, normal + turn, turn < 0);
    } else if (hasMitre(corner, offset)) {
      visit(normal + turn / 2, r / Math.cos(turn / 2), arrive);
    } else {
      // By way of the vertex, which leaves no hole in a fill.
      visit(normal, r, arrive);
      context.lineTo(x, y);
      visit(normal + turn, r, "lineTo");
    }
  }
  context.closePath();
}

function traceThick(context: Context2D, points: Vector[], isClosed: boolean, r: number): void {
  // An open line is a loop that goes there and back.
  const visits = isClosed ? points : points.concat([...points].reverse());
  const loop = visits.filter((at, i) => distanceBetween(at, visits[(i + 1) % visits.length]) > 0);
  if (loop.length === 0) return traceCircle(context, points[0].x, points[0].y, r);
  const corners = cornersOf(loop);
  const outwards = isClosed && corners.reduce((sum, { turn }) => sum + turn, 0) < 0 ? -r : r;
  traceBeside(context, corners, outwards);
  const isHollow = isClosed && corners.every((at) => isOuter(at, -outwards) || hasMitre(at, r));
  if (isHollow) traceBeside(context, corners, -outwards);
}

function tracePolygon(context: Context2D, camera: Camera, polygon: FixedPolygon): void {
  const points = verticesOf(polygon).map((vertex) => camera.toPixels(vertex));
  if (polygon.r) return traceThick(context, points, polygon.isClosed, polygon.r * camera.scale);
  for (const { x, y } of points) context.lineTo(x, y);
  if (polygon.isClosed) context.closePath();
}

/** A thick closed polygon has an inner loop too: "evenodd" fills only between the two. */
export function traceShape(context: Context2D, camera: Camera, shape: Shape): void {
  context.beginPath();
  if (shape.kind === "fixedPolygon") return tracePolygon(context, camera, shape);
  const [x, y, r] = [camera.x(shape.cx), camera.y(shape.cy), shape.r * camera.scale];
  if (shape.kind === "circle") return traceCircle(context, x, y, r);
  const { start, sweep } = arcOf(shape);
  context.arc(x, y, r, -start - sweep, -start);
}
