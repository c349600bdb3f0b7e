/** What Save, Copy link and Embed give out: the set-up with its name, or if asked, the present. */

import type { SavedScene } from "carom";
import { chosen, formatQuantity, radios } from "./dom.ts";
import type { Workbench } from "./workbench.ts";

export interface Handout {
  name: string;
  scene: SavedScene;
  isPresent: boolean;
}

export function handout(
  { stage, start }: Workbench,
  isPresent = chosen("handout") === "present",
): Handout {
  const { title } = stage.run.project;
  if (!isPresent) return { name: title, scene: stage.framed(start), isPresent };
  const name = stage.time > 0 ? `${title} at ${formatQuantity(stage.time)} s` : title;
  return { name, scene: stage.snapshot(), isPresent };
}

/** Ends a sentence such as "It holds…". */
export function describe({ isPresent }: Handout): string {
  return isPresent ? "the scene as it is now" : "the scene as it is set up";
}

/** A choice that has been forgotten must not decide what is saved of a later run. */
export function setUpHandout({ stage }: Workbench): void {
  stage.on("start", () => {
    for (const input of radios("handout")) input.checked = input.defaultChecked;
  });
}
