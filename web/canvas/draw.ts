/** Paints one frame, layer by layer. */

import type { World } from "carom";
import { drawAttractors } from "./attractors.ts";
import { Camera } from "./camera.ts";
import { drawCircles, drawCirclesWith } from "./circles.ts";
import { drawAxes, drawDebug, drawIds } from "./debug.ts";
import { drawFixedShapes, drawFixedShapesWith } from "./fixed-shapes.ts";
import { type Ink, inkOf } from "./ink.ts";
import { drawLinks } from "./links.ts";
import { checkOptions, checkWorld, type DrawOptions, type Frame, refuse } from "./options.ts";
import { type Context2D, inWorld, startPicture } from "./pen.ts";
import { contentBox } from "./placement.ts";

function drawOwnLayer<Context extends Context2D>(
  context: Context,
  camera: Camera,
  ink: Ink,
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
    paint(context, {
      pixel: 1 / camera.scale,
      visible: { ...camera.visible },
      ink: ink.css,
      write,
    });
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
  const ink = inkOf(context.canvas, options.ink);
  context.save();
  try {
    startPicture(context, camera);
    if (options.axes) drawAxes(context, camera, ink);
    if (options.beforeDraw) drawOwnLayer(context, camera, ink, options.beforeDraw);
    highlight?.();
    if (options.drawFixed) drawFixedShapesWith(context, camera, world, options.drawFixed);
    else drawFixedShapes(context, camera, world, ink);
    drawAttractors(context, camera, world, ink);
    drawLinks(context, camera, world, ink);
    if (options.drawCircle) drawCirclesWith(context, camera, world, options.drawCircle);
    else drawCircles(context, camera, world, ink, options);
    if (options.debug) drawDebug(context, camera, world, ink);
    if (options.ids) drawIds(context, camera, world, ink);
    if (options.afterDraw) drawOwnLayer(context, camera, ink, options.afterDraw);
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
  const bounds = options.bounds ?? world.settings.bounds;
  const camera = new Camera(isLaidOut ? contentBox(canvas) : canvas, bounds);
  drawThrough(context, camera, world, options);
}
