/** Small drawing tools that the painters share. They work in CSS pixels. */

import type { Vector } from "carom";
import type { Camera } from "./camera.ts";

export type Context2D = CanvasRenderingContext2D | OffscreenCanvasRenderingContext2D;

const DOT_RADIUS = 2;
const DASHES = [4, 4];
/** A longer outline has no dashes or marks: a canvas cuts each one, even far out of view. */
export const MAX_PATTERNED_LENGTH = 20_000;

/** False in a DOM that only imitates a browser's, such as jsdom. */
export function canDraw(): boolean {
  return typeof OffscreenCanvas !== "undefined" && !!new OffscreenCanvas(1, 1).getContext("2d");
}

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

export function dot(context: Context2D, x: number, y: number, r = DOT_RADIUS): void {
  traceCircle(context, x, y, r);
  context.fill();
}

export function line(context: Context2D, x1: number, y1: number, x2: number, y2: number): void {
  context.beginPath();
  context.moveTo(x1, y1);
  context.lineTo(x2, y2);
  context.stroke();
}

/** Strokes the path, which is about `length` long. */
export function strokeDashed(context: Context2D, length: number): void {
  if (length < MAX_PATTERNED_LENGTH) context.setLineDash(DASHES);
  context.stroke();
  context.setLineDash([]);
}

/** Adds a ">" to the path. `heading` is anticlockwise on the screen, as in the world. */
export function addChevron(context: Context2D, at: Vector, heading: number, size: number): void {
  const [dx, dy] = [size * Math.cos(heading), -size * Math.sin(heading)];
  context.moveTo(at.x - dx / 2 - dy, at.y - dy / 2 + dx);
  context.lineTo(at.x + dx / 2, at.y + dy / 2);
  context.lineTo(at.x - dx / 2 + dy, at.y - dy / 2 - dx);
}
