/** The font of labels, and when it changes under its name. */

import type { Context2D } from "./pen.ts";

let loaded: FontFace[] = [];
let revision = 0;

/** The canvas's CSS `font-family`. One that has no CSS, as in a worker, goes by its context's. */
function familyOf({ canvas, font }: Context2D): string {
  return ("style" in canvas && getComputedStyle(canvas).fontFamily) || font.replace(/.*?\dpx /, "");
}

/** A number that changes whenever a web font has come or gone, in a page or in a worker. */
function fontRevision(): number {
  const { fonts } = typeof document === "undefined" ? (self as unknown as Document) : document;
  const now: FontFace[] = [];
  // No event tells of a font that was loaded first and added afterwards.
  fonts.forEach((face) => face.status === "loaded" && now.push(face));
  if (now.length !== loaded.length || now.some((face, i) => face !== loaded[i])) revision++;
  loaded = now;
  return revision;
}

/**
 * A list of families that is spelt anew whenever a font comes or goes. So sprites are painted again,
 * and Chromium, which in a worker remembers what a list once stood for, looks it up again.
 */
export function fontFamilyOf(context: Context2D): string {
  return `${familyOf(context)}, "revision ${fontRevision()}"`;
}
