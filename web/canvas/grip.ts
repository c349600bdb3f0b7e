import type { Bounds, Item, Vector, World } from "carom";
import { movePin, pinOf } from "./pins.ts";

/** A throw has the pointer's mean velocity over its last moments. */
const THROW_MILLISECONDS = 100;
/** Events that come in a burst must not make a throw of unbounded speed. */
const MIN_THROW_MILLISECONDS = 8;

interface Sample extends Vector {
  time: number;
}

interface Motion {
  vx: number;
  vy: number;
  spin?: number;
  spinX?: number;
  spinY?: number;
}

/** One pointer's hold on a shape, an attractor or a link's pin. */
export class Grip {
  /** As it was when pressed. */
  readonly item: Item;
  readonly #world: World;
  /** From the pointer to the item's centre, so that it does not jump when taken. */
  readonly #offset: Vector;
  #target: Vector;
  #trail: Sample[];
  #motionTaken: Motion | undefined;

  constructor(world: World, item: Item, at: Vector, time: number) {
    const centre = item.kind === "link" ? (pinOf(world, item) ?? at) : { x: item.cx, y: item.cy };
    this.item = item;
    this.#world = world;
    this.#offset = { x: centre.x - at.x, y: centre.y - at.y };
    this.#target = at;
    this.#trail = [{ ...at, time }];
  }

  /** Notes where the pointer is. The item will follow it as far as the edge of `visible`. */
  aim(at: Vector, time: number, visible: Bounds): void {
    this.#target = {
      x: Math.min(visible.x2, Math.max(visible.x1, at.x)),
      y: Math.min(visible.y2, Math.max(visible.y1, at.y)),
    };
    this.#trail = this.#trail.filter((sample) => time - sample.time <= THROW_MILLISECONDS);
    this.#trail.push({ ...at, time });
  }

  /** Sweeps a shape to the pointer. A pin or an attractor meets nothing, and is just put there. */
  pull(): void {
    const { id, kind } = this.item;
    if (!this.#world.has(id)) return;
    const [x, y] = [this.#target.x + this.#offset.x, this.#target.y + this.#offset.y];
    if (kind === "link") movePin(this.#world, id, { x, y });
    else if (kind === "attractor") this.#world.set(id, { cx: x, cy: y });
    else this.#world.dragTo(id, x, y);
  }

  /** Takes away the motion that a step gave a held circle. */
  steady(): void {
    if (!this.#holdsCircle()) return;
    const { vx, vy, spin, spinX, spinY } = this.#world.get(this.item.id, "circle");
    // A ball that kept its roll would run off when it is put down.
    const rolls = (spinX !== 0 || spinY !== 0) && this.#world.settings.table !== undefined;
    this.#motionTaken ??= { vx, vy, spin, ...(rolls && { spinX, spinY }) };
    this.#setMotion({ vx: 0, vy: 0, spin: 0, ...(rolls && { spinX: 0, spinY: 0 }) });
  }

  /** Sends a circle on as it was going when it was taken. */
  giveBack(): void {
    if (this.#motionTaken) this.#setMotion(this.#motionTaken);
  }

  /** Sends a circle on at the speed that the pointer had on the screen, if it had any. */
  fling(viewSpeed: number): void {
    const [first, last] = [this.#trail[0], this.#trail[this.#trail.length - 1]];
    if (first.x === last.x && first.y === last.y) return;
    const seconds = (Math.max(MIN_THROW_MILLISECONDS, last.time - first.time) / 1000) * viewSpeed;
    this.#setMotion({ vx: (last.x - first.x) / seconds, vy: (last.y - first.y) / seconds });
  }

  #holdsCircle(): boolean {
    return this.item.kind === "circle" && this.#world.has(this.item.id);
  }

  #setMotion(motion: Motion): void {
    if (this.#holdsCircle()) this.#world.set(this.item.id, motion);
  }
}
