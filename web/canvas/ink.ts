/** The colours of what has none of its own, all made from one so that they suit the page. */

import { channelsOf, contrastOf, type Paint, paintOf } from "./paint.ts";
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

/** Of luma. Colours that are closer than this are hard to tell apart. */
const MIN_CONTRAST = 64;

/** The solid background that the canvas, or the element around it, has of its own. */
function paperOf(canvas: HTMLCanvasElement): Paint | undefined {
  const { parentNode } = canvas;
  for (const box of parentNode instanceof ShadowRoot ? [canvas, parentNode.host] : [canvas]) {
    const { backgroundColor, backgroundImage } = getComputedStyle(box);
    if (backgroundImage !== "none") break;
    const paint = paintOf(backgroundColor);
    if (paint && channelsOf(paint.rgba)[3] === 255) return paint;
  }
  return undefined;
}

/** The CSS `color`, unless it would be lost, as a dark page's is on a white canvas. */
function defaultInk(canvas: Context2D["canvas"]): Paint | null {
  if (!("style" in canvas)) return null;
  const [text, paper] = [paintOf(getComputedStyle(canvas).color), paperOf(canvas)];
  const isLost = text && paper && Math.abs(text.luma - paper.luma) < MIN_CONTRAST;
  return isLost ? paintOf(contrastOf(paper)) : text;
}

export function inkOf(canvas: Context2D["canvas"], color?: string): Ink {
  const paint = paintOf(color) ?? defaultInk(canvas) ?? BLACK;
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
