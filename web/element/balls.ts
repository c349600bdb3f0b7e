/** What the element does differently when its children are the balls. */

import type { Scene } from "carom";
import type { ViewOptions } from "../canvas/options.ts";
import { type ElementsOptions, elementsRules } from "../dom/options.ts";
import type { CaromWorldAttributes } from "./types.ts";

/** In CSS pixels: a lively fall that soon comes to rest. A scene's own settings overrule it. */
export const BALLS_SCENE: Readonly<Scene> = {
  gravity: { x: 0, y: -1400 },
  restitution: 0.45,
  friction: 0.3,
  rollingResistance: 0.02,
};

/** These are on until they are turned off. */
export const ON_WITH_BALLS = ["interactive", "walls"] as const;

const isForBalls = ([name]: [string, unknown]): boolean => name in elementsRules;

export function ballsOptions(
  { balls, obstacles }: CaromWorldAttributes,
  given: ViewOptions,
): ElementsOptions {
  const options: ElementsOptions = Object.fromEntries(Object.entries(given).filter(isForBalls));
  for (const name of ON_WITH_BALLS) options[name] ??= true;
  return { ...options, balls, obstacles: obstacles || undefined };
}

/** A sentence for each thing that is asked for, and that only the other kind of view has. */
export function misfitsOf(
  { balls, obstacles, fit }: CaromWorldAttributes,
  options: ViewOptions,
): string[] {
  if (!balls) return obstacles ? ["obstacles does nothing without balls."] : [];
  return Object.entries({ ...options, fit })
    .filter((entry) => entry[1] && !isForBalls(entry))
    .map(([name]) => `${name} does nothing with balls.`);
}
