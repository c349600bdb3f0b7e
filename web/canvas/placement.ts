/** Where an element's box is in the window. */

import type { Vector } from "carom";
import type { Size } from "./camera.ts";

export interface ClientPoint {
  clientX: number;
  clientY: number;
}

/** A box within an element, in CSS pixels, before any transform. */
export interface InnerBox extends Size {
  /** From it to the element's outer edge, on each side. */
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The part of the element that is within its border and padding. */
export function contentBox(element: Element): InnerBox {
  const style = getComputedStyle(element);
  // What is not laid out keeps its lengths as written, and "100%" is not 100 pixels.
  const isLaidOut = element.getClientRects().length > 0;
  const pixels = (name: string): number =>
    (isLaidOut && parseFloat(style.getPropertyValue(name))) || 0;
  const [left, top, right, bottom] = ["left", "top", "right", "bottom"].map(
    (side) => pixels(`border-${side}-width`) + pixels(`padding-${side}`),
  );
  const hasFrame = style.boxSizing === "border-box";
  const width = pixels("width") - (hasFrame ? left + right : 0);
  const height = pixels("height") - (hasFrame ? top + bottom : 0);
  return { left, top, right, bottom, width, height };
}

export function outerSize({ left, top, right, bottom, width, height }: InnerBox): Size {
  return { width: left + width + right, height: top + height + bottom };
}

/** Maps the window to CSS pixels from a box's corner, under any scroll, zoom or scale. */
export class Placement {
  /** The window's pixels for each of the box's. */
  readonly scale: Vector;
  readonly #corner: Vector;

  constructor(element: Element, box: InnerBox) {
    const [shown, laidOut] = [element.getBoundingClientRect(), outerSize(box)];
    const [x, y] = [shown.width / laidOut.width, shown.height / laidOut.height];
    this.scale = { x, y };
    this.#corner = { x: shown.left + x * box.left, y: shown.top + y * box.top };
  }

  toBox({ clientX, clientY }: ClientPoint): Vector {
    const { x, y } = this.#corner;
    return { x: (clientX - x) / this.scale.x, y: (clientY - y) / this.scale.y };
  }

  toWindow({ x, y }: Vector): ClientPoint {
    const corner = this.#corner;
    return { clientX: corner.x + x * this.scale.x, clientY: corner.y + y * this.scale.y };
  }
}
