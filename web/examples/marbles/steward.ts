/** One marble can halt two wheels for good. The steward backs a halted wheel off, to let it drop. */

import type { World } from "carom";

/** Seconds. The wait is longer than any frame, so each look comes at its own time at any rate. */
const [PATIENCE, BACKING] = [1, 0.6];

export class Steward {
  readonly #world: World;
  /** By wheel: what is to be done to it next, and when. */
  readonly #duties = new Map<number, { time: number; act: () => void }>();

  constructor(world: World) {
    this.#world = world;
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
      const [wheel, { time, act }] = next;
      world.step(Math.max(0, time - world.time));
      this.#duties.delete(wheel);
      act();
    }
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
