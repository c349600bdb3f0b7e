/** The tutorial's axes and its debug view, and the ids that `get` takes. */

import type { Vector, World } from "carom";
import type { Camera } from "./camera.ts";
import type { Ink } from "./ink.ts";
import { routeOf } from "./links.ts";
import type { FixedShape } from "./options.ts";
import { arcOf, isArc, pathOf, pointOnRim, TURN, verticesOf } from "./outline.ts";
import { contrastOf } from "./paint.ts";
import { type Context2D, dot, line } from "./pen.ts";
import { sceneryOf } from "./scenery.ts";

/** Of each kind. Text is slow to paint, and more labels than this cannot be read anyway. */
const MAX_LABELS = 200;
/** In pixels: how far a label may reach from what it labels. */
const LABEL_REACH = 60;

export function drawAxes(context: Context2D, camera: Camera, ink: Ink): void {
  const { width, height } = camera;
  context.strokeStyle = ink.faintest;
  line(context, 0, camera.y(0), width, camera.y(0));
  line(context, camera.x(0), 0, camera.x(0), height);
  context.strokeStyle = ink.css;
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

function markCentre(context: Context2D, name: string, x: number, y: number, ink: Ink): void {
  context.fillStyle = ink.css;
  dot(context, x, y);
  context.fillStyle = ink.faint;
  context.fillText(name, x, y);
}

function labelFixedShapes(context: Context2D, camera: Camera, world: World, ink: Ink): void {
  const [takesVertex, takesRing] = [labelQuota(camera), labelQuota(camera)];
  let rings = 0;
  for (const shape of sceneryOf(world).shapes) {
    context.fillStyle = ink.css;
    for (const vertex of verticesOf(shape)) {
      const { x, y } = camera.toPixels(vertex);
      if (takesVertex(x, y)) context.fillText(pair(vertex.x, vertex.y), x, y);
    }
    if (shape.kind !== "fixedCircle") continue;
    const [x, y] = [camera.x(shape.cx), camera.y(shape.cy)];
    if (takesRing(x, y)) markCentre(context, `FC${rings}`, x, y, ink);
    rings++;
  }
}

function labelCircles(context: Context2D, camera: Camera, world: World, ink: Ink): void {
  const { count, cx, cy, vx, vy } = world.arrays();
  const takes = labelQuota(camera);
  for (let i = 0; i < count; i++) {
    const [x, y] = [camera.x(cx[i]), camera.y(cy[i])];
    if (!takes(x, y)) continue;
    markCentre(context, `C${i}`, x, y, ink);
    context.fillStyle = ink.css;
    context.fillText(pair(cx[i], cy[i]), x, y + 16);

    const [tipX, tipY] = [camera.x(cx[i] + vx[i]), camera.y(cy[i] + vy[i])];
    context.fillStyle = context.strokeStyle = ink.accent;
    line(context, x, y, tipX, tipY);
    dot(context, tipX, tipY);
    context.fillText(pair(vx[i], vy[i]), tipX, tipY - 4);
  }
}

function startText(context: Context2D, font: string): void {
  context.save();
  context.font = font;
  // A right-to-left page would put each minus after its number.
  context.direction = "ltr";
  context.textAlign = "center";
  context.textBaseline = "alphabetic";
}

export function drawDebug(context: Context2D, camera: Camera, world: World, ink: Ink): void {
  startText(context, "12px sans-serif");
  labelFixedShapes(context, camera, world, ink);
  labelCircles(context, camera, world, ink);
  context.restore();
}

function midpoint(a: Vector, b: Vector): Vector {
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
}

/** On its outline, since shapes often share a centre, and clear of its vertices' labels. */
function tagPlaceOf(shape: FixedShape): Vector {
  if (shape.kind === "fixedPolygon") {
    const [first, second = first] = pathOf(shape);
    return midpoint(first, second);
  }
  const { start, sweep } = arcOf(shape);
  return pointOnRim(shape, isArc(shape) ? start + sweep / 2 : TURN / 8);
}

/** A tag such as "id 3" on each thing, in the ink's reverse so that it is read on any colour. */
export function drawIds(context: Context2D, camera: Camera, world: World, ink: Ink): void {
  const tagger = (rise: number): ((id: number, at: Vector) => void) => {
    const takes = labelQuota(camera);
    return (id, at) => {
      const [x, y, text] = [camera.x(at.x), camera.y(at.y) - rise, `id ${id}`];
      if (!takes(x, y)) return;
      const width = context.measureText(text).width + 6;
      context.fillStyle = ink.css;
      context.fillRect(x - width / 2, y - 6.5, width, 13);
      context.fillStyle = contrastOf(ink);
      context.fillText(text, x, y + 3.5);
    };
  };
  const { shapes, links, attractors } = sceneryOf(world);
  const circles = world.arrays();
  const [tagShape, tagLink, tagAttractor, tagCircle] = [0, 0, 20, 19].map(tagger);
  startText(context, "10px sans-serif");
  for (const link of links) {
    const route = routeOf(world, link, circles, camera);
    const { x, y } = midpoint(route[(route.length - 1) >> 1], route[route.length >> 1]);
    tagLink(link.id, camera.toWorld(x, y));
  }
  for (const shape of shapes) tagShape(shape.id, tagPlaceOf(shape));
  for (const { id, cx, cy } of attractors) tagAttractor(id, { x: cx, y: cy });
  circles.id.forEach((id, i) => tagCircle(id, { x: circles.cx[i], y: circles.cy[i] }));
  context.restore();
}
