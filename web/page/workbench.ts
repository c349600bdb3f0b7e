/**
 * Opens, edits and resets scenes. A scene's start is the document, and the running world is a clone
 * of it. An edit is made to each by itself, so nothing else of a run ever reaches the start.
 */

import type { Settings, World } from "carom";
import type { Bounds } from "carom/canvas";
import { History, type Version } from "./history.ts";
import { keepJournal, recallJournal } from "./journal.ts";
import { keepProject, showAddress, showAddressOf } from "./keeping.ts";
import { boundsFor, createWorld, tutorialBounds } from "./library.ts";
import { checkSize, checkSuitsTutorial, checkWorkload } from "./limits.ts";
import { messageOf, showNews } from "./notice.ts";
import type { Project } from "./project.ts";
import { replayed } from "./replay.ts";
import { blank } from "./scenes/first-steps.ts";
import type { Stage } from "./stage.ts";

/** A gesture or a held key makes many changes a second, and keeping a scene takes a while. */
const KEEP_MILLISECONDS = 400;

export interface EditOptions {
  /** It changes no shape, so a built-in scene does not become one of the visitor's own. */
  isSetting?: boolean;
  /** Quick edits with the same value here are undone as one. */
  series?: unknown;
}

interface OpenOptions {
  keepsAddress?: boolean;
  /** These replace the scene's own. */
  settings?: Partial<Settings>;
}

/** A file, or a scene that the visitor is making, waits for Play, so that it can be worked on. */
function isInTheMaking({ key, exhibit, fragment }: Project): boolean {
  return key !== undefined || exhibit === blank || !fragment;
}

export class Workbench {
  /** The number of circles in the scene that has a slider for it. */
  count = 10_000;
  readonly #history = new History();
  #lastRequest = 0;
  #wantsPause = matchMedia("(prefers-reduced-motion: reduce)").matches;
  #keptAt = -Infinity;
  #keepTimer: number | undefined;

  constructor(readonly stage: Stage) {
    addEventListener("pagehide", () => this.#finishKeeping());
    keepJournal(this.#history);
  }

  get isEmpty(): boolean {
    return this.#history.peek(0) === undefined;
  }

  get #version(): Version {
    const version = this.#history.peek(0);
    if (!version) throw new Error("no scene is open");
    return version;
  }

  /** What Reset comes back to, to be read. It has the ids of the running world. */
  get start(): World {
    return this.#version.start;
  }

  /** Goes on from where this tab was before it was loaded. Gives whether the address means that. */
  async resume(): Promise<boolean> {
    const recalled = await recallJournal();
    if (!recalled) return false;
    this.#history.restore(recalled.versions, recalled.at);
    this.reset();
    return recalled.isCurrent;
  }

  /** Makes the address that of the open scene again. */
  restoreAddress(): void {
    showAddressOf(this.#version);
  }

  /** Whether some scene that Undo can reach has changes that are in no storage and no file. */
  hasUnsavedWork(): boolean {
    this.#finishKeeping();
    return this.#history
      .nearestFirst()
      .some(([, { project }]) => project.unkept?.isInFile === false);
  }

  /** Replaces the running scene. If this throws, that scene goes on as it was. */
  async open(project: Project, { keepsAddress, settings }: OpenOptions = {}): Promise<void> {
    const request = ++this.#lastRequest;
    const scene = { ...project.exhibit.scene(this.count), ...settings };
    const isKept = project.key !== undefined;
    if (!isKept) checkSize(scene);
    const start = await createWorld(scene);
    try {
      const framing = isKept || project.isForeign ? boundsFor(start) : tutorialBounds;
      if (project.isForeign && !isKept) checkWorkload(start, [framing, scene.bounds ?? framing]);
      if (settings?.solver === "tutorial") checkSuitsTutorial(start);
      if (request !== this.#lastRequest) return;
      this.#finishKeeping();
      const former = this.#history.peek(0)?.project;
      if (former && !former.isChanged) this.#history.replace({ project, start, framing });
      else this.#history.push({ project, start, framing });
    } finally {
      if (this.#history.peek(0)?.start !== start) start.dispose();
    }
    this.stage.show(this.#version, this.#wantsPause || isInTheMaking(project));
    if (!keepsAddress) showAddress(project, settings);
  }

  reset(): void {
    const { project } = this.#version;
    this.stage.show(this.#version, this.#wantsPause || isInTheMaking(project));
  }

  setPaused(isPaused: boolean): void {
    this.#wantsPause = isPaused;
    if (isPaused) this.stage.run.view.pause();
    else this.stage.run.view.play();
    this.stage.tell("refresh");
  }

  /**
   * Makes a change as one step of Undo. `change` is called with the running world and then with the
   * start, and should read what it needs from the one it is given. If it adds an item, it returns
   * the id. If the first call throws, nothing has happened.
   */
  edit<Result>(change: (world: World) => Result, options: EditOptions = {}): Result {
    const { stage } = this;
    const result = change(stage.run.world);
    let start: World;
    try {
      start = replayed(this.start, change, typeof result === "number" ? result : undefined);
    } catch (error) {
      const cause = `It rests on a change from the console (${messageOf(error)})`;
      showNews(`Reset will drop this. ${cause}. “Start from here” keeps both.`);
      stage.tell("edit", "refresh");
      return result;
    }
    if (stage.time > 0 && !options.isSetting) showNews("The start has this edit too: press Reset.");
    this.#commit(start, options);
    return result;
  }

  startFromHere(): void {
    const start = this.stage.copyWorld();
    this.stage.restartClock();
    showNews("Reset now comes back to this moment. Undo brings back the earlier start.");
    this.#commit(start, {});
  }

  #commit(start: World, { isSetting, series }: EditOptions): void {
    const { project } = this.#version;
    this.#history.push({ ...this.#version, start }, series);
    project.isChanged = true;
    const joinsOwn = !isSetting && project.key === undefined;
    if (joinsOwn || series === undefined) this.keep(joinsOwn);
    else this.#keepSoon();
    this.stage.tell("edit", "refresh");
  }

  /** The view is saved with the scene, but is no step of Undo. */
  look(bounds: Bounds): void {
    const { world, view } = this.stage.run;
    for (const each of [world, this.#version.start]) each.configure({ bounds });
    view.options.bounds = bounds;
    this.#keepSoon();
  }

  /** −1 for Undo, 1 for Redo. */
  canTravel(steps: number): boolean {
    return this.#history.peek(steps) !== undefined;
  }

  travel(steps: number): void {
    const [from, to] = [this.#version, this.#history.peek(steps)];
    if (!to) return;
    this.#finishKeeping();
    this.#history.move(steps);
    if (to.project === from.project) to.start.configure({ bounds: from.start.settings.bounds });
    this.stage.show(to, this.stage.run.view.paused || isInTheMaking(to.project));
    this.keep();
  }

  /** Keeps the start over a reload. With `makesOwn`, the scene joins the visitor's own. */
  keep(makesOwn = false): void {
    clearTimeout(this.#keepTimer);
    [this.#keptAt, this.#keepTimer] = [performance.now(), undefined];
    keepProject(this.stage, this.#version, makesOwn);
  }

  #keepSoon(): void {
    if (performance.now() - this.#keptAt > KEEP_MILLISECONDS) this.keep();
    else this.#keepTimer ??= setTimeout(() => this.keep(), KEEP_MILLISECONDS);
  }

  #finishKeeping(): void {
    if (this.#keepTimer !== undefined) this.keep();
  }
}
