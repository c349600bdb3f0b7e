/** What outlasts a reload: the visitor's own scenes on the shelf, and any other's settings. */

import type { Settings } from "carom";
import { formatCount } from "./dom.ts";
import type { Version } from "./history.ts";
import { MAX_KEPT_CIRCLES } from "./limits.ts";
import { showProblem } from "./notice.ts";
import type { Project } from "./project.ts";
import { blank } from "./scenes/first-steps.ts";
import { exhibits } from "./scenes/index.ts";
import { keep, readKept, unusedTitle } from "./shelf.ts";
import type { Stage } from "./stage.ts";

export const KEPT_PREFIX = "#my-";

export function addressWith(fragment: string): string {
  return location.href.split("#")[0] + fragment;
}

/** Makes the address open this project, with `settings` if the page is reloaded. */
export function showAddress({ key, fragment }: Project, settings?: Partial<Settings>): void {
  if (key === undefined) history.replaceState({ settings }, "", addressWith(fragment));
  // Safari allows only so many calls in a minute.
  else if (location.hash !== KEPT_PREFIX + key) history.replaceState(null, "", KEPT_PREFIX + key);
}

export function settingsInAddress(): Partial<Settings> | undefined {
  return (history.state as { settings?: Partial<Settings> } | null)?.settings;
}

export function keptProject(key: string): Project {
  const { title, slug, isForeign, scene } = readKept(key);
  const origin = exhibits.find((exhibit) => exhibit.slug === slug) ?? blank;
  // The slider of the stress test would make a new scene, which a kept one cannot do.
  const panel = origin.panel === "count-panel" ? undefined : origin.panel;
  return { exhibit: { ...origin, panel, scene: () => scene }, isForeign, fragment: "", title, key };
}

function firstTitle({ exhibit, title }: Project): string {
  if (title !== exhibit.title || !exhibit.slug) return title;
  return unusedTitle(exhibit === blank ? "My scene" : `${title}, edited`);
}

function shelve(stage: Stage, { project, start }: Version): void {
  if (start.stats().circles > MAX_KEPT_CIRCLES) {
    throw new RangeError(`it has over ${formatCount(MAX_KEPT_CIRCLES)} circles`);
  }
  const { exhibit, isForeign, key } = project;
  const title = key === undefined ? firstTitle(project) : project.title;
  project.key = keep({ title, slug: exhibit.slug, isForeign, scene: stage.framed(start) }, key);
  project.title = title;
}

/** With `makesOwn`, a project that is not yet on the shelf goes there. */
export function keepProject(stage: Stage, version: Version, makesOwn: boolean): void {
  const { project, start } = version;
  try {
    if (makesOwn || project.key !== undefined) shelve(stage, version);
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    const cause = isFull ? "the browser’s storage is full" : error;
    showProblem("Save this scene as a file, since a reload would lose it", cause);
  }
  // What was taken away must be named, or a reload would bring back the scene's own.
  const settings = { table: undefined, pairForce: undefined, ...start.settings };
  showAddress(project, project.fragment ? settings : undefined);
  stage.tell("keep");
}
