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
  const [red, green, blue, alpha] = probe.getImageData(0, 0, 1, 1).data;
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

/** What shows up on it. */
export function contrastOf({ luma }: Paint, lightestDark = 150): string {
  return luma < lightestDark ? "white" : "black";
}
