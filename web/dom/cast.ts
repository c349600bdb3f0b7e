import type { World } from "carom";
import { type Arena, LAYOUT_NOISE } from "./arena.ts";
import { Ball } from "./ball.ts";
import { Holders } from "./holders.ts";
import { Obstacle } from "./obstacle.ts";
import type { ElementsOptions } from "./options.ts";

/** A ball is wedged if an obstacle comes within this share of its radius of its centre. */
const WEDGED = 0.9;

/** In CSS pixels: too little to see, and enough to topple a column. */
const NUDGE = 0.25;
/** Its multiples, less their whole parts, never repeat. */
const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** Makes `known` hold just these elements. */
function reconcile<Part extends { release(): void }>(
  known: Map<Element, Part>,
  elements: HTMLElement[],
  make: (element: HTMLElement) => Part,
): void {
  const wanted = new Set<Element>(elements);
  for (const [element, part] of known) {
    if (wanted.has(element)) continue;
    part.release();
    known.delete(element);
  }
  for (const element of elements) if (!known.has(element)) known.set(element, make(element));
}

/** The elements that have a part in the world. */
export class Cast {
  readonly balls = new Map<Element, Ball>();
  readonly obstacles = new Map<Element, Obstacle>();
  readonly #container: HTMLElement;
  readonly #world: World;
  /** The circles that have not yet had a step. */
  readonly #fresh = new Set<number>();

  constructor(container: HTMLElement, world: World) {
    this.#container = container;
    this.#world = world;
  }

  /** Takes on what the selectors now match, and lets the rest go. It reads no layout. */
  match({ balls, obstacles }: ElementsOptions): void {
    const all = (selector?: string): HTMLElement[] =>
      selector ? [...this.#container.querySelectorAll<HTMLElement>(selector)] : [];
    const matches = new Set<Element>(all(balls));
    // What is inside a ball moves with it, and so can have no part of its own.
    const isFree = ({ parentElement: parent }: Element): boolean =>
      !parent || parent === this.#container || (!matches.has(parent) && isFree(parent));
    const fixed = all(obstacles).filter((element) => !matches.has(element) && isFree(element));
    reconcile(this.balls, all(balls).filter(isFree), (element) => new Ball(element, this.#world));
    reconcile(this.obstacles, fixed, (element) => new Obstacle(element, this.#world));
    for (const ball of this.balls.values()) ball.unbox();
    for (const ball of [...this.balls.values()].filter(({ isInline }) => isInline)) ball.box();
  }

  measure(arena: Arena, isLoose: boolean): void {
    const holders = new Holders(arena);
    for (const ball of this.balls.values()) {
      const isNew = ball.id === null;
      ball.measure(holders, isLoose);
      if (isNew && ball.id !== null) this.#fresh.add(ball.id);
    }
    for (const obstacle of this.obstacles.values()) obstacle.measure(arena);
  }

  /** A layout puts balls dead above each other, and they would land in columns and stay so. */
  unbalance(): void {
    if (this.#fresh.size === 0) return;
    const world = this.#world;
    const { id, cx } = world.arrays();
    const isPoised = (x: number, i: number): boolean =>
      cx.some((other, j) => j !== i && Math.abs(other - x) < LAYOUT_NOISE);
    const poised = [...id].filter((circle, i) => this.#fresh.has(circle) && isPoised(cx[i], i));
    for (const circle of poised) {
      const share = 2 * ((GOLDEN * circle ** 2) % 1) - 1;
      world.set(circle, { cx: world.poseOf(circle).cx + share * NUDGE });
    }
    this.#fresh.clear();
  }

  show(isUpright: boolean): void {
    const { id, cx, cy, angle } = this.#world.arrays();
    const places = new Map<number | null, number>();
    id.forEach((circle, i) => places.set(circle, i));
    for (const ball of this.balls.values()) {
      const i = places.get(ball.id);
      if (i === undefined) ball.show(null, 0);
      else ball.show({ x: cx[i], y: cy[i] }, isUpright ? 0 : angle[i]);
    }
  }

  idOf(element: Element): number | null {
    const id = (this.balls.get(element) ?? this.obstacles.get(element))?.id ?? null;
    return id !== null && this.#world.has(id) ? id : null;
  }

  elementOf(id: number): HTMLElement | null {
    const found = [...this.balls, ...this.obstacles].find(([, part]) => part.id === id);
    return found && this.#world.has(id) ? (found[0] as HTMLElement) : null;
  }

  /** The circles that are well into an obstacle, as when a gap has closed on them. */
  wedged(): number[] {
    const solids = new Set([...this.obstacles.values()].map(({ id }) => id));
    return [...this.balls.values()].flatMap(({ id }) => {
      if (id === null || !this.#world.has(id)) return [];
      const { cx, cy, r, mask, group } = this.#world.get(id, "circle");
      const near = this.#world.queryCircle(cx, cy, WEDGED * r, { kind: "fixedPolygon", mask });
      return near.some((x) => solids.has(x) && this.#world.get(x).mask & group) ? id : [];
    });
  }

  release(): void {
    this.match({});
  }
}
