/** Sees that a race ends: it backs off a wheel that a marble halts, and jogs a marble that is stuck. */

import type { Circle, World } from "carom";
import { R } from "./course.ts";

/** Seconds. The wait is longer than any frame, so each look comes at its own time at any rate. */
const [PATIENCE, BACKING] = [1, 0.6];
/** Seconds between rounds, and how many a marble may spend on the move without getting lower. */
const [ROUND, IDLE_ROUNDS] = [3, 4];
const [STILL_SPEED, JOG_SPEED] = [2, 220];

export class Steward {
  onJog?: (x: number, y: number) => void;
  readonly #world: World;
  readonly #random: () => number;
  readonly #line: number;
  /** By marble: the lowest that a round has found it, and how many rounds ago that was. */
  readonly #marks = new Map<number, { cy: number; rounds: number }>();
  /** For each wheel, and for the round: what is to be done next, and when. */
  readonly #duties = new Map<number | "round", { time: number; act: () => void }>();

  /** Marbles below the height `line` have finished, and are left alone. */
  constructor(world: World, random: () => number, line: number) {
    [this.#world, this.#random, this.#line] = [world, random, line];
    this.#planRound(ROUND);
    world.on("blocked", ({ shape, time }) => {
      if (!this.#duties.has(shape)) this.#lookAt(shape, time + PATIENCE);
    });
  }

  /** Comes before a step of `dt`. It first steps to whatever is due in that time, and does it. */
  attend(dt: number): void {
    const world = this.#world;
    for (;;) {
      const next = [...this.#duties].sort(([, a], [, b]) => a.time - b.time).at(0);
      if (!next || next[1].time > world.time + dt) return;
      const [key, { time, act }] = next;
      world.step(Math.max(0, time - world.time));
      this.#duties.delete(key);
      act();
    }
  }

  #planRound(time: number): void {
    const act = (): void => {
      for (const marble of this.#world.circles()) if (this.#isStuck(marble)) this.#jog(marble);
      this.#planRound(time + ROUND);
    };
    this.#duties.set("round", { time, act });
  }

  #isStuck({ id, cy, vx, vy }: Circle): boolean {
    if (cy < this.#line) return false;
    let mark = this.#marks.get(id);
    if (!mark || cy < mark.cy - R) this.#marks.set(id, (mark = { cy, rounds: 0 }));
    return mark.rounds++ >= IDLE_ROUNDS || vx * vx + vy * vy < STILL_SPEED ** 2;
  }

  /** Upwards, which opens an arch, and aside by lot, so that it does not fall back as it was. */
  #jog({ id, cx, cy }: Circle): void {
    this.#world.set(id, { vx: JOG_SPEED * (2 * this.#random() - 1), vy: JOG_SPEED });
    this.onJog?.(cx, cy);
  }

  #lookAt(wheel: number, time: number): void {
    const act = (): void => {
      const shape = this.#world.get(wheel);
      if (shape.kind === "circle" || !shape.isBlocked) return;
      const turn = (spin: number): void => this.#world.set(wheel, { spin });
      turn(-shape.spin);
      const resume = (): void => {
        turn(shape.spin);
        this.#lookAt(wheel, time + BACKING + PATIENCE);
      };
      this.#duties.set(wheel, { time: time + BACKING, act: resume });
    };
    this.#duties.set(wheel, { time, act });
  }
}
