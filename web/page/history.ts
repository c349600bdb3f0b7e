/** What Undo and Redo walk through. It runs across scenes, so opening one can be undone too. */

import type { World } from "carom";
import type { Bounds } from "carom/canvas";
import type { Project } from "./project.ts";

const MAX_STEPS = 200;
/** Summed over the steps. The oldest steps go first, but one can always be undone. */
const MAX_CIRCLES = 1_000_000;
/** Edits of one series, such as the presses of a held key, are one step if they come this close. */
const SERIES_MILLISECONDS = 1000;

export interface Version {
  readonly project: Project;
  /** What Reset comes back to. It is never stepped; the stage runs a clone, with the same ids. */
  readonly start: World;
  /** What to show while the world has no `bounds`. */
  readonly framing: Bounds;
}

export class History {
  readonly #versions: Version[] = [];
  #at = -1;
  #series: { name: unknown; time: number } | undefined;

  /** The version `steps` after the present one; a negative number looks back. */
  peek(steps: number): Version | undefined {
    return this.#versions[this.#at + steps];
  }

  /** Every version, with the `steps` at which `peek` finds it. */
  nearestFirst(): [steps: number, version: Version][] {
    return this.#versions
      .map((version, i): [number, Version] => [i - this.#at, version])
      .sort(([a], [b]) => Math.abs(a) - Math.abs(b));
  }

  /** Fills a history that is still empty. */
  restore(versions: Version[], at: number): void {
    this.#versions.push(...versions);
    this.#at = at;
  }

  move(steps: number): void {
    this.#at += steps;
    this.#series = undefined;
  }

  /** Adds a step, or replaces the last if that was of the same `series`. */
  push(version: Version, series?: unknown): void {
    const [last, time] = [this.#series, performance.now()];
    const continues = last && last.name === series && time - last.time < SERIES_MILLISECONDS;
    this.#put(version, continues ? this.#at : this.#at + 1);
    if (series !== undefined) this.#series = { name: series, time };
  }

  replace(version: Version): void {
    this.#put(version, this.#at);
  }

  #put(version: Version, at: number): void {
    const versions = this.#versions;
    const dropped = versions.splice(at, Infinity, version);
    const circles = (): number => versions.reduce((sum, v) => sum + v.start.stats().circles, 0);
    while (versions.length > MAX_STEPS || (versions.length > 2 && circles() > MAX_CIRCLES)) {
      dropped.push(...versions.splice(0, 1));
    }
    for (const { start } of dropped) start.dispose();
    this.#at = versions.length - 1;
    this.#series = undefined;
  }
}
