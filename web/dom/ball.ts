import type { Vector, World } from "carom";
import { isDisposed } from "../canvas/scenery.ts";
import { StylePins } from "../canvas/style-pins.ts";
import { holderOf } from "../canvas/style-watch.ts";
import { type Arena, isSameLayout, LAYOUT_NOISE, sizeOf } from "./arena.ts";

/** What the layout makes of a ball's element, in the world's units. */
interface Seat extends Vector {
  r: number;
  /** The world's units for each of the element's pixels. */
  scale: number;
  /** From its `transform-origin` to where its `transform` puts its centre, in its own pixels. */
  pivot: Vector;
}

/** The nearest holder that has a box, as a slot has not. */
function boxRound(element: Element): Element | null {
  const holder = holderOf(element);
  return !holder || holder.getClientRects().length > 0 ? holder : boxRound(holder);
}

/** The scale that the elements between a ball and the container give it. */
function scaleWithin(parent: Element, shownWidth: number): number {
  const { width } = sizeOf(parent);
  return width > 0 && Math.abs(shownWidth - width) > 1 ? shownWidth / width : 1;
}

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
  readonly #effect: KeyframeEffect;
  readonly #animation: Animation;
  #seat: Seat | null = null;
  /** What the seat was measured under. While that holds, any other move is the page's own effect. */
  #circumstances: number[] = [];
  /** How far it is shown from its seat, and how turned. */
  #shown = { x: 0, y: 0, angle: 0 };

  constructor(element: HTMLElement, world: World) {
    this.#element = element;
    this.#world = world;
    this.#pins = new StylePins(element);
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
    this.#circumstances = [];
  }

  /** Reads the layout and follows it. Until `isLoose`, the circle stays on its seat. */
  measure(arena: Arena, isLoose: boolean): void {
    const [before, seat] = [this.#seat, this.#seatIn(arena)];
    this.#seat = seat;
    if (!seat) return this.#removeCircle();
    const { x: cx, y: cy, r } = seat;
    if (this.id === null) this.id = this.#world.addCircle({ cx, cy, r });
    else if (before && this.#world.has(this.id)) {
      if (Math.abs(r - before.r) > LAYOUT_NOISE) this.#world.set(this.id, { r });
      if (isLoose || isSameLayout([cx, cy], [before.x, before.y])) return;
      const pose = this.#world.poseOf(this.id);
      const isSeated = isSameLayout([pose.cx, pose.cy], [before.x, before.y]);
      if (isSeated) this.#world.set(this.id, { cx, cy });
    }
  }

  /** Shows it at a place in the world, or with none on its seat. */
  show(at: Vector | null, angle: number): void {
    const [seat, shown] = [this.#seat, this.#shown];
    if (!seat) return;
    const [x, y] = at ? [at.x - seat.x, at.y - seat.y] : [0, 0];
    if (x === shown.x && y === shown.y && angle === shown.angle) return;
    this.#shown = { x, y, angle };
    const { scale, pivot } = seat;
    // These two apply outside the page's `scale` and `transform`. A turn about another point
    // than the centre would carry that along, and is made up for.
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const right = x / scale + pivot.x - (pivot.x * cos + pivot.y * sin);
    const down = -y / scale + pivot.y - (pivot.y * cos - pivot.x * sin);
    const translate = `${right}px ${down}px`;
    this.#effect.setKeyframes([angle ? { translate, rotate: `${-angle}rad` } : { translate }]);
  }

  release(): void {
    this.#animation.cancel();
    this.#pins.clear();
    this.#removeCircle();
  }

  #removeCircle(): void {
    if (this.id !== null && !isDisposed(this.#world)) this.#world.remove(this.id);
    this.id = null;
  }

  #seatIn(arena: Arena): Seat | null {
    const element = this.#element;
    const parent = boxRound(element);
    if (!parent) return null;
    const around = arena.boxOf(parent);
    const circumstances = [
      ...[around.x, around.y, around.width, around.height, parent.scrollLeft, parent.scrollTop],
      ...[element.offsetLeft, element.offsetTop, element.offsetWidth, element.offsetHeight],
    ];
    if (this.#seat && isSameLayout(circumstances, this.#circumstances)) return this.#seat;
    this.#circumstances = circumstances;
    const { width, height } = sizeOf(element);
    if (!(width > 0 && height > 0)) return null;
    const { x, y } = arena.boxOf(element);
    const scale = scaleWithin(parent, around.width);
    // It was moved in its own pixels, whose scale may have changed since.
    const growth = scale / (this.#seat?.scale ?? scale);
    this.#shown = { ...this.#shown, x: growth * this.#shown.x, y: growth * this.#shown.y };
    const { transform, transformOrigin } = getComputedStyle(element);
    const origin = transformOrigin.split(" ").map(parseFloat);
    const centre = { x: width / 2 - origin[0], y: height / 2 - origin[1] };
    return {
      x: x - this.#shown.x,
      y: y - this.#shown.y,
      r: (scale * Math.max(width, height)) / 2,
      scale,
      pivot: new DOMMatrix(transform).transformPoint(centre),
    };
  }
}
