/** The options of `mountElements`, and their checks. */

import { type Rules, viewRules, type ViewOptions } from "../canvas/options.ts";

const SHARED = [
  "walls",
  "interactive",
  "canGrab",
  "speed",
  "beforeStep",
  "onGrab",
  "onRelease",
  "onError",
] as const;

export interface ElementsOptions extends Pick<ViewOptions, (typeof SHARED)[number]> {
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

export const elementsRules: Rules = {
  balls: selector,
  obstacles: selector,
  upright: viewRules.upright,
  ...Object.fromEntries(SHARED.map((name) => [name, viewRules[name]])),
};
