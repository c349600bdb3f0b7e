import type { Vector } from "carom";
import { turned } from "../canvas/outline.ts";
import { type Arena, isSameLayout, sizeOf } from "./arena.ts";
import type { Holder, Holders } from "./holders.ts";

/** What the layout makes of a ball's element, in the world's units. */
export interface Seat extends Vector {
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

/** Takes a seat in the holder's own pixels, from its centre, to the world. */
function carried(own: Seat, holder: Holder): Seat {
  const { scale, angle } = holder;
  const { x, y } = turned({ x: scale * own.x, y: scale * own.y }, angle);
  const sizes = { r: scale * own.r, scale: scale * own.scale };
  return { x: holder.x + x, y: holder.y + y, ...sizes, angle, pivot: own.pivot };
}

/** The way to a point, in the pixels and directions of a seat or a holder. */
export function within({ x, y, scale, angle }: Seat | Holder, point: Vector): Vector {
  return turned({ x: (point.x - x) / scale, y: (point.y - y) / scale }, -angle);
}

/** Finds an element's seat, and measures the element again only when its layout has changed. */
export class SeatFinder {
  readonly #element: HTMLElement;
  /** The seat within its holder, which an animation of that carries along unchanged. */
  #ownSeat: Seat | null = null;
  /** What that was measured under. While that holds, any other move is the page's own effect. */
  #circumstances: number[] = [];
  #measuredScale = 0;

  constructor(element: HTMLElement) {
    this.#element = element;
  }

  forget(): void {
    this.#ownSeat = null;
  }

  /** `shift` is how far the element is shown from its seat, in its own pixels. */
  find(holders: Holders, shift: Vector): Seat | null {
    const holder = holders.of(this.#element);
    if (!holder) return null;
    const { offsetLeft, offsetTop, offsetWidth, offsetHeight } = this.#element;
    const circumstances = [...holder.layout, offsetLeft, offsetTop, offsetWidth, offsetHeight];
    const hasGrown = holder.scale > MAX_GROWTH * this.#measuredScale;
    if (!this.#ownSeat || hasGrown || !isSameLayout(circumstances, this.#circumstances)) {
      this.#ownSeat = this.#measureWithin(holder, holders.arena, shift);
      [this.#circumstances, this.#measuredScale] = [circumstances, holder.scale];
    }
    return this.#ownSeat && carried(this.#ownSeat, holder);
  }

  #measureWithin(holder: Holder, arena: Arena, shift: Vector): Seat | null {
    const element = this.#element;
    const { width, height } = sizeOf(element);
    if (!(width > 0 && height > 0)) return null;
    const { x, y } = within(holder, arena.boxOf(element));
    const style = getComputedStyle(element);
    const zoom = parseFloat(style.getPropertyValue("zoom")) || 1;
    const origin = style.transformOrigin.split(" ").map(parseFloat);
    const centre = { x: width / 2 - origin[0], y: height / 2 - origin[1] };
    return {
      x: x - zoom * shift.x,
      y: y - zoom * shift.y,
      r: (zoom * Math.max(width, height)) / 2,
      scale: zoom,
      angle: 0,
      pivot: new DOMMatrix(style.transform).transformPoint(centre),
    };
  }
}
