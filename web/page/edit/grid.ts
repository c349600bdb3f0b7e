/** The grid, and how a place on the screen is rounded to numbers that a person would choose. */

import type { Vector } from "carom";
import type { Frame } from "carom/canvas";
import { byId } from "../dom.ts";
import { blank } from "../scenes/first-steps.ts";
import { SLATE } from "../scenes/parts.ts";
import type { Stage } from "../stage.ts";
import { showNumber } from "../entry.ts";
import { DEGREE, roundUp, tidy } from "../geometry.ts";

/** At most this many steps cross the view. */
const STEPS = 50;
/** Every so many steps the line is darker, and has its number. */
const MAJOR = 5;

function isGridOn(): boolean {
  return byId("grid", HTMLInputElement).checked;
}

/** From one line of the grid to the next. An arrow key moves this far. */
export function gridStep(stage: Stage): number {
  return roundUp(stage.sight.span / STEPS);
}

/** Rounds to the grid if that is on, and otherwise to about a pixel. */
export class Snap {
  readonly step: number;
  readonly #angleStep: number;

  constructor(stage: Stage, toGrid = isGridOn()) {
    this.step = toGrid ? gridStep(stage) : 10 ** Math.floor(Math.log10(stage.pixel * 2));
    this.#angleStep = (toGrid ? 5 : 1) * DEGREE;
  }

  point({ x, y }: Vector): Vector {
    return { x: this.#round(x), y: this.#round(y) };
  }

  /** Never 0. */
  length(value: number): number {
    return Math.max(this.step, this.#round(value));
  }

  angle(value: number): number {
    return Math.round(value / this.#angleStep) * this.#angleStep;
  }

  #round(value: number): number {
    return tidy(Math.round(value / this.step) * this.step);
  }
}

function paintGrid(context: CanvasRenderingContext2D, frame: Frame, step: number): void {
  const { visible, pixel, write } = frame;
  const { x1, y1, x2, y2 } = visible;
  context.strokeStyle = context.fillStyle = SLATE;
  context.font = "10px system-ui, sans-serif";
  for (const isUpright of [true, false]) {
    const [from, to] = isUpright ? [x1, x2] : [y1, y2];
    const first = Math.ceil(from / step);
    for (let i = 0; i <= STEPS; i++) {
      const [line, at] = [first + i, (first + i) * step];
      const isMajor = line % MAJOR === 0;
      context.globalAlpha = line === 0 ? 0.5 : isMajor ? 0.24 : 0.09;
      context.beginPath();
      context.moveTo(isUpright ? at : x1, isUpright ? y1 : at);
      context.lineTo(isUpright ? at : x2, isUpright ? y2 : at);
      context.stroke();
      if (!isMajor || Math.min(at - from, to - at) < 20 * pixel) continue;
      context.globalAlpha = 1;
      context.textAlign = isUpright ? "center" : "left";
      if (isUpright) write(showNumber(tidy(at)), at, y1 + 4 * pixel);
      else write(showNumber(tidy(at)), x1 + 3 * pixel, at - 3 * pixel);
    }
  }
}

export function setUpGrid(stage: Stage): void {
  stage.on("scene", () => {
    byId("grid", HTMLInputElement).checked = stage.run.project.exhibit.slug === blank.slug;
  });
  stage.underlays.push((context, frame) => {
    if (isGridOn()) paintGrid(context, frame, gridStep(stage));
  });
}
