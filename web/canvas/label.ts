/** Fits text inside a circle, on as many lines as make it largest. */

import type { Context2D } from "./pen.ts";
import { wordsOf } from "./words.ts";

/** Text is measured at this size, in pixels, and scaled. */
const MEASURED_SIZE = 100;
/** In font sizes. */
const LINE_HEIGHT = 1.1;
/** The share of the radius that the corners of a line may reach. */
const FILL = 0.88;
const MAX_LINES = 12;
/** Lines end where there is no space only if that makes the text this much larger. */
const MIN_GAIN_UNSPACED = 1.15;

interface Line {
  text: string;
  width: number;
}

interface Word extends Line {
  /** The width of the space after it, or 0 if it has none. */
  gap: number;
}

/** Joins words into lines, each as near to `width` as it can be. */
function wrap(words: readonly Word[], width: number): Word[] {
  const lines: Word[] = [];
  for (const word of words) {
    const last = lines.at(-1);
    if (last && last.width + last.gap + word.width / 2 <= width) {
      last.text += last.gap ? ` ${word.text}` : word.text;
      last.width += last.gap + word.width;
      last.gap = word.gap;
    } else lines.push({ ...word });
  }
  return lines;
}

/** How far the middle of line `i` is below the centre. */
function dropOf(i: number, lines: readonly Line[]): number {
  return (i - (lines.length - 1) / 2) * LINE_HEIGHT * MEASURED_SIZE;
}

function radiusOf(lines: readonly Line[]): number {
  const corners = lines.map(({ width }, i) =>
    Math.hypot(width / 2, Math.abs(dropOf(i, lines)) + 0.6 * MEASURED_SIZE),
  );
  return corners.reduce((a, b) => Math.max(a, b));
}

function costOf(lines: readonly Word[]): number {
  const endsAtSpaces = lines.slice(0, -1).every(({ gap }) => gap > 0);
  return radiusOf(lines) * (endsAtSpaces ? 1 : MIN_GAIN_UNSPACED);
}

/** A label with line breaks keeps them, and gets no others. */
function layOut(context: Context2D, label: string): Line[] {
  const measure = (text: string): Line => ({ text, width: context.measureText(text).width });
  if (label.includes("\n")) return label.split(/\r?\n/).map(measure);
  const [whole, space] = [measure(label).width, measure(" ").width];
  const words = wordsOf(label).map((word) => ({
    ...measure(word.replace(/ +$/, "")),
    gap: word.endsWith(" ") ? space : 0,
  }));
  const choices = Array.from({ length: Math.min(words.length, MAX_LINES) }, (_, i) =>
    wrap(words, whole / (i + 1)),
  );
  return choices.reduce((best, lines) => (costOf(lines) < costOf(best) ? lines : best));
}

/** Text that is laid out for a circle of radius 1. */
export class Label {
  /** Of a box that holds it, accents and halo too. */
  readonly halfWidth: number;
  readonly halfHeight: number;
  readonly #font: string;
  readonly #lines: Line[];
  readonly #scale: number;

  constructor(context: Context2D, text: string, fontFamily: string) {
    context.font = this.#font = `600 ${MEASURED_SIZE}px ${fontFamily}`;
    const lines = (this.#lines = layOut(context, text.trim()));
    this.#scale = FILL / radiusOf(lines);
    const widest = lines.reduce((most, { width }) => Math.max(most, width), 0);
    this.halfWidth = Math.min(1, this.#scale * (widest / 2 + 0.15 * MEASURED_SIZE));
    this.halfHeight = Math.min(1, this.#scale * (0.75 * MEASURED_SIZE - dropOf(0, lines)));
  }

  /** Writes within `r` of the context's origin. `halo` is an edge round the letters. */
  paint(context: Context2D, r: number, color: string, halo?: string): void {
    context.scale(r * this.#scale, r * this.#scale);
    context.font = this.#font;
    context.textAlign = "center";
    context.textBaseline = "alphabetic";
    context.fillStyle = color;
    context.strokeStyle = halo ?? color;
    context.lineJoin = "round";
    context.lineWidth = 0.15 * MEASURED_SIZE;
    for (const [i, { text }] of this.#lines.entries()) {
      // Capitals are about 0.7 of the size tall, so this centres them.
      const baseline = dropOf(i, this.#lines) + 0.35 * MEASURED_SIZE;
      if (halo) context.strokeText(text, 0, baseline);
      context.fillText(text, 0, baseline);
    }
  }
}
