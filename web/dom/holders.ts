import type { Vector } from "carom";
import { holderOf } from "../canvas/style-watch.ts";
import { type Arena, LAYOUT_NOISE, sizeOf, spanned } from "./arena.ts";

/** The box that a ball is laid out in, by its centre in the world. */
export interface Holder extends Vector {
  /** The world's units for each of its pixels. */
  scale: number;
  angle: number;
  /** What changes when its contents may have moved within it, and not when it is only carried. */
  layout: number[];
}

function scaleOf(holder: HTMLElement, angle: number, shownWidth: number): number {
  // The style has the fraction of a pixel, but leaves out a scroll bar, and a run of text has none.
  const [fine, whole] = [
    sizeOf(holder),
    { width: holder.offsetWidth, height: holder.offsetHeight },
  ];
  const [size, error] = Math.abs(fine.width - whole.width) < 1 ? [fine, LAYOUT_NOISE] : [whole, 1];
  const { width } = spanned(size, angle);
  return width > 0 && Math.abs(shownWidth - width) > error ? shownWidth / width : 1;
}

/** The holders at one moment. Each is measured once, however many balls it has. */
export class Holders {
  readonly arena: Arena;
  readonly #known = new Map<Element, Holder | null>();

  constructor(arena: Arena) {
    this.arena = arena;
  }

  /** The nearest that has a box, as a slot has not. */
  of(element: Element): Holder | null {
    const holder = holderOf(element);
    if (!holder) return null;
    if (!this.#known.has(holder)) {
      const hasBox = holder.getClientRects().length > 0;
      this.#known.set(holder, hasBox ? this.#measure(holder as HTMLElement) : this.of(holder));
    }
    return this.#known.get(holder)!;
  }

  /** It is `null` for one that is scaled to nothing, as an entrance may begin. */
  #measure(holder: HTMLElement): Holder | null {
    const { x, y, width, height } = this.arena.boxOf(holder);
    const angle = this.arena.angleOf(holder);
    const scale = scaleOf(holder, angle, width);
    if (scale === 0) return null;
    const { offsetLeft, offsetTop, scrollLeft, scrollTop } = holder;
    const { camera, placement } = this.arena;
    const layout = [
      ...[width / scale, height / scale, offsetLeft, offsetTop, scrollLeft, scrollTop],
      // While the container itself is turned, as in an entrance, nothing in it is measured truly.
      ...[camera.width * placement.scale.x, camera.height * placement.scale.y],
    ];
    return { x, y, scale, angle, layout };
  }
}
