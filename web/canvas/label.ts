/** Fits text inside a circle, on as many lines as make it largest. */

import type { Context2D } from "./pen.ts";

/** Text is measured at this size, in pixels, and scaled. */
const MEASURED_SIZE = 100;
/** In font sizes. */
const LINE_HEIGHT = 1.1;
/** The share of the radius that the corners of a line may reach. */
const FILL = 0.88;
const MAX_LINES = 12;

interface Line {
  text: string;
  width: number;
}

/** Joins words into lines, each as near to `width` as it can be. */
function wrap(words: readonly Line[], width: number, space: number): Line[] {
  const lines: Line[] = [];
  for (const word of words) {
    const last = lines.at(-1);
    if (last && last.width + space + word.width / 2 <= width) {
      last.text += ` ${word.text}`;
      last.width += space + word.width;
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

/** A label with line breaks keeps them, and gets no others. */
function layOut(context: Context2D, label: string): Line[] {
  const measure = (text: string): Line => ({ text, width: context.measureText(text).width });
  if (label.includes("\n")) return label.split(/\r?\n/).map(measure);
  const words = label.split(/ +/).map(measure);
  const [whole, space] = [measure(label).width, measure(" ").width];
  const choices = Array.from({ length: Math.min(words.length, MAX_LINES) }, (_, i) =>
    wrap(words, whole / (i + 1), space),
  );
  return choices.reduce((best, lines) => (radiusOf(lines) < radiusOf(best) ? lines : best));
}

export interface LabelStyle {
  fontFamily: string;
  color: string;
  /** An edge round the letters, to set them off from a picture. */
  halo?: string | undefined;
}

/** Writes within `r` of the context's origin. It leaves the context changed. */
export function paintLabel(context: Context2D, label: string, r: number, style: LabelStyle): void {
  context.font = `600 ${MEASURED_SIZE}px ${style.fontFamily}`;
  const lines = layOut(context, label.trim());
  const scale = (FILL * r) / radiusOf(lines);
  context.scale(scale, scale);
  context.textAlign = "center";
  context.textBaseline = "alphabetic";
  context.fillStyle = style.color;
  context.strokeStyle = style.halo ?? "transparent";
  context.lineJoin = "round";
  context.lineWidth = 0.15 * MEASURED_SIZE;
  for (const [i, { text }] of lines.entries()) {
    // Capitals are about 0.7 of the size tall, so this centres them.
    const baseline = dropOf(i, lines) + 0.35 * MEASURED_SIZE;
    if (style.halo) context.strokeText(text, 0, baseline);
    context.fillText(text, 0, baseline);
  }
}
