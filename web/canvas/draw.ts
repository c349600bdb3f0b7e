/** Paints one frame, layer by layer. */

import type { World } from "carom";
import { Camera } from "./camera.ts";
import { drawCircles, drawCirclesWith } from "./circles.ts";
import { drawAxes, drawDebug } from "./debug.ts";
import { drawFixedShapes, drawFixedShapesWith } from "./fixed-shapes.ts";
import { checkOptions, checkWorld, type DrawOptions, type Frame, refuse } from "./options.ts";
import { type Context2D, inWorld, startPicture } from "./pen.ts";
import { contentBox } from "./surface.ts";

function drawOwnLayer<Context extends Context2D>(
  context: Context,
  camera: Camera,
  paint: (context: Context, frame: Frame) => void,
): void {
  const pixels = context.getTransform();
  const write = (text: string, x: number, y: number): void => {
    context.save();
    context.setTransform(pixels);
    context.fillText(text, camera.x(x), camera.y(y));
    context.restore();
  };
  context.beginPath();
  inWorld(context, camera, () => {
    paint(context, { pixel: 1 / camera.scale, visible: { ...camera.visible }, write });
  });
}

/** `highlight` paints beneath the shapes, in CSS pixels. */
export function drawThrough<Context extends Context2D>(
  context: Context,
  camera: Camera,
  world: World,
  options: DrawOptions<Context>,
  highlight?: () => void,
): void {
  if (!(camera.width && camera.height && context.canvas.width && context.canvas.height)) return;
  context.save();
  try {
    startPicture(context, camera);
    if (options.axes) drawAxes(context, camera);
    if (options.beforeDraw) drawOwnLayer(context, camera, options.beforeDraw);
    highlight?.();
    if (options.drawFixed) drawFixedShapesWith(context, camera, world, options.drawFixed);
    else drawFixedShapes(context, camera, world);
    if (options.drawCircle) drawCirclesWith(context, camera, world, options.drawCircle);
    else drawCircles(context, camera, world);
    if (options.debug) drawDebug(context, camera, world);
    if (options.afterDraw) drawOwnLayer(context, camera, options.afterDraw);
  } finally {
    context.restore();
  }
}

/**
 * Wipes the context's canvas and paints the world on it, for those who own their loop. It leaves
 * the canvas's size and the context's state as they were. An `OffscreenCanvas` will do.
 */
export function draw<Context extends Context2D>(
  context: Context,
  world: World,
  options: DrawOptions<Context> = {},
): void {
  if (!("fillRect" in Object(context))) refuse("draw", "context", "a canvas's 2D context", context);
  checkWorld("draw", world);
  checkOptions("draw", options);
  const { canvas } = context;
  const isLaidOut = "clientWidth" in canvas && canvas.clientWidth > 0;
  const camera = new Camera(isLaidOut ? contentBox(canvas) : canvas, options.bounds);
  drawThrough(context, camera, world, options);
}
