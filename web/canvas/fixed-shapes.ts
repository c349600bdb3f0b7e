/** Paints fixed circles and polygons, from a kept picture where many stand still. */

import type { World } from "carom";
import type { Camera } from "./camera.ts";
import type { Ink } from "./ink.ts";
import { drawMarks } from "./markings.ts";
import type { FixedShape } from "./options.ts";
import { isClosed, lengthOf, reachOf, verticesOf } from "./outline.ts";
import { isHidden, paintOf } from "./paint.ts";
import {
  type Context2D,
  dot,
  inWorld,
  overlay,
  resize,
  scratchContext,
  startPicture,
  strokeDashed,
} from "./pen.ts";
import { type Scenery, sceneryOf } from "./scenery.ts";
import { traceShape } from "./trace.ts";
import { drawWeave } from "./weave.ts";

/** Unless it is solid, a fixed shape is hollow, so a colour only tints the inside and hides nothing. */
const TINT = 0.2;
const SENSOR_TINT = 0.08;
const SOLID_TINT = 0.7;
/** In CSS pixels: the glow of a shape that kicks, and how far any mark reaches from its shape. */
const GLOW_WIDTH = 7;
const MARK_REACH = 10;
/** With more rings and vertices than this, a kept picture is quicker than painting them again. */
const MAX_REPAINTED_PIECES = 300;

interface Layer {
  context: OffscreenCanvasRenderingContext2D;
  scenery?: Scenery;
  framing?: string;
}

const layers = new WeakMap<Context2D, Layer>();

function faintly(context: Context2D, alpha: number, paint: () => void): void {
  context.globalAlpha = alpha;
  paint();
  context.globalAlpha = 1;
}

function drawShape(
  context: Context2D,
  camera: Camera,
  shape: FixedShape,
  ink: Ink,
  isPatch: boolean,
): void {
  const paint = paintOf(shape.color);
  const isPlain = !paint && !shape.sensor;
  const isThick = shape.kind === "fixedPolygon" && Boolean(shape.r);
  traceShape(context, camera, shape);
  context.fillStyle = context.strokeStyle = paint?.css ?? ink.faint;
  if (shape.solid && !shape.sensor) {
    // A thick outline has a hole, which only the thin one covers.
    if (isThick) {
      faintly(context, SOLID_TINT, () => context.fill("evenodd"));
      traceShape(context, camera, { ...shape, r: 0 });
    }
    faintly(context, SOLID_TINT, () => context.fill());
    if (isThick) traceShape(context, camera, shape);
  } else if (isThick || (!isPlain && isClosed(shape))) {
    const isZone = isPatch || shape.gravity !== undefined || shape.damping !== undefined;
    faintly(context, shape.sensor && !isZone ? SENSOR_TINT : TINT, () => {
      context.fill(isPlain && isClosed(shape) ? "evenodd" : "nonzero");
    });
  }
  if (shape.kick) {
    context.lineWidth = GLOW_WIDTH;
    faintly(context, 1.5 * TINT, () => context.stroke());
  }
  context.lineWidth = paint && !shape.sensor ? 2 : 1;
  if (shape.sensor) strokeDashed(context, lengthOf(shape) * camera.scale);
  else context.stroke();
  // The dots belong to the tutorial's plain picture. A lone point would be invisible without one.
  if (isThick || (!isPlain && lengthOf(shape) > 0)) return;
  for (const { x, y } of verticesOf(shape)) dot(context, camera.x(x), camera.y(y));
}

function drawShapes(
  context: Context2D,
  camera: Camera,
  shapes: readonly FixedShape[],
  ink: Ink,
  time: number,
  showsPatches: boolean,
): void {
  context.save();
  for (const shape of shapes) {
    const reach = reachOf(shape) * camera.scale + MARK_REACH;
    if (isHidden(shape.color) || !camera.shows(camera.x(shape.cx), camera.y(shape.cy), reach)) {
      continue;
    }
    const isPatch = showsPatches && shape.table !== undefined && isClosed(shape);
    drawShape(context, camera, shape, ink, isPatch);
    if (isPatch) drawWeave(context, camera, shape);
    drawMarks(context, camera, shape, time);
  }
  context.restore();
}

function isWorthKeeping(shapes: readonly FixedShape[]): boolean {
  let pieces = 0;
  return shapes.some((shape) => {
    pieces += shape.kind === "fixedPolygon" ? shape.x.length : 1;
    return pieces > MAX_REPAINTED_PIECES;
  });
}

function pictureOfStill(
  context: Context2D,
  camera: Camera,
  scenery: Scenery,
  ink: Ink,
  showsPatches: boolean,
): OffscreenCanvas {
  let layer = layers.get(context);
  if (!layer) layers.set(context, (layer = { context: scratchContext() }));
  const { width, height } = context.canvas;
  const framing = JSON.stringify([width, height, camera, ink.faint, showsPatches]);
  if (layer.scenery !== scenery || layer.framing !== framing) {
    resize(layer.context.canvas, width, height);
    startPicture(layer.context, camera);
    drawShapes(layer.context, camera, scenery.still, ink, 0, showsPatches);
    Object.assign(layer, { scenery, framing });
  }
  return layer.context.canvas;
}

export function drawFixedShapes(context: Context2D, camera: Camera, world: World, ink: Ink): void {
  const scenery = sceneryOf(world);
  // With no table a patch does nothing, and is a sensor like any other.
  const showsPatches = scenery.hasPatches && world.settings.table !== undefined;
  if (isWorthKeeping(scenery.still))
    overlay(context, pictureOfStill(context, camera, scenery, ink, showsPatches));
  else drawShapes(context, camera, scenery.still, ink, 0, showsPatches);
  drawShapes(context, camera, scenery.moving, ink, world.time, showsPatches);
}

/** Hands each fixed shape, with its outline as the path, to the user's own painter. */
export function drawFixedShapesWith<Context extends Context2D>(
  context: Context,
  camera: Camera,
  world: World,
  drawFixed: (context: Context, shape: FixedShape) => void,
): void {
  for (const shape of sceneryOf(world).shapes) {
    traceShape(context, camera, shape);
    inWorld(context, camera, () => {
      drawFixed(context, shape);
    });
  }
}
