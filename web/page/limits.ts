/**
 * What the page takes on. The engine takes far more, but the page steps and draws on the thread
 * that also answers the visitor, so it refuses a scene of which one frame could take seconds.
 */

import type { FixedPolygonFields, Scene, World } from "carom";
import type { Bounds } from "carom/canvas";
import { formatCount } from "./dom.ts";

export const MAX_FILE_BYTES = 48 * 2 ** 20;
/** The world's `maxCollisionsPerStep` is lowered to this, so that a step gives up in time. */
export const MAX_COLLISIONS_PER_STEP = 500_000;

const MAX_CIRCLES = 120_000;
/** Circles that pass through each other may all come to one place, where each tries every other. */
const MAX_LAYERED_CIRCLES = 3000;
const MAX_FIXED_PIECES = 30_000;
/** Each overlap is a contact to solve or a pair to ease apart, in every frame. */
const MAX_OVERLAPS = 1_000_000;
/** Drawing takes time in proportion to the outlines' length, here in widths of the canvas. */
const MAX_OUTLINES = 2000;
/** A solver follows each circle from cell to cell, and a cell is about as wide as a circle. */
const MAX_RADII_A_FRAME = 10_000_000;
/** The tutorial's solver tries every circle against everything, in every frame. */
const MAX_TUTORIAL_PAIRS = 20_000_000;

function checkAtMost(count: number, limit: number, what: string): void {
  if (count <= limit) return;
  throw new RangeError(
    `it has ${formatCount(count)} ${what}; the page takes ${formatCount(limit)}`,
  );
}

function countVertices(polygons: readonly FixedPolygonFields[]): number {
  return polygons.reduce((sum, { x }) => sum + x.length, 0);
}

function countFixedPieces(world: World): number {
  return world.fixedCircles().length + countVertices(world.fixedPolygons());
}

/** Before the engine spends memory on it. `parseScene` has given the lists their usual names. */
export function checkSize({ circles = [], fixedCircles = [], fixedPolygons = [] }: Scene): void {
  const pieces = fixedCircles.length + countVertices(fixedPolygons);
  checkAtMost(circles.length, MAX_CIRCLES, "circles");
  const sharedBits = circles.reduce((bits, { group = 1, mask = ~0 }) => bits & group & mask, ~0);
  if (!sharedBits) checkAtMost(circles.length, MAX_LAYERED_CIRCLES, "circles in separate layers");
  checkAtMost(pieces, MAX_FIXED_PIECES, "fixed circles and vertices");
}

export function checkSuitsTutorial(world: World): void {
  const { circles } = world.stats();
  const pairs = circles * (circles / 2 + 2 * countFixedPieces(world));
  checkAtMost(pairs, MAX_TUTORIAL_PAIRS, "pairs for the tutorial solver to try in each frame");
}

function checkOverlaps(world: World): void {
  let overlaps = 0;
  for (const { cx, cy, r } of world.circles()) {
    overlaps += world.queryCircle(cx, cy, r).length - 1;
    if (overlaps <= MAX_OVERLAPS) continue;
    throw new RangeError(`its shapes overlap in more than ${formatCount(MAX_OVERLAPS)} places`);
  }
}

function checkOutlines(world: World, bounds: Bounds): void {
  let length = 0;
  for (const { r } of world.fixedCircles()) length += 2 * Math.PI * r;
  for (const { x, y } of world.fixedPolygons()) {
    for (let i = 1; i < x.length; i++) length += Math.hypot(x[i] - x[i - 1], y[i] - y[i - 1]);
  }
  checkAtMost(length / (bounds.x2 - bounds.x1), MAX_OUTLINES, "canvas widths of outline to draw");
}

function checkTravel(world: World): void {
  const { r, vx, vy } = world.arrays();
  const { x, y } = world.settings.gravity;
  const gained = Math.hypot(x, y) / 60;
  const radii = r.reduce((sum, radius, i) => sum + (Math.hypot(vx[i], vy[i]) + gained) / radius, 0);
  checkAtMost(radii / 60, MAX_RADII_A_FRAME, "radii for its circles to travel in a frame");
}

/** Before its first frame. */
export function checkWorkload(world: World, bounds: Bounds): void {
  if (world.settings.solver === "tutorial") checkSuitsTutorial(world);
  checkOutlines(world, bounds);
  checkTravel(world);
  checkOverlaps(world);
}
