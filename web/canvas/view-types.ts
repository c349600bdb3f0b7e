import type { Vector } from "carom";
import type { ViewOptions } from "./options.ts";
import type { ClientPoint } from "./placement.ts";

/** CSS pixels from the window's corner, as `x` and `y` and under an event's names for them. */
export interface PagePoint extends Vector, ClientPoint {}

export interface ViewStats {
  /** What the last step cost, with its listeners. */
  stepMilliseconds: number;
  /** The share of `speed` that the view achieves: under 1 while steps overrun their budget. */
  pace: number;
}

/** A world running on a page. */
export interface View<Options = ViewOptions> {
  /** Assign to a field at any time: `view.options.debug = true`. */
  readonly options: Options;
  readonly paused: boolean;
  /** Where the pointer is in the world, or `null` while it is off the view. */
  readonly pointer: Vector | null;
  /** Stops stepping. The view still shows edits, and shapes can still be dragged. */
  pause(): void;
  play(): void;
  /** Pauses, and advances the world by one frame of 1/60 s, with `beforeStep`. */
  step(): void;
  /** Shows the world again in the next frame, as when what your own drawing shows has changed. */
  redraw(): void;
  /** Where a pointer or mouse event is in the world. */
  toWorld(event: ClientPoint): Vector;
  /** Where a point of the world is in the window. It undoes `toWorld`. */
  toPage(point: Vector): PagePoint;
  /** The id of the shape that a press there would take, or else of a link there, or `null`. */
  shapeAt(event: ClientPoint): number | null;
  stats(): ViewStats;
  /** Stops for good and puts the page back. The world is left to its owner, less what the view added. */
  destroy(): void;
}
