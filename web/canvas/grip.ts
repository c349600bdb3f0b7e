import type { Vector, World } from "carom";
import type { Bounds } from "./options.ts";

/** A throw has the pointer's mean velocity over its last moments. */
const THROW_MILLISECONDS = 100;
/** Events that come in a burst must not make a throw of unbounded speed. */
const MIN_THROW_MILLISECONDS = 8;

interface Sample extends Vector {
  time: number;
}

/** One pointer's hold on one shape. */
export class Grip {
  readonly id: number;
  readonly #world: World;
  readonly #isCircle: boolean;
  /** From the pointer to the shape's centre, so that the shape does not jump when taken. */
  readonly #offset: Vector;
  #target: Vector;
  #trail: Sample[];

  constructor(world: World, id: number, at: Vector, time: number) {
    const { kind, cx, cy } = world.get(id);
    this.id = id;
    this.#world = world;
    this.#isCircle = kind === "circle";
    this.#offset = { x: cx - at.x, y: cy - at.y };
    this.#target = at;
    this.#trail = [{ ...at, time }];
  }

  /** Notes where the pointer is. The shape will follow it as far as the edge of `visible`. */
  aim(at: Vector, time: number, visible: Bounds): void {
    this.#target = {
      x: Math.min(visible.x2, Math.max(visible.x1, at.x)),
      y: Math.min(visible.y2, Math.max(visible.y1, at.y)),
    };
    this.#trail = this.#trail.filter((sample) => time - sample.time <= THROW_MILLISECONDS);
    this.#trail.push({ ...at, time });
  }

  /** Sweeps the shape to the pointer. */
  pull(): void {
    if (!this.#world.has(this.id)) return;
    this.#world.dragTo(this.id, this.#target.x + this.#offset.x, this.#target.y + this.#offset.y);
  }

  /** Takes away the motion that a step gave a held circle. */
  steady(): void {
    this.#setOnCircle({ vx: 0, vy: 0, spin: 0 });
  }

  /** Sends a circle on at the speed that the pointer had on the screen, if it had any. */
  fling(viewSpeed: number): void {
    const [first, last] = [this.#trail[0], this.#trail[this.#trail.length - 1]];
    if (first.x === last.x && first.y === last.y) return;
    const seconds = (Math.max(MIN_THROW_MILLISECONDS, last.time - first.time) / 1000) * viewSpeed;
    this.#setOnCircle({ vx: (last.x - first.x) / seconds, vy: (last.y - first.y) / seconds });
  }

  #setOnCircle(motion: { vx: number; vy: number; spin?: number }): void {
    if (this.#isCircle && this.#world.has(this.id)) this.#world.set(this.id, motion);
  }
}
