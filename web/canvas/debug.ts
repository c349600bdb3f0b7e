/** The tutorial's axes and its debug view. */

import type { World } from "carom";
import type { Camera } from "./camera.ts";
import { fixedShapes } from "./fixed-shapes.ts";
import { type Context2D, dot, eachVertex, line } from "./pen.ts";

/** Of each kind. Text is slow to paint, and more labels than this cannot be read anyway. */
const MAX_LABELS = 200;
/** In pixels: how far a label may reach from what it labels. */
const LABEL_REACH = 60;

export function drawAxes(context: Context2D, camera: Camera): void {
  const { width, height } = camera;
  context.strokeStyle = "lightgray";
  line(context, 0, camera.y(0), width, camera.y(0));
  line(context, camera.x(0), 0, camera.x(0), height);
  context.strokeStyle = "black";
  context.strokeRect(0.5, 0.5, width - 1, height - 1);
}

function pair(x: number, y: number): string {
  return `${x.toFixed(1)},${y.toFixed(1)}`;
}

/** Gives a test of whether to label what is at a pixel: the first few in view pass. */
function labelQuota(camera: Camera): (x: number, y: number) => boolean {
  let left = MAX_LABELS;
  return (x, y) => camera.shows(x, y, LABEL_REACH) && left-- > 0;
}

function markCentre(context: Context2D, name: string, x: number, y: number): void {
  context.fillStyle = "black";
  dot(context, x, y);
  context.fillStyle = "gray";
  context.fillText(name, x, y);
}

function labelFixedShapes(context: Context2D, camera: Camera, world: World): void {
  const [takesVertex, takesRing] = [labelQuota(camera), labelQuota(camera)];
  let rings = 0;
  for (const shape of fixedShapes(world)) {
    context.fillStyle = "black";
    eachVertex(shape, (worldX, worldY) => {
      const [x, y] = [camera.x(worldX), camera.y(worldY)];
      if (takesVertex(x, y)) context.fillText(pair(worldX, worldY), x, y);
    });
    if (shape.kind !== "fixedCircle") continue;
    const [x, y] = [camera.x(shape.cx), camera.y(shape.cy)];
    if (takesRing(x, y)) markCentre(context, `FC${rings}`, x, y);
    rings++;
  }
}

function labelCircles(context: Context2D, camera: Camera, world: World): void {
  const { count, cx, cy, vx, vy } = world.arrays();
  const takes = labelQuota(camera);
  for (let i = 0; i < count; i++) {
    const [x, y] = [camera.x(cx[i]), camera.y(cy[i])];
    if (!takes(x, y)) continue;
    markCentre(context, `C${i}`, x, y);
    context.fillStyle = "black";
    context.fillText(pair(cx[i], cy[i]), x, y + 16);

    const [tipX, tipY] = [camera.x(cx[i] + vx[i]), camera.y(cy[i] + vy[i])];
    context.fillStyle = context.strokeStyle = "blue";
    line(context, x, y, tipX, tipY);
    dot(context, tipX, tipY);
    context.fillText(pair(vx[i], vy[i]), tipX, tipY - 4);
  }
}

export function drawDebug(context: Context2D, camera: Camera, world: World): void {
  context.save();
  context.font = "12px sans-serif";
  context.textAlign = "center";
  context.textBaseline = "alphabetic";
  labelFixedShapes(context, camera, world);
  labelCircles(context, camera, world);
  context.restore();
}
