import type { Vector, World } from "carom";
import { turned } from "../canvas/outline.ts";
import { isDisposed } from "../canvas/scenery.ts";
import { StylePins } from "../canvas/style-pins.ts";
import { isSameLayout, LAYOUT_NOISE } from "./arena.ts";
import type { Holders } from "./holders.ts";
import { type Seat, SeatFinder, within } from "./seat.ts";

/**
 * An element and its circle. The element keeps its place in the layout, and is moved from there by
 * an animation that stands still. Unlike an inline style, that adds to the page's own transforms,
 * sets off no transition, and is not wiped by a framework.
 */
export class Ball {
  id: number | null = null;
  readonly #element: HTMLElement;
  readonly #world: World;
  readonly #pins: StylePins;
  readonly #finder: SeatFinder;
  readonly #effect: KeyframeEffect;
  readonly #animation: Animation;
  #seat: Seat | null = null;
  /** Where, and how large, the circle was last made. Changes too small to count add up against it. */
  #given = { cx: 0, cy: 0, r: 0 };
  /** How far it is shown from its seat, in its own pixels, and how turned. */
  #shown = { x: 0, y: 0, angle: 0 };

  constructor(element: HTMLElement, world: World) {
    this.#element = element;
    this.#world = world;
    this.#pins = new StylePins(element);
    this.#finder = new SeatFinder(element);
    this.#effect = new KeyframeEffect(element, null, { fill: "both", composite: "add" });
    this.#animation = new Animation(this.#effect);
    this.#animation.persist();
    this.#animation.finish();
  }

  /** Lets the page's own `display` be read. */
  unbox(): void {
    this.#pins.clear();
  }

  get isInline(): boolean {
    return getComputedStyle(this.#element).display === "inline";
  }

  /** No transform applies to a run of text. */
  box(): void {
    this.#pins.set("display", "inline-block");
  }

  forgetSeat(): void {
    this.#finder.forget();
  }

  /** Reads the layout and follows it. Until `isLoose`, the circle stays on its seat. */
  measure(holders: Holders, isLoose: boolean): void {
    this.#seat = this.#finder.find(holders, this.#shown);
    if (!this.#seat) return this.#removeCircle();
    const [world, given, { x: cx, y: cy, r }] = [this.#world, this.#given, this.#seat];
    if (this.id === null) this.id = world.addCircle((this.#given = { cx, cy, r }));
    else if (world.has(this.id)) {
      if (Math.abs(r - given.r) > LAYOUT_NOISE) this.#give(this.id, { r });
      if (isLoose || isSameLayout([cx, cy], [given.cx, given.cy])) return;
      const pose = world.poseOf(this.id);
      const isSeated = isSameLayout([pose.cx, pose.cy], [given.cx, given.cy]);
      if (isSeated) this.#give(this.id, { cx, cy });
    }
  }

  /** Shows it at a place in the world, or with none on its seat. */
  show(at: Vector | null, angle: number): void {
    const [seat, shown] = [this.#seat, this.#shown];
    if (!seat) return;
    const { x, y } = within(seat, at ?? seat);
    if (x === shown.x && y === shown.y && angle === shown.angle) return;
    this.#shown = { x, y, angle };
    // These two apply outside the page's `scale` and `transform`. A turn about another point
    // than the centre would carry that along, and is made up for.
    const [{ pivot }, swung] = [seat, turned(seat.pivot, -angle)];
    const translate = `${x + pivot.x - swung.x}px ${-y + pivot.y - swung.y}px`;
    this.#effect.setKeyframes([angle ? { translate, rotate: `${-angle}rad` } : { translate }]);
  }

  release(): void {
    this.#animation.cancel();
    this.#pins.clear();
    this.#removeCircle();
  }

  #give(id: number, fields: { r: number } | { cx: number; cy: number }): void {
    this.#world.set(id, fields);
    Object.assign(this.#given, fields);
  }

  #removeCircle(): void {
    if (this.id !== null && !isDisposed(this.#world)) this.#world.remove(this.id);
    this.id = null;
  }
}
