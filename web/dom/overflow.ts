import { StylePins } from "../canvas/style-pins.ts";
import { holdersOf } from "./arena.ts";

/** In CSS pixels: more than the corner of a turned ball's box sticks out. */
const CLEARANCE = 64;

/** Has the balls clipped by the container, and by nothing smaller. */
export class Overflow {
  readonly #container: HTMLElement;
  readonly #pins: StylePins;
  /** Those of the balls, each with its pins. */
  readonly #holders = new Map<Element, StylePins>();

  /** `pins` are the container's. */
  constructor(container: HTMLElement, pins: StylePins) {
    this.#container = container;
    this.#pins = pins;
  }

  follow(balls: Element[]): void {
    const holders = new Set(balls.flatMap((ball) => holdersOf(ball, this.#container)));
    for (const [holder, pins] of this.#holders) {
      if (holders.delete(holder)) continue;
      pins.clear();
      this.#holders.delete(holder);
    }
    for (const holder of holders) this.#holders.set(holder, new StylePins(holder as HTMLElement));
  }

  /** A ball would vanish as it fell out of a row that hides its overflow. */
  open(): void {
    const { clientWidth, clientHeight } = this.#container;
    for (const [holder, pins] of this.#holders) {
      const isSmaller = holder.clientWidth < clientWidth || holder.clientHeight < clientHeight;
      if (!isSmaller || getComputedStyle(holder).overflow === "visible") continue;
      for (const name of ["overflow-x", "overflow-y"]) pins.set(name, "visible");
    }
  }

  /**
   * The box of a turned ball reaches past the walls, which would make the page scroll. So the
   * container is clipped at its sides, and at its floor unless the page goes on below.
   */
  confine(hasWalls: boolean): void {
    const container = this.#container;
    const { body, documentElement } = container.ownerDocument;
    // The overflow of these is the window's own.
    if (container === body || container === documentElement) return;
    const { overflowX, overflowY } = getComputedStyle(container);
    const below =
      documentElement.getBoundingClientRect().bottom - container.getBoundingClientRect().bottom;
    if (overflowX === "visible") this.#pins.set("overflow-x", "clip");
    if (hasWalls && below >= CLEARANCE) this.#pins.remove("overflow-y");
    else if (overflowY === "visible") this.#pins.set("overflow-y", "clip");
  }

  release(): void {
    this.follow([]);
  }
}
