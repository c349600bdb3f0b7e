/** The colours of what has none of its own, all made from one so that they suit the page. */

import { channelsOf, type Paint, paintOf } from "./paint.ts";
import type { Context2D } from "./pen.ts";

export interface Ink extends Paint {
  /** For fixed shapes and names: halfway to the paper, which is white unless the ink is light. */
  faint: string;
  /** For the axes. */
  faintest: string;
  /** For velocities. */
  accent: string;
}

const BLACK: Paint = { css: "#000000", rgba: 0xff << 24, luma: 0 };

/** `color`, or else the canvas's CSS `color`, or else black. */
export function inkOf(canvas: Context2D["canvas"], color?: string): Ink {
  const paint = paintOf(color ?? styleOf(canvas)?.color) ?? BLACK;
  const isLight = paint.luma > 128;
  const [red, green, blue, alpha] = channelsOf(paint.rgba);
  const fade = (share: number): string => {
    const mix = (level: number): number =>
      Math.round(level + share * ((isLight ? 0 : 255) - level));
    return `rgb(${mix(red)} ${mix(green)} ${mix(blue)} / ${alpha / 255})`;
  };
  // A dark page is seldom quite black, so a light ink fades less.
  return isLight
    ? { ...paint, faint: fade(0.35), faintest: fade(0.65), accent: "#7db4ff" }
    : { ...paint, faint: fade(0.5), faintest: fade(211 / 255), accent: "blue" };
}

/** An `OffscreenCanvas` has none. */
export function styleOf(canvas: Context2D["canvas"]): CSSStyleDeclaration | undefined {
  return "style" in canvas ? getComputedStyle(canvas) : undefined;
}
