/** What the scenes are built from. */

import type { FixedPolygonFields } from "carom";

export const BLUE = "rgb(0, 150, 255)";
export const ORANGE = "rgb(255, 150, 0)";
export const GREEN = "#1fae6b";
export const RED = "#ee4f5f";
export const VIOLET = "#9a6cf0";
/** It shows on a light canvas and on a dark one. */
export const SLATE = "#6b7c96";
const PALETTE = [BLUE, "#7cc6ff", "#1d5fb8", BLUE, "#7cc6ff", ORANGE];

/** Half the width of the stage, which is the canvas at its full size. */
export const HALF = 200;

/** Unseen walls along the canvas's edge. */
export const walls: FixedPolygonFields = {
  x: [-HALF, HALF, HALF, -HALF],
  y: [-HALF, -HALF, HALF, HALF],
  isClosed: true,
  color: "transparent",
};

/** Park and Miller's generator, in (0, 1), so that a scene opens the same way every time. */
export function random(seed: number): () => number {
  let state = seed;
  return () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** An id that no shape has, where the visitor has deleted them all. */
export function firstId(shapes: readonly { id: number }[]): number {
  return shapes.at(0)?.id ?? 0;
}

export function anyColor(next: () => number): string {
  return PALETTE[Math.floor(next() * PALETTE.length)];
}

export function heading(next: () => number, speed: number): { vx: number; vy: number } {
  const angle = 2 * Math.PI * next();
  return { vx: speed * Math.cos(angle), vy: speed * Math.sin(angle) };
}

/** The centres of a grid's cells, row by row from the bottom. The grid is centred on the origin. */
export function grid(
  columns: number,
  rows: number,
  width = 2 * HALF,
  height = 2 * HALF,
): { cx: number; cy: number }[] {
  return Array.from({ length: columns * rows }, (_, i) => ({
    cx: (((i % columns) + 0.5) / columns - 0.5) * width,
    cy: ((Math.floor(i / columns) + 0.5) / rows - 0.5) * height,
  }));
}
