/** Where links run, and how they are painted. */

import type { CircleArrays, Link, Vector, World } from "carom";
import type { Camera } from "./camera.ts";
import type { Ink } from "./ink.ts";
import { distanceBetween } from "./outline.ts";
import { isHidden, paintOf } from "./paint.ts";
import { type Context2D, dot } from "./pen.ts";
import { pinOf } from "./pins.ts";
import { sceneryOf } from "./scenery.ts";

/** In CSS pixels. */
export const PIN_RADIUS = 3;
const COIL_WIDTH = 4;
const COIL_PITCH = 7;
const MIN_COILED_LENGTH = 24;
const MAX_BENDS = 24;
const ROPE_PIECES = 12;
/** Among more links than this, each is a hairline, which a canvas paints many times faster. */
const MAX_BOLD_LINKS = 400;
/** A canvas's cost for one path rises faster than its length. */
const LINKS_PER_PATH = 64;
/** The glow of a link that can break: its hue and its width when idle, and at its limit. */
const STRAIN_HUES = [130, 0];
const STRAIN_WIDTHS = [3, 7];

/** The place of a circle in `arrays()`, whose ids ascend. */
function indexOf({ count, id }: CircleArrays, wanted: number): number {
  let [low, high] = [0, count - 1];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (id[middle] < wanted) low = middle + 1;
    else high = middle;
  }
  return low;
}

function centreOf(circles: CircleArrays, id: number): Vector {
  const i = indexOf(circles, id);
  return { x: circles.cx[i], y: circles.cy[i] };
}

/** From `arrays()`, so that the ends are smoothed between ticks as their circles are. */
function endsOf(world: World, link: Link, circles: CircleArrays): [Vector, Vector] {
  return [centreOf(circles, link.a), pinOf(world, link) ?? centreOf(circles, link.b!)];
}

/** A parabola as long as the rope: for a small slack s over a span d, it is √(3ds / 8) deep. */
function sagging(from: Vector, to: Vector, length: number): Vector[] {
  const depth = Math.sqrt((3 / 16) * (length ** 2 - distanceBetween(from, to) ** 2));
  if (!(depth > 1 && length > 1 + distanceBetween(from, to))) return [from, to];
  return Array.from({ length: ROPE_PIECES + 1 }, (_, i) => {
    const share = i / ROPE_PIECES;
    const y = from.y + share * (to.y - from.y) + 4 * depth * share * (1 - share);
    return { x: from.x + share * (to.x - from.x), y };
  });
}

/** A zigzag whose bends go by the length at rest, so that they spread as it stretches. */
function coiled(from: Vector, to: Vector, length: number): Vector[] {
  const span = distanceBetween(from, to);
  if (Math.max(length, span) < MIN_COILED_LENGTH || span === 0) return [from, to];
  const bends = Math.min(MAX_BENDS, Math.max(6, Math.round(length / COIL_PITCH)));
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const coil = Array.from({ length: bends + 1 }, (_, i) => {
    const share = 0.1 + (0.8 * i) / bends;
    const aside = i % bends ? ((i % 2 ? 1 : -1) * COIL_WIDTH) / span : 0;
    return { x: from.x + share * dx - aside * dy, y: from.y + share * dy + aside * dx };
  });
  return [from, ...coil, to];
}

/** The line that a link is drawn as, in CSS pixels. */
export function routeOf(world: World, link: Link, circles: CircleArrays, camera: Camera): Vector[] {
  const ends = endsOf(world, link, circles);
  const [from, to] = [camera.toPixels(ends[0]), camera.toPixels(ends[1])];
  if (link.type === "rod") return [from, to];
  return (link.type === "rope" ? sagging : coiled)(from, to, link.length * camera.scale);
}

function addRoute(context: Context2D, route: readonly Vector[]): void {
  context.moveTo(route[0].x, route[0].y);
  for (let i = 1; i < route.length; i++) context.lineTo(route[i].x, route[i].y);
}

/** Beneath the links' own lines. It widens as it reddens, so that it needs no eye for colour. */
function drawStrains(
  context: Context2D,
  camera: Camera,
  world: World,
  circles: CircleArrays,
  hairline: number | false,
): void {
  for (const link of sceneryOf(world).breakable) {
    if (isHidden(link.color)) continue;
    const share = Math.min(1, Math.abs(world.tensionOf(link.id)) / link.maxTension!) || 0;
    const between = ([idle, limit]: number[]): number => idle + share * (limit - idle);
    context.beginPath();
    addRoute(context, routeOf(world, link, circles, camera));
    context.strokeStyle = `hsl(${Math.round(between(STRAIN_HUES))} 90% 50% / ${between([0.3, 1])})`;
    context.lineWidth = hairline ? between([hairline, 4]) : between(STRAIN_WIDTHS);
    context.stroke();
  }
}

export function drawLinks(context: Context2D, camera: Camera, world: World, ink: Ink): void {
  const { links } = sceneryOf(world);
  if (links.length === 0) return;
  const circles = world.arrays();
  const hairline = links.length > MAX_BOLD_LINKS && camera.width / context.canvas.width;
  const colorOf = ({ color }: Link): string => paintOf(color)?.css ?? ink.faint;
  context.save();
  drawStrains(context, camera, world, circles, hairline);
  for (let first = 0, i = 0; first < links.length; first = i) {
    const { color, type } = links[first];
    const last = Math.min(links.length, first + LINKS_PER_PATH);
    context.beginPath();
    for (; i < last && links[i].color === color && links[i].type === type; i++) {
      addRoute(context, routeOf(world, links[i], circles, camera));
    }
    context.strokeStyle = colorOf(links[first]);
    context.lineWidth = hairline || (type === "rod" ? 2 : 1);
    context.stroke();
  }
  for (const link of links) {
    const pin = pinOf(world, link);
    if (!pin) continue;
    context.fillStyle = colorOf(link);
    dot(context, camera.x(pin.x), camera.y(pin.y), PIN_RADIUS);
  }
  context.restore();
}
