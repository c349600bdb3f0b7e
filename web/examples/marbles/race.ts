/**
 * A race. Only the steward edits the world once it has begun, at set times, and places go by the
 * finish line's events. So the order depends on the names and the seed, and not on how time is stepped.
 */

import type { World } from "carom";
import { seededRandom } from "../common/maths.ts";
import { buildCourse, type Course, R } from "./course.ts";
import { Steward } from "./steward.ts";

const GRID = { columns: 14, pitch: 26 };

export interface Marble {
  id: number;
  name: string;
  color: string;
  /** When it finished, once it has. */
  time?: number;
}

export class Race {
  readonly course: Course;
  readonly steward: Steward;
  readonly #marbles = new Map<number, Marble>();
  readonly #finished: Marble[] = [];

  /** `world` must be new, as its time and its ids are part of the race. */
  constructor(
    readonly world: World,
    names: string[],
    seed: string,
  ) {
    this.course = buildCourse(world);
    const random = seededRandom(seed);
    this.steward = new Steward(world, random, this.course.line);
    const columns = Math.min(names.length, GRID.columns);
    const draw = names.map((name, index) => ({ name, index, lot: random() }));
    draw
      .sort((a, b) => a.lot - b.lot)
      .forEach(({ name, index }, place) => {
        const cx = GRID.pitch * ((place % columns) - (columns - 1) / 2) + 8 * (random() - 0.5);
        const cy = 40 + GRID.pitch * Math.floor(place / columns);
        // Steps of the golden angle keep any number of hues apart.
        const color = `hsl(${(index * 137.5) % 360} 95% 62%)`;
        const id = world.addCircle({ cx, cy, r: R, color });
        this.#marbles.set(id, { id, name, color });
      });
    world.on("enter", ({ circle, time }) => {
      const marble = this.#marbles.get(circle)!;
      if (marble.time !== undefined) return;
      marble.time = time;
      this.#finished.push(marble);
    });
  }

  get isOver(): boolean {
    return this.#finished.length === this.#marbles.size;
  }

  /** Those that have finished, in order, and then the rest, lowest first. */
  places(): Marble[] {
    const { id, cy } = this.world.arrays();
    const lowestFirst = [...id.keys()].sort((a, b) => cy[a] - cy[b]);
    const marbles = lowestFirst.map((index) => this.#marbles.get(id[index])!);
    return [...this.#finished, ...marbles.filter(({ time }) => time === undefined)];
  }
}
