/** How the marbles look: their tails, their name tags, and their dots on the course's edge. */

import type { Circle } from "carom";
import type { Frame } from "carom/canvas";
import { clamp } from "../common/maths.ts";
import { fillDisc } from "../common/paint.ts";
import { R } from "./course.ts";
import type { Marble, Race } from "./race.ts";

type Context = CanvasRenderingContext2D;

const TAIL_SECONDS = 0.08;
/** In CSS pixels. A tag tries this many lines above its marble, and leaves room for the leader's. */
const TAG = { height: 17, widest: 96, padding: 5, lines: 6, headroom: 50 };
/** More would hide the race. */
const MOST_TAGS = 16;

/** Each marble's tag: its text, cut to fit, and the line that it last had. */
const tags = new WeakMap<Marble, { text: string; width: number; line: number }>();

export function drawMarble(context: Context, { r, vx, vy, angle, color }: Circle): void {
  context.scale(1, -1); // y is up, as it is for the velocity
  const reach = (0.8 * r) / (Math.hypot(vx, vy) || 1);
  Object.assign(context, { fillStyle: color, globalAlpha: 0.35 });
  context.beginPath();
  context.moveTo(-vy * reach, vx * reach);
  context.lineTo(-vx * TAIL_SECONDS, -vy * TAIL_SECONDS);
  context.lineTo(vy * reach, -vx * reach);
  context.fill();
  context.globalAlpha = 1;
  fillDisc(context, 0, 0, r, "#fff");
  fillDisc(context, 0, 0, r - 0.7, color!);
  fillDisc(context, 0.4 * r * Math.cos(angle), 0.4 * r * Math.sin(angle), 0.42 * r, "#0003");
  fillDisc(context, -0.3 * r, 0.35 * r, 0.26 * r, "#fffd");
}

/** The leaders choose first, and a tag with no free line is left out, so none covers another. */
export function drawTags(context: Context, frame: Frame, race: Race, places: Marble[]): void {
  const { pixel, visible, write } = frame;
  const height = TAG.height * pixel;
  const taken: { x: number; y: number; half: number; marble: Marble }[] = [];
  context.font = "700 11px system-ui, sans-serif";
  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineWidth: pixel });
  for (const marble of places) {
    if (marble.time !== undefined || taken.length === MOST_TAGS) continue;
    const { cx, cy } = race.world.get(marble.id);
    if (cy < visible.y1 || cy > visible.y2) continue;
    const tag = tagOf(context, marble);
    const half = (tag.width / 2 + TAG.padding) * pixel;
    const x = clamp(cx, visible.x1 + half, visible.x2 - half);
    const yOf = (line: number): number => cy + R + (line + 0.7) * height;
    const isFree = (line: number): boolean =>
      yOf(line) < visible.y2 - TAG.headroom * pixel &&
      taken.every(
        (t) => Math.abs(t.x - x) > t.half + half || Math.abs(t.y - yOf(line)) > 0.99 * height,
      );
    // It keeps its line until it can come right down, or it would flicker between them.
    const line = [0, tag.line, ...Array(TAG.lines).keys()].find(isFree);
    if (line === undefined) continue;
    tag.line = line;
    taken.push({ x, y: yOf(line), half, marble });
    context.strokeStyle = marble.color;
    context.beginPath();
    context.moveTo(cx, cy + R);
    context.lineTo(cx, yOf(line));
    context.stroke();
  }
  for (const { x, y, half, marble } of taken) {
    context.fillStyle = "#0b0722";
    context.beginPath();
    context.roundRect(x - half, y - height / 2 + pixel, 2 * half, height - 2 * pixel, height);
    context.strokeStyle = marble.color;
    context.fill();
    context.stroke();
    context.fillStyle = "#fff";
    write(tags.get(marble)!.text, x, y);
  }
}

/** The whole course, down the right edge, with the leader's dot on top of the others. */
export function drawProgress(
  context: Context,
  { visible }: Frame,
  race: Race,
  places: Marble[],
): void {
  for (const { id, color } of places.toReversed()) {
    const share = clamp(race.world.get(id).cy / race.course.line, 0, 1);
    const y = visible.y2 - 14 - share * (visible.y2 - visible.y1 - 28);
    fillDisc(context, visible.x2 - 3.5, y, 3, color);
  }
}

function tagOf(context: Context, marble: Marble): { text: string; width: number; line: number } {
  if (!tags.has(marble)) {
    const widthOf = (text: string): number => context.measureText(text).width;
    // A letter keeps its accents, and an emoji its parts.
    const letters = marble.name.match(/\P{M}(?:\p{M}|\p{Emoji_Modifier}|\u200d.)*/gu) ?? [];
    let text = marble.name;
    for (
      let count = Math.min(letters.length, 40);
      count > 0 && widthOf(text) > TAG.widest;
      count--
    ) {
      text = `${letters.slice(0, count).join("").trimEnd()}…`;
    }
    tags.set(marble, { text, width: widthOf(text), line: 0 });
  }
  return tags.get(marble)!;
}
