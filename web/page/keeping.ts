/** What outlasts a reload: the visitor's own scenes on the shelf, and any other's settings. */

import type { Scene, Settings } from "carom";
import { formatCount } from "./dom.ts";
import type { Version } from "./history.ts";
import { MAX_KEPT_CIRCLES } from "./limits.ts";
import { messageOf, showProblem } from "./notice.ts";
import { plainExhibit, type Project } from "./project.ts";
import type { Exhibit } from "./scenes/exhibit.ts";
import { blank } from "./scenes/first-steps.ts";
import { exhibits } from "./scenes/index.ts";
import { keep, readKept } from "./shelf.ts";
import type { Stage } from "./stage.ts";

export const KEPT_PREFIX = "#my-";

export function addressWith(fragment: string): string {
  return location.href.split("#")[0] + fragment;
}

/** What a reload gives a scene that is not on the shelf. */
interface AddressState extends Pick<Project, "zeroOfHeight"> {
  settings?: Partial<Settings> | undefined;
}

/** Makes the address open this project, with `settings` if the page is reloaded. */
export function showAddress(project: Project, settings?: Partial<Settings>): void {
  const { key, fragment, zeroOfHeight } = project;
  const state: AddressState = { settings, zeroOfHeight };
  if (key === undefined) history.replaceState(state, "", addressWith(fragment));
  // Safari allows only so many calls in a minute.
  else if (location.hash !== KEPT_PREFIX + key) history.replaceState(null, "", KEPT_PREFIX + key);
}

/** Makes the address open this version again. */
export function showAddressOf({ project, start }: Version): void {
  // What was taken away must be named, or a reload would bring back the scene's own.
  const settings = { table: undefined, pairForce: undefined, ...start.settings };
  showAddress(project, project.fragment ? settings : undefined);
}

export function stateOfAddress(): AddressState {
  return (history.state as AddressState | null) ?? {};
}

/** The exhibit whose caption and script go with a stored scene. */
export function exhibitFor(slug: string, isOwn: boolean, scene: Scene): Exhibit {
  const origin = [...exhibits, blank].find((exhibit) => exhibit.slug === slug);
  if (!origin) return plainExhibit(scene);
  if (!isOwn) return origin;
  // The slider of the stress test would make a new scene, which a kept one cannot do.
  const panel = origin.panel === "count-panel" ? undefined : origin.panel;
  return { ...origin, panel, scene: () => scene };
}

export function keptProject(key: string): Project {
  const { title, slug, isForeign, zeroOfHeight, scene } = readKept(key);
  // A file counts as a scene that is being made, and so has every tool at hand.
  return {
    exhibit: exhibitFor(slug || blank.slug, true, scene),
    isForeign,
    zeroOfHeight,
    fragment: "",
    title,
    key,
  };
}

function firstTitle({ exhibit, title }: Project): string {
  if (title !== exhibit.title) return title;
  return exhibit === blank ? "My scene" : `${title}, edited`;
}

function causeOf(error: unknown): string {
  if (!(error instanceof DOMException)) return messageOf(error);
  const isFull = error.name === "QuotaExceededError";
  return isFull ? "the browser’s storage is full" : "the browser lets this page store nothing";
}

function shelve(stage: Stage, { project, start }: Version): void {
  if (start.stats().circles > MAX_KEPT_CIRCLES) {
    throw new RangeError(`it has over ${formatCount(MAX_KEPT_CIRCLES)} circles`);
  }
  const { exhibit, isForeign, zeroOfHeight, key } = project;
  const title = key === undefined ? firstTitle(project) : project.title;
  const kept = { title, slug: exhibit.slug, isForeign, zeroOfHeight, scene: stage.framed(start) };
  Object.assign(project, keep(kept, key), { unkept: undefined });
}

/** With `makesOwn`, a project that is not yet on the shelf goes there. */
export function keepProject(stage: Stage, version: Version, makesOwn: boolean): void {
  const { project } = version;
  try {
    if (makesOwn || project.key !== undefined || project.unkept) shelve(stage, version);
  } catch (error) {
    const cause = causeOf(error);
    if (!project.unkept) showProblem("Save this scene as a file, since it cannot be kept", cause);
    project.unkept = { cause, isInFile: false };
  }
  showAddressOf(version);
  stage.tell("keep");
}
