/** Zoom and pan. The view is the world's `bounds`, so it is saved with the scene. */

import type { Bounds, Circle, Vector } from "carom";
import { byId, onClick } from "../dom.ts";
import { boundsFor } from "../library.ts";
import { blank } from "../scenes/first-steps.ts";
import type { Sight } from "../stage.ts";
import type { Workbench } from "../workbench.ts";
import { Entry, showNumber } from "../entry.ts";
import { NumberError, readNumber } from "../read-number.ts";
import { minus, ORIGIN, plus, spanOf, tidy } from "../geometry.ts";

/** Of the view's side. */
const MIN_SPAN = 1e-6;
const MAX_SPAN = 1e9;
/** Doubles still tell the pixels apart this many sides from the origin. */
const MAX_REACH = 1e8;
const MAX_COORDINATE = 1e11;
const PRESS_FACTOR = Math.SQRT2;
const WHEEL_PIXELS_TO_DOUBLE = 300;
/** A trackpad's pinch comes as a wheel with Ctrl held, in smaller steps. */
const PINCH_GAIN = 4;
const MAX_WHEEL_PIXELS = 120;

function look(bench: Workbench, { x, y, span }: Sight): void {
  const reach = Math.min(MAX_COORDINATE, span * MAX_REACH);
  const [[x1, x2], [y1, y2]] = [x, y].map((value) => {
    const centre = Math.min(reach, Math.max(-reach, value));
    return [tidy(centre - span / 2), tidy(centre + span / 2)];
  });
  bench.look({ x1, y1, x2, y2 });
}

/** Moves the view by `scale` times `by`. */
export function pan(bench: Workbench, by: Vector, scale = 1): void {
  const { sight } = bench.stage;
  look(bench, { ...plus(sight, by, scale), span: clamped(sight.span) });
}

function clamped(span: number): number {
  return Math.min(MAX_SPAN, Math.max(MIN_SPAN, span));
}

/** Enlarges by `factor`. The point `about` stays where it is on the screen. */
export function zoom(bench: Workbench, factor: number, about: Vector = bench.stage.sight): void {
  const { sight } = bench.stage;
  const span = clamped(sight.span / factor);
  look(bench, { ...plus(about, minus(sight, about), span / sight.span), span });
}

function including({ x1, y1, x2, y2 }: Bounds, { cx, cy, r }: Circle): Bounds {
  const [left, right] = [Math.min(x1, cx - r), Math.max(x2, cx + r)];
  return { x1: left, y1: Math.min(y1, cy - r), x2: right, y2: Math.max(y2, cy + r) };
}

/** Circles that have strayed from the rest are left out, but at the start none has strayed. */
function fit(bench: Workbench): void {
  const { world } = bench.stage.run;
  const shapes = world.stats().circles + world.fixedCircles().length + world.fixedPolygons().length;
  if (shapes === 0) return look(bench, { ...ORIGIN, span: bench.stage.sight.span });
  const bounds = boundsFor(world, { tight: true });
  const box = bench.stage.time === 0 ? world.circles().reduce(including, bounds) : bounds;
  // Three digits make a width that is easy to read.
  const grain = 10 ** (Math.floor(Math.log10(spanOf(box))) - 2);
  const span = clamped(Math.ceil(tidy(spanOf(box) / grain)) * grain);
  look(bench, { x: (box.x1 + box.x2) / 2, y: (box.y1 + box.y2) / 2, span });
}

function setUpWheel(bench: Workbench): void {
  const { stage } = bench;
  const frame = byId("frame", HTMLElement);
  const onWheel = (event: WheelEvent): void => {
    // Until the canvas has been pressed, the wheel scrolls the page.
    if (!event.ctrlKey && !event.metaKey && !frame.contains(document.activeElement)) return;
    event.preventDefault();
    const gain = event.deltaMode ? MAX_WHEEL_PIXELS : event.ctrlKey ? PINCH_GAIN : 1;
    const pixels = Math.min(MAX_WHEEL_PIXELS, Math.max(-MAX_WHEEL_PIXELS, event.deltaY * gain));
    zoom(bench, 2 ** (-pixels / WHEEL_PIXELS_TO_DOUBLE), stage.run.view.toWorld(event));
  };
  frame.addEventListener("wheel", onWheel, { passive: false });
}

export function setUpZoom(bench: Workbench): void {
  const { stage } = bench;
  setUpWheel(bench);
  onClick("zoom-in", () => zoom(bench, PRESS_FACTOR));
  onClick("zoom-out", () => zoom(bench, 1 / PRESS_FACTOR));
  onClick("fit", () => fit(bench));
  onClick("enlarge", () => {
    const isLarge = document.body.classList.toggle("enlarged");
    byId("enlarge", HTMLElement).setAttribute("aria-pressed", String(isLarge));
  });
  const width = new Entry(byId("span-value", HTMLInputElement), {
    read: () => showNumber(tidy(stage.sight.span)),
    write(text) {
      const span = readNumber(text);
      if (span === undefined) return fit(bench);
      if (span !== clamped(span)) {
        throw new NumberError(`must be a number from 1e-6 to 1e9, got ${text.trim()}`);
      }
      look(bench, { ...stage.sight, span });
    },
  });
  stage.on("refresh", () => width.refresh(true));
  stage.on("start", () => width.revert());
  // The scale is the first thing to choose for a new scene.
  stage.on("scene", () => {
    if (stage.run.project.exhibit === blank) byId("more-settings", HTMLDetailsElement).open = true;
  });
}
