/** The colours of what has none of its own, all made from one so that they suit the page. */

import { blend, channelsOf, contrastOf, isOpaque, type Paint, paintOf } from "./paint.ts";
import type { Context2D } from "./pen.ts";

export interface Ink extends Paint {
  /** For fixed shapes and names: halfway to the paper, which is white unless the ink is light. */
  faint: string;
  /** For the axes. */
  faintest: string;
  /** For velocities. */
  accent: string;
  /** What shows through a translucent colour. */
  paper: () => Paint;
}

const BLACK: Paint = { css: "#000000", rgba: 0xff << 24, luma: 0 };
const WHITE: Paint = { css: "#ffffff", rgba: ~0, luma: 255 };

/** Of luma. Colours that are closer than this are hard to tell apart. */
const MIN_CONTRAST = 64;
const MAX_DARK_LUMA = 128;

function isLost(ink: Paint, paper: Paint): boolean {
  return Math.abs(ink.luma - paper.luma) < MIN_CONTRAST;
}

/** The solid background that the canvas, or the element around it, has of its own. */
function paperOf(canvas: HTMLCanvasElement): Paint | undefined {
  const { parentNode } = canvas;
  for (const box of parentNode instanceof ShadowRoot ? [canvas, parentNode.host] : [canvas]) {
    const { backgroundColor, backgroundImage } = getComputedStyle(box);
    if (backgroundImage !== "none") break;
    const paint = paintOf(backgroundColor);
    if (paint && isOpaque(paint)) return paint;
  }
  return undefined;
}

/** The CSS `color`, unless it would be lost, as a dark page's is on a white canvas. */
function defaultInk(canvas: Context2D["canvas"]): Paint | null {
  if (!("style" in canvas)) return null;
  const [text, paper] = [paintOf(getComputedStyle(canvas).color), paperOf(canvas)];
  return text && paper && isLost(text, paper) ? paintOf(contrastOf(paper)) : text;
}

/** The backgrounds of an element and all around it. `guess` stands for what CSS does not tell. */
function backdropOf(node: Node | null, guess: Paint): Paint {
  if (node instanceof ShadowRoot) return backdropOf(node.host, guess);
  if (node?.nodeType !== Node.ELEMENT_NODE) return guess;
  const box = node as Element;
  const { backgroundColor, backgroundImage } = getComputedStyle(box);
  const paint = paintOf(backgroundColor);
  if (!paint || backgroundImage !== "none") return guess;
  if (isOpaque(paint)) return paint;
  return blend(paint, backdropOf(box.assignedSlot ?? box.parentNode, guess));
}

function paperBehind(canvas: Context2D["canvas"], ink: Paint, isChosen: boolean): Paint {
  const guess = ink.luma > MAX_DARK_LUMA ? BLACK : WHITE;
  const paper = "style" in canvas ? backdropOf(canvas, guess) : guess;
  // Nobody chooses an ink that cannot be seen, so something else lies between, such as a photograph.
  return isChosen && isLost(ink, paper) ? guess : paper;
}

export function inkOf(canvas: Context2D["canvas"], color?: string): Ink {
  const paint = paintOf(color) ?? defaultInk(canvas) ?? BLACK;
  const isLight = paint.luma > MAX_DARK_LUMA;
  let behind: Paint | undefined;
  const paper = (): Paint =>
    (behind ??= paperBehind(canvas, paint, isLight || color !== undefined));
  const [red, green, blue, alpha] = channelsOf(paint.rgba);
  const fade = (share: number): string => {
    const mix = (level: number): number =>
      Math.round(level + share * ((isLight ? 0 : 255) - level));
    return `rgb(${mix(red)} ${mix(green)} ${mix(blue)} / ${alpha / 255})`;
  };
  // A dark page is seldom quite black, so a light ink fades less.
  return isLight
    ? { ...paint, paper, faint: fade(0.35), faintest: fade(0.65), accent: "#7db4ff" }
    : { ...paint, paper, faint: fade(0.5), faintest: fade(211 / 255), accent: "blue" };
}
