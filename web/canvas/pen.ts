/** Small drawing tools that the painters share. They work in CSS pixels. */

import type { Shape } from "carom";
import type { Camera } from "./camera.ts";

export type Context2D = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

const DOT_RADIUS = 2;

/** A canvas of our own, off the page. */
export function scratchContext(
  settings?: CanvasRenderingContext2DSettings,
): OffscreenCanvasRenderingContext2D {
  const context = new OffscreenCanvas(1, 1).getContext("2d", settings);
  if (!context) throw new Error("draw: the browser gave no canvas to draw on");
  return context;
}

/** Resizes a canvas only if it must, since even assigning the same size wipes and reallocates it. */
export function resize(canvas: Context2D["canvas"], width: number, height: number): void {
  if (canvas.width !== width) canvas.width = width;
  if (canvas.height !== height) canvas.height = height;
}

/** Wipes the canvas, and makes the context's unit a CSS pixel. */
export function startPicture(context: Context2D, camera: Camera): void {
  const { width, height } = context.canvas;
  context.setTransform(width / camera.width, 0, 0, height / camera.height, 0, 0);
  context.clearRect(0, 0, camera.width, camera.height);
  context.lineWidth = 1;
  context.lineJoin = "round";
}

/** Runs the user's own drawing in world coordinates, and undoes what it does to the context. */
export function inWorld(context: Context2D, camera: Camera, paint: () => void): void {
  context.save();
  try {
    context.transform(camera.scale, 0, 0, -camera.scale, camera.x(0), camera.y(0));
    context.lineWidth = 1 / camera.scale;
    context.fillStyle = context.strokeStyle = "black";
    paint();
  } finally {
    context.restore();
  }
}

/** Lays a canvas over the context's, pixel for pixel. */
export function overlay(context: Context2D, layer: OffscreenCanvas): void {
  context.save();
  context.resetTransform();
  context.drawImage(layer, 0, 0);
  context.restore();
}

export function traceCircle(context: Context2D, x: number, y: number, r: number): void {
  context.beginPath();
  context.arc(x, y, r, 0, 2 * Math.PI);
}

export function dot(context: Context2D, x: number, y: number): void {
  traceCircle(context, x, y, DOT_RADIUS);
  context.fill();
}

export function line(context: Context2D, x1: number, y1: number, x2: number, y2: number): void {
  context.beginPath();
  context.moveTo(x1, y1);
  context.lineTo(x2, y2);
  context.stroke();
}

/** Calls `visit` with each vertex of a polygon, in world coordinates. A circle has none. */
export function eachVertex(shape: Shape, visit: (x: number, y: number) => void): void {
  if (shape.kind !== "fixedPolygon") return;
  shape.x.forEach((x, i) => {
    visit(shape.cx + x, shape.cy + shape.y[i]);
  });
}

/** Makes a shape's outline the context's path, and gives about how long it is, in pixels. */
export function traceShape(context: Context2D, camera: Camera, shape: Shape): number {
  if (shape.kind !== "fixedPolygon") {
    traceCircle(context, camera.x(shape.cx), camera.y(shape.cy), shape.r * camera.scale);
    return 2 * Math.PI * shape.r * camera.scale;
  }
  let [length, lastX, lastY] = [0, shape.cx + shape.x[0], shape.cy + shape.y[0]];
  context.beginPath();
  eachVertex(shape, (x, y) => {
    context.lineTo(camera.x(x), camera.y(y));
    length += Math.hypot(x - lastX, y - lastY);
    [lastX, lastY] = [x, y];
  });
  if (shape.isClosed) context.closePath();
  return length * camera.scale;
}
