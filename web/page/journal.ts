/** Carries the steps of Undo and Redo over a reload, in the storage that each tab has to itself. */

import type { Scene } from "carom";
import type { Bounds } from "carom/canvas";
import type { History, Version } from "./history.ts";
import { exhibitFor } from "./keeping.ts";
import { createWorld } from "./library.ts";
import { MAX_KEPT_CIRCLES } from "./limits.ts";
import type { Project } from "./project.ts";
import { isAsSeen, seen } from "./shelf.ts";

const NAME = "carom:journal";
/** Browsers give a tab about 5 MB, and some count two bytes for a character. */
const MAX_CHARACTERS = 2_000_000;

interface SavedProject extends Omit<Project, "exhibit"> {
  slug: string;
  /** Its entry on the shelf, as this tab last saw it. */
  entry?: string;
}

interface Step {
  /** How many steps after the present one it is. */
  offset: number;
  /** A place in `projects`. */
  project: number;
  framing: Bounds;
  scene: Scene;
}

interface Journal {
  hash: string;
  projects: SavedProject[];
  steps: Step[];
}

export interface Recalled {
  versions: Version[];
  at: number;
  /** The version `at` is what the address means, and has changes that opening it would not give. */
  isCurrent: boolean;
}

function saved({ exhibit, ...project }: Project): SavedProject {
  return { ...project, slug: exhibit.slug, entry: project.key && seen.get(project.key) };
}

/** It holds as many of the steps as there is room for, the nearest first. */
function journalOf(history: History): Journal {
  const projects: Project[] = [];
  const steps: Step[] = [];
  let room = MAX_CHARACTERS;
  for (const [offset, { project, start, framing }] of history.nearestFirst()) {
    if (start.stats().circles > MAX_KEPT_CIRCLES) continue;
    const place = projects.includes(project) ? projects.indexOf(project) : projects.length;
    const step = { offset, project: place, framing, scene: start.toJSON() };
    room -= JSON.stringify(place in projects ? step : [step, saved(project)]).length;
    if (room < 0) break;
    projects[place] = project;
    steps.push(step);
  }
  steps.sort((a, b) => a.offset - b.offset);
  return { hash: location.hash, projects: projects.map(saved), steps };
}

/** A phone may end a hidden page with no further word. A shown page's journal would go stale. */
export function keepJournal(history: History): void {
  const update = (isLeaving: boolean): void => {
    try {
      sessionStorage.removeItem(NAME);
      if (isLeaving) sessionStorage.setItem(NAME, JSON.stringify(journalOf(history)));
    } catch {
      // Only Undo goes with it. The shelf has the scenes, or else the page has said that it has not.
    }
  };
  addEventListener("pagehide", () => update(true));
  addEventListener("visibilitychange", () => update(document.hidden));
}

function revived({ slug, entry, ...project }: SavedProject, scene: Scene): Project {
  if (project.key !== undefined && entry !== undefined) seen.set(project.key, entry);
  return { ...project, exhibit: exhibitFor(slug, project.key !== undefined, scene) };
}

/** Gives nothing if there is no journal, or none that can be read. */
export async function recallJournal(): Promise<Recalled | undefined> {
  const versions: Version[] = [];
  try {
    const text = sessionStorage.getItem(NAME);
    if (text === null) return undefined;
    sessionStorage.removeItem(NAME);
    const { hash, projects, steps } = JSON.parse(text) as Journal;
    const live: Project[] = [];
    for (const { project, framing, scene } of steps) {
      live[project] ??= revived(projects[project], scene);
      versions.push({ project: live[project], framing, start: await createWorld(scene) });
    }
    const at = steps.findLastIndex(({ offset }) => offset <= 0);
    if (at >= 0) {
      const { key, isChanged = false } = versions[at].project;
      const isSamePlace = steps[at].offset === 0 && hash === location.hash;
      return { versions, at, isCurrent: isSamePlace && isChanged && (!key || isAsSeen(key)) };
    }
  } catch {
    // The page opens as it does in a new tab.
  }
  for (const { start } of versions) start.dispose();
  return undefined;
}
