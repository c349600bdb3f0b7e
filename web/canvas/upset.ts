import type { Bounds, Circle, World } from "carom";

/** Walls that are back within this long had only flickered, as they do for a screenshot. */
const MOMENT_SECONDS = 0.5;

/** What walls and steps change of a circle. */
const MOTION = ["cx", "cy", "vx", "vy", "angle", "spin", "spinX", "spinY"] as const;

/** The circles at one time. */
interface Moment {
  time: number;
  circles: Circle[];
}

function isSame(a: Circle[], b: Circle[], fields: readonly (keyof Circle)[]): boolean {
  return a.length === b.length && fields.every((name) => a.every((x, i) => x[name] === b[i][name]));
}

function isSameBox(a: Bounds, b: Bounds): boolean {
  return a.x1 === b.x1 && a.y1 === b.y1 && a.x2 === b.x2 && a.y2 === b.y2;
}

/** Walls that close in abruptly scramble the circles. If they are back at once, this undoes that. */
export class Upset {
  readonly #world: World;
  /** Where the walls were last put. */
  #box: Bounds | null = null;
  #upset: { box: Bounds; since: number; before: Moment; latest: Moment } | null = null;

  constructor(world: World) {
    this.#world = world;
  }

  /** Calls `keep`, which brings the walls to `box` and the circles within it. */
  across(box: Bounds, keep: () => void): void {
    const former = this.#box ?? box;
    this.#box = box;
    if (!this.#canUndo()) this.#upset = null;
    const before = this.#upset || isSameBox(former, box) ? null : this.#now();
    keep();
    if (before && this.#isScrambled(before.circles)) {
      this.#upset = { box: former, since: performance.now(), before, latest: before };
    }
    if (!this.#upset) return;
    if (isSameBox(this.#upset.box, box)) this.#undo(this.#upset.before.circles);
    else this.#upset.latest = this.#now();
  }

  #now(): Moment {
    return { time: this.#world.time, circles: this.#world.circles() };
  }

  #isScrambled(before: Circle[]): boolean {
    const { cx, cy } = this.#world.arrays();
    return before.some((was, i) => Math.hypot(cx[i] - was.cx, cy[i] - was.cy) > was.r);
  }

  /** Not after a while by both clocks, as the world's may stand still or leap, nor after an edit. */
  #canUndo(): boolean {
    if (!this.#upset) return false;
    const { since, before, latest } = this.#upset;
    const { time, circles } = this.#now();
    const seconds = Math.min(Math.abs(time - before.time), (performance.now() - since) / 1000);
    const isEdited = !isSame(circles, latest.circles, [
      "id",
      ...(time === latest.time ? MOTION : []),
    ]);
    return seconds <= MOMENT_SECONDS && !isEdited;
  }

  #undo(before: Circle[]): void {
    this.#upset = null;
    for (const circle of before) {
      this.#world.set(circle.id, Object.fromEntries(MOTION.map((name) => [name, circle[name]])));
    }
  }
}
