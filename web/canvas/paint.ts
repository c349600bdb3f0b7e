/** Turns the text of a shape's `color` into something safe and quick to paint with. */

import { scratchContext } from "./pen.ts";

export interface Paint {
  /** The colour as the browser spells it. */
  css: string;
  /** The four bytes of an `ImageData` pixel, red lowest. */
  rgba: number;
  /** How light it looks, 0 to 255. */
  luma: number;
}

/** Colours that change every frame must not fill the memory. */
const MAX_REMEMBERED = 2 ** 17;

const remembered = new Map<string, Paint | null>();
let probe: OffscreenCanvasRenderingContext2D | undefined;

function parse(color: string): Paint | null {
  probe ??= scratchContext({ willReadFrequently: true });
  // A context ignores what is not a colour, and so keeps the gradient.
  probe.fillStyle = probe.createLinearGradient(0, 0, 0, 0);
  probe.fillStyle = color;
  const css: unknown = probe.fillStyle;
  if (typeof css !== "string") return null;
  probe.clearRect(0, 0, 1, 1);
  probe.fillRect(0, 0, 1, 1);
  return paintFrom(css, probe.getImageData(0, 0, 1, 1).data);
}

function paintFrom(css: string, [red, green, blue, alpha]: Iterable<number>): Paint {
  return {
    css,
    rgba: red | (green << 8) | (blue << 16) | (alpha << 24),
    luma: 0.3 * red + 0.59 * green + 0.11 * blue,
  };
}

/** `null` for no colour, and for text that is not one: such a shape is drawn plain. */
export function paintOf(color: string | undefined): Paint | null {
  if (color === undefined) return null;
  let paint = remembered.get(color);
  if (paint === undefined) {
    if (remembered.size >= MAX_REMEMBERED) remembered.clear();
    remembered.set(color, (paint = parse(color)));
  }
  return paint;
}

/** Red, green, blue and alpha. */
export function channelsOf(rgba: number): number[] {
  return [0, 8, 16, 24].map((shift) => (rgba >>> shift) & 255);
}

export function isHidden(color: string | undefined): boolean {
  return paintOf(color)?.rgba === 0;
}

export function isOpaque({ rgba }: Paint): boolean {
  return rgba >>> 24 === 255;
}

/** How `paint` looks on an opaque `paper`. */
export function blend(paint: Paint, paper: Paint): Paint {
  const [over, under] = [channelsOf(paint.rgba), channelsOf(paper.rgba)];
  const mixed = [0, 1, 2].map((i) => Math.round(under[i] + ((over[i] - under[i]) * over[3]) / 255));
  return paintFrom(`rgb(${mixed.join(" ")})`, [...mixed, 255]);
}

/** Black or white, whichever has the higher contrast ratio on it, as WCAG defines that. */
export function mostLegibleOn({ rgba }: Paint): string {
  const [red, green, blue] = channelsOf(rgba)
    .map((level) => level / 255)
    .map((level) => (level <= 0.04045 ? level / 12.92 : ((level + 0.055) / 1.055) ** 2.4));
  const lightness = 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  return 1.05 / lightness > lightness / 0.05 ? "white" : "black";
}

/** What shows up on it. */
export function contrastOf({ luma }: Paint, lightestDark = 150): string {
  return luma < lightestDark ? "white" : "black";
}
