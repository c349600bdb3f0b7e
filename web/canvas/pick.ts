/** Finds what a person means by pointing. */

import type { Item, Shape, Vector, World } from "carom";
import { viewWallData } from "../api/fields.ts";
import { ATTRACTOR_RADIUS } from "./attractors.ts";
import type { Camera } from "./camera.ts";
import { PIN_RADIUS, routeOf } from "./links.ts";
import type { ViewOptions } from "./options.ts";
import { distanceBetween, distanceToPath, Extent, pathOf } from "./outline.ts";
import { isHidden } from "./paint.ts";
import { pinOf } from "./pins.ts";
import { sceneryOf } from "./scenery.ts";

/** How far a pointer may miss, or wander in a tap, in CSS pixels. */
const MOUSE_SLACK = 4;
const FINGER_SLACK = 12;
/** As shares of the view: a larger shape is a container, to be taken by its outline alone... */
const MAX_SOLID_SPAN = 0.4;
/** ...and a polygon that spans this much both ways is the stage's walls, which stay put. */
const MIN_STAGE_SPAN = 0.95;

/** A drag obeys `canGrab`, and takes a link only by its pin. A tap does neither. */
export type Purpose = "drag" | "tap" | "query";

export function slackOf(event: object): number {
  return "pointerType" in event && event.pointerType === "touch" ? FINGER_SLACK : MOUSE_SLACK;
}

function isSeen(item: Item, options: ViewOptions): boolean {
  if (item.data === viewWallData) return false;
  if (!isHidden(item.color)) return true;
  if (item.kind === "circle") return Boolean(item.label || item.image || options.drawCircle);
  return "sensor" in item && Boolean(options.drawFixed);
}

/** In CSS pixels. It is `Infinity` for a shape that is not to be taken from there. */
function distanceToShape(shape: Shape, camera: Camera, at: Vector, slack: number): number {
  const distance =
    camera.scale *
    (shape.kind === "fixedPolygon"
      ? Math.max(0, distanceToPath(pathOf(shape), at) - shape.r)
      : Math.abs(distanceBetween({ x: shape.cx, y: shape.cy }, at) - shape.r));
  if (shape.kind === "circle") return distance;
  // Unturned, so that the answer does not come and go as it spins.
  const { x1, y1, x2, y2 } = new Extent([{ ...shape, angle: 0, spin: 0 }]);
  const shares = [(x2 - x1) / camera.width, (y2 - y1) / camera.height].map((s) => s * camera.scale);
  const isBox = shape.kind === "fixedPolygon" && shape.isClosed;
  if (isBox && Math.min(...shares) >= MIN_STAGE_SPAN) return Infinity;
  const isContainer = !shape.solid && Math.max(...shares) > MAX_SOLID_SPAN;
  return distance > slack && isContainer ? Infinity : distance;
}

/** What is near the point, best first: circles under it, then the rest by distance, then links. */
function* candidates(
  world: World,
  camera: Camera,
  at: Vector,
  slack: number,
  purpose: Purpose,
): Generator<number> {
  yield* world.queryPoint(at.x, at.y, { kind: "circle" }).reverse();

  let near: { id: number; distance: number }[] = [];
  const nearestFirst = (): number[] =>
    near.sort((a, b) => a.distance - b.distance || b.id - a.id).map(({ id }) => id);
  const offer = (id: number, distance: number, limit = slack): void => {
    if (distance <= limit) near.push({ id, distance });
  };
  for (const id of world.queryCircle(at.x, at.y, slack / camera.scale)) {
    offer(id, distanceToShape(world.get(id), camera, at, slack), Number.MAX_VALUE);
  }
  const { links, attractors } = sceneryOf(world);
  for (const { id, cx, cy } of attractors) {
    offer(id, distanceBetween({ x: cx, y: cy }, at) * camera.scale - ATTRACTOR_RADIUS);
  }
  for (const link of links) {
    const pin = pinOf(world, link);
    if (pin) offer(link.id, distanceBetween(pin, at) * camera.scale - PIN_RADIUS);
  }
  yield* nearestFirst();

  if (purpose === "drag" || links.length === 0) return;
  near = [];
  const [circles, pixel] = [world.arrays(), camera.toPixels(at)];
  for (const link of links)
    offer(link.id, distanceToPath(routeOf(world, link, circles, camera), pixel));
  yield* nearestFirst();
}

export interface Pointing {
  at: Vector;
  slack: number;
  purpose: Purpose;
}

export function pick(
  world: World,
  camera: Camera,
  options: ViewOptions,
  { at, slack, purpose }: Pointing,
): Item | null {
  if (!Number.isFinite(at.x + at.y)) return null;
  for (const id of candidates(world, camera, at, slack, purpose)) {
    const item: Item = world.get(id);
    if (!isSeen(item, options)) continue;
    if (options.interactive === "circles" && item.kind !== "circle") continue;
    if (purpose === "tap" || !options.canGrab || options.canGrab(item)) return item;
  }
  return null;
}
