/** The outline of an element's box, with its rounded corners. */

import type { Pose, Vector } from "carom";
import type { Size } from "../canvas/camera.ts";
import { type Arena, LAYOUT_NOISE, sizeOf, spanned } from "./arena.ts";

export interface Outline extends Pose {
  x: number[];
  y: number[];
}

/** How far a corner's edges may lie from its curve, in CSS pixels. */
const MAX_SAG = 0.1;
const QUARTER = Math.PI / 2;
/** Anticlockwise, each with the side of the centre that it is on. */
const CORNERS = [
  ["top-right", 1, 1],
  ["top-left", -1, 1],
  ["bottom-left", -1, -1],
  ["bottom-right", 1, -1],
] as const;

/** A computed length: pixels, a percentage of `whole`, or a `calc` that sums the two. */
function pixelsOf(length: string, whole: number): number {
  const terms = length.replaceAll(" ", "").matchAll(/(-?[\d.]+(?:e[+-]?\d+)?)(px|%)/g);
  let sum = 0;
  for (const [, amount, unit] of terms) sum += Number(amount) * (unit === "%" ? whole / 100 : 1);
  return Math.max(0, sum);
}

/** Radii that would overlap are all scaled down alike, as CSS does. */
function radiiOf(style: CSSStyleDeclaration, { width, height }: Size): Vector[] {
  const radii = CORNERS.map(([name]) => {
    const value = style.getPropertyValue(`border-${name}-radius`);
    const [across = "", up = across] = value.match(/calc\(.*?\)|\S+/g) ?? [];
    return { x: pixelsOf(across, width), y: pixelsOf(up, height) };
  });
  const [a, b, c, d] = radii;
  const across = width / Math.max(a.x + b.x, c.x + d.x);
  const share = Math.min(1, across, height / Math.max(b.y + c.y, d.y + a.y));
  return radii.map(({ x, y }) => (x && y ? { x: share * x, y: share * y } : { x: 0, y: 0 }));
}

function pointsOf({ width, height }: Size, radii: Vector[]): Vector[] {
  const points = CORNERS.flatMap(([, right, up], corner) => {
    const { x, y } = radii[corner];
    const edges = Math.ceil(QUARTER * Math.sqrt(Math.max(x, y) / (8 * MAX_SAG)));
    return Array.from({ length: edges + 1 }, (_, i) => {
      const angle = QUARTER * (corner + i / (edges || 1));
      return {
        x: right * (width / 2 - x) + x * Math.cos(angle),
        y: up * (height / 2 - y) + y * Math.sin(angle),
      };
    });
  });
  return points.filter(({ x, y }, i) => {
    const next = points[(i + 1) % points.length];
    return Math.hypot(next.x - x, next.y - y) > LAYOUT_NOISE;
  });
}

/** It is `null` for an element that takes no room. */
export function outlineOf(element: Element, arena: Arena): Outline | null {
  const box = arena.boxOf(element);
  if (!(box.width >= 1 && box.height >= 1)) return null;
  const style = getComputedStyle(element);
  const own = sizeOf(element);
  // A run of text has no size in its style, and cannot be turned.
  const hasSize = style.width !== "auto" && own.width > 0 && own.height > 0;
  const [size, angle] = hasSize ? [own, arena.angleOf(element)] : [box, 0];
  const upright = spanned(size, angle);
  const [across, up] = [box.width / upright.width, box.height / upright.height];
  const points = pointsOf(size, radiiOf(style, size));
  return {
    cx: box.x,
    cy: box.y,
    angle,
    x: points.map(({ x }) => across * x),
    y: points.map(({ y }) => up * y),
  };
}
