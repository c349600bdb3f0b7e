/** Paints fixed circles and polygons, copying them out of the world only when they change. */

import type { World } from "carom";
import type { Camera } from "./camera.ts";
import type { FixedShape } from "./options.ts";
import { paintOf } from "./paint.ts";
import {
  type Context2D,
  dot,
  eachVertex,
  inWorld,
  overlay,
  resize,
  scratchContext,
  startPicture,
  traceShape,
} from "./pen.ts";

/** Fixed shapes are hollow to collisions, so a colour only tints the inside and hides nothing. */
const TINT = 0.2;
const SENSOR_TINT = 0.08;
const SENSOR_DASHES = [4, 4];
/** In pixels. A canvas cuts every dash of an outline, even those far out of view. */
const MAX_DASHED_LENGTH = 20_000;
/** With more rings and vertices than this, a kept picture is quicker than painting them again. */
const MAX_REPAINTED_PIECES = 300;

interface Copies {
  revision: number;
  shapes: FixedShape[];
  /** Indices in `shapes`. These move without a new revision. */
  moving: number[];
  still: FixedShape[];
  stillPieces: number;
}

interface Layer {
  context: OffscreenCanvasRenderingContext2D;
  copies?: Copies;
  framing?: string;
}

const copiesByWorld = new WeakMap<World, Copies>();
const layers = new WeakMap<Context2D, Layer>();

function copyAll(world: World): Copies {
  const shapes = [...world.fixedCircles(), ...world.fixedPolygons()].sort((a, b) => a.id - b.id);
  const copies: Copies = {
    revision: world.revision,
    shapes,
    moving: [],
    still: [],
    stillPieces: 0,
  };
  shapes.forEach((shape, i) => {
    if (shape.vx !== 0 || shape.vy !== 0) copies.moving.push(i);
    else {
      copies.still.push(shape);
      copies.stillPieces += shape.kind === "fixedPolygon" ? shape.x.length : 1;
    }
  });
  return copies;
}

function currentCopies(world: World): Copies {
  let copies = copiesByWorld.get(world);
  if (copies?.revision !== world.revision) copiesByWorld.set(world, (copies = copyAll(world)));
  else
    for (const i of copies.moving) copies.shapes[i] = world.get(copies.shapes[i].id) as FixedShape;
  return copies;
}

/** Every fixed shape as it is now, in the order added. */
export function fixedShapes(world: World): readonly FixedShape[] {
  return currentCopies(world).shapes;
}

function drawShape(context: Context2D, camera: Camera, shape: FixedShape): void {
  const paint = paintOf(shape.color);
  const length = traceShape(context, camera, shape);
  context.fillStyle = context.strokeStyle = paint?.css ?? "gray";
  if ((paint || shape.sensor) && (shape.kind === "fixedCircle" || shape.isClosed)) {
    context.globalAlpha = shape.sensor ? SENSOR_TINT : TINT;
    context.fill();
    context.globalAlpha = 1;
  }
  context.lineWidth = paint && !shape.sensor ? 2 : 1;
  context.setLineDash(shape.sensor && length < MAX_DASHED_LENGTH ? SENSOR_DASHES : []);
  context.stroke();
  // The dots belong to the tutorial's plain picture. A lone point would be invisible without one.
  if ((paint || shape.sensor) && length > 0) return;
  eachVertex(shape, (x, y) => {
    dot(context, camera.x(x), camera.y(y));
  });
}

function drawShapes(context: Context2D, camera: Camera, shapes: readonly FixedShape[]): void {
  context.save();
  for (const shape of shapes) drawShape(context, camera, shape);
  context.restore();
}

function pictureOfStill(context: Context2D, camera: Camera, copies: Copies): OffscreenCanvas {
  let layer = layers.get(context);
  if (!layer) layers.set(context, (layer = { context: scratchContext() }));
  const { width, height } = context.canvas;
  const framing = JSON.stringify([width, height, camera]);
  if (layer.copies !== copies || layer.framing !== framing) {
    resize(layer.context.canvas, width, height);
    startPicture(layer.context, camera);
    drawShapes(layer.context, camera, copies.still);
    Object.assign(layer, { copies, framing });
  }
  return layer.context.canvas;
}

export function drawFixedShapes(context: Context2D, camera: Camera, world: World): void {
  const copies = currentCopies(world);
  if (copies.stillPieces <= MAX_REPAINTED_PIECES) drawShapes(context, camera, copies.still);
  else overlay(context, pictureOfStill(context, camera, copies));
  const moving = copies.moving.map((i) => copies.shapes[i]);
  drawShapes(context, camera, moving);
}

/** Hands each fixed shape, with its outline as the path, to the user's own painter. */
export function drawFixedShapesWith<Context extends Context2D>(
  context: Context,
  camera: Camera,
  world: World,
  drawFixed: (context: Context, shape: FixedShape) => void,
): void {
  for (const shape of fixedShapes(world)) {
    traceShape(context, camera, shape);
    inWorld(context, camera, () => {
      drawFixed(context, shape);
    });
  }
}
