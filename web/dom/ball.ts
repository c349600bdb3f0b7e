import type { Vector, World } from "carom";
import { isDisposed } from "../canvas/scenery.ts";
import { StylePins } from "../canvas/style-pins.ts";
import { type Arena, isSameLayout, LAYOUT_NOISE, sizeOf } from "./arena.ts";
import type { Holder, Holders } from "./holders.ts";

/** What the layout makes of a ball's element, in the world's units. */
interface Seat extends Vector {
  r: number;
  /** The world's units for each of the element's pixels. */
  scale: number;
  /** How its holders turn it. */
  angle: number;
  /** From its `transform-origin` to where its `transform` puts its centre, in its own pixels. */
  pivot: Vector;
}

/** A holder that has grown this many times has magnified the error of a measurement as much. */
const MAX_GROWTH = 4;

function turned({ x, y }: Vector, angle: number, scale: number): Vector {
  const [cos, sin] = [scale * Math.cos(angle), scale * Math.sin(angle)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

/** Takes a seat in the holder's own pixels, from its centre, to the world. */
function carried(own: Seat, holder: Holder): Seat {
  const { scale, angle } = holder;
  const { x, y } = turned(own, angle, scale);
  const sizes = { r: scale * own.r, scale: scale * own.scale };
  return { x: holder.x + x, y: holder.y + y, ...sizes, angle, pivot: own.pivot };
}

/** The way to a point, in the pixels and directions of a seat or a holder. */
function within({ x, y, scale, angle }: Seat | Holder, point: Vector): Vector {
  return turned({ x: point.x - x, y: point.y - y }, -angle, 1 / scale);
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
  /** The seat within its holder, which an animation of that carries along unchanged. */
  #ownSeat: Seat | null = null;
  /** What that was measured under. While that holds, any other move is the page's own effect. */
  #circumstances: number[] = [];
  #measuredScale = 0;
  /** How far it is shown from its seat, in its own pixels, and how turned. */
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
  measure(holders: Holders, isLoose: boolean): void {
    const [before, seat] = [this.#seat, this.#seatIn(holders)];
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
    const { x, y } = within(seat, at ?? seat);
    if (x === shown.x && y === shown.y && angle === shown.angle) return;
    this.#shown = { x, y, angle };
    // These two apply outside the page's `scale` and `transform`. A turn about another point
    // than the centre would carry that along, and is made up for.
    const [{ pivot }, swung] = [seat, turned(seat.pivot, -angle, 1)];
    const translate = `${x + pivot.x - swung.x}px ${-y + pivot.y - swung.y}px`;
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

  #seatIn(holders: Holders): Seat | null {
    const holder = holders.of(this.#element);
    if (!holder) return null;
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = this.#element;
    const circumstances = [...holder.layout, offsetLeft, offsetTop, offsetWidth, offsetHeight];
    const hasGrown = holder.scale > MAX_GROWTH * this.#measuredScale;
    if (!this.#ownSeat || hasGrown || !isSameLayout(circumstances, this.#circumstances)) {
      this.#ownSeat = this.#measureWithin(holder, holders.arena);
      [this.#circumstances, this.#measuredScale] = [circumstances, holder.scale];
    }
    return this.#ownSeat && carried(this.#ownSeat, holder);
  }

  #measureWithin(holder: Holder, arena: Arena): Seat | null {
    const element = this.#element;
    const { width, height } = sizeOf(element);
    if (!(width > 0 && height > 0)) return null;
    const { x, y } = within(holder, arena.boxOf(element));
    const style = getComputedStyle(element);
    const zoom = parseFloat(style.getPropertyValue("zoom")) || 1;
    const origin = style.transformOrigin.split(" ").map(parseFloat);
    const centre = { x: width / 2 - origin[0], y: height / 2 - origin[1] };
    return {
      x: x - zoom * this.#shown.x,
      y: y - zoom * this.#shown.y,
      r: (zoom * Math.max(width, height)) / 2,
      scale: zoom,
      angle: 0,
      pivot: new DOMMatrix(style.transform).transformPoint(centre),
    };
  }
}
