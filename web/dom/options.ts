/** The options of `mountElements`, and their checks. */

import { type Rules, viewRules, type ViewOptions } from "../canvas/options.ts";

type Shared =
  "walls" | "interactive" | "canGrab" | "speed" | "beforeStep" | "onGrab" | "onRelease" | "onError";

export interface ElementsOptions extends Pick<ViewOptions, Shared> {
  /** A selector. Each match in the container becomes a circle of its own size. */
  balls?: string | undefined;
  /** A selector. Each match is a solid shape with its box and rounded corners. */
  obstacles?: string | undefined;
  /** The balls do not turn on screen. */
  upright?: boolean | undefined;
}

export function isSelector(value: unknown): boolean {
  if (typeof value !== "string") return false;
  try {
    document.createDocumentFragment().querySelector(value);
    return true;
  } catch {
    return false;
  }
}

const selector = ["a CSS selector", isSelector] as const;

const { walls, interactive, canGrab, speed, beforeStep, onGrab, onRelease, onError } = viewRules;

export const elementsRules: Rules = {
  balls: selector,
  obstacles: selector,
  upright: viewRules.upright,
  ...{ walls, interactive, canGrab, speed, beforeStep, onGrab, onRelease, onError },
};
