import type { World } from "carom";
import { sceneryOf } from "./scenery.ts";

/** Of the world's time. It outlasts any solver's tick, and the engine's own wait for sleep. */
const QUIET_SECONDS = 0.5;

/** Tells when steps have ceased to change a world. */
export class Stillness {
  readonly #world: World;
  /** Where the circles have been, and since when. */
  #rest: { since: number; poses: Float64Array[] } | null = null;
  #isAsleep = false;

  constructor(world: World) {
    this.#world = world;
  }

  get isAsleep(): boolean {
    return this.#isAsleep;
  }

  disturb(): void {
    this.#rest = null;
    this.#isAsleep = false;
  }

  /** Looks at the world after a step. */
  observe(): void {
    const { time, settings } = this.#world;
    const { moving, links } = sceneryOf(this.#world);
    const { cx, cy, angle, vx, vy, spinX, spinY } = this.#world.arrays();
    const rates = settings.table ? [vx, vy, spinX, spinY] : [vx, vy];
    const isMoving = moving.length > 0 || rates.some((column) => column.some(Boolean));
    if (isMoving || links.some(({ move }) => move)) return this.disturb();
    const poses = [cx, cy, angle];
    const isSame = this.#rest?.poses.every((old, i) => old.every((x, j) => x === poses[i][j]));
    if (!this.#rest || !isSame) this.#rest = { since: time, poses: poses.map((x) => x.slice()) };
    this.#isAsleep = time - this.#rest.since >= QUIET_SECONDS;
  }
}
