/** The canvas as an element of a page: its size, its pixel ratio and where the pointer is on it. */

import type { Vector } from "carom";
import type { Size } from "./camera.ts";
import { resize } from "./pen.ts";

export interface ClientPoint {
  clientX: number;
  clientY: number;
}

interface ContentBox extends Size {
  /** Border and padding, on each side. */
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** Browsers refuse to paint on a canvas of many more pixels. */
const MAX_PIXELS = 4096 * 4096;

/** The part of the element that shows the picture, in CSS pixels, before any transform. */
export function contentBox(canvas: HTMLCanvasElement): ContentBox {
  const style = getComputedStyle(canvas);
  const pixels = (name: string): number => parseFloat(style.getPropertyValue(name)) || 0;
  const [left, top, right, bottom] = ["left", "top", "right", "bottom"].map(
    (side) => pixels(`border-${side}-width`) + pixels(`padding-${side}`),
  );
  const hasFrame = style.boxSizing === "border-box";
  const width = pixels("width") - (hasFrame ? left + right : 0);
  const height = pixels("height") - (hasFrame ? top + bottom : 0);
  return { left, top, right, bottom, width, height };
}

/** Keeps one pixel of a canvas to each pixel of the screen, without disturbing the layout. */
export class Surface {
  size: Size = { width: 0, height: 0 };
  readonly #canvas: HTMLCanvasElement;
  readonly #observer: ResizeObserver;
  readonly #ownStyles: [name: string, value: string][];
  /** The `width` and `height` that the owner gave the canvas, and those that we gave it last. */
  #natural: Size;
  #fitted: Size;
  #isMeasured = false;

  constructor(canvas: HTMLCanvasElement) {
    this.#canvas = canvas;
    this.#natural = this.#fitted = { width: canvas.width, height: canvas.height };
    this.#ownStyles = ["contain", "contain-intrinsic-size", "aspect-ratio"].map((name) => [
      name,
      canvas.style.getPropertyValue(name),
    ]);
    this.#pinNaturalSize();
    this.#observer = new ResizeObserver(() => (this.#isMeasured = false));
    this.#observer.observe(canvas);
  }

  /** Follows a change of size or pixel ratio, if there was one. This wipes the canvas. */
  fit(): void {
    const canvas = this.#canvas;
    for (const side of ["width", "height"] as const) {
      if (canvas[side] === this.#fitted[side]) continue;
      this.#natural = { ...this.#natural, [side]: canvas[side] };
      this.#pinNaturalSize();
    }
    if (!this.#isMeasured) this.size = contentBox(canvas);
    this.#isMeasured = true;
    const { width, height } = this.size;
    if (width > 0 && height > 0) {
      const ratio = Math.min(devicePixelRatio, Math.sqrt(MAX_PIXELS / (width * height)));
      resize(canvas, Math.round(width * ratio), Math.round(height * ratio));
    }
    this.#fitted = { width: canvas.width, height: canvas.height };
  }

  /** A pointer's place in CSS pixels from the picture's corner, under any scroll, zoom or scale. */
  locate({ clientX, clientY }: ClientPoint): Vector {
    const outer = this.#canvas.getBoundingClientRect();
    const box = contentBox(this.#canvas);
    this.size = box;
    return {
      x: ((clientX - outer.left) * (box.left + box.width + box.right)) / outer.width - box.left,
      y: ((clientY - outer.top) * (box.top + box.height + box.bottom)) / outer.height - box.top,
    };
  }

  /** Hands the canvas back as it was given, so that mounting again does not compound the ratio. */
  release(): void {
    this.#observer.disconnect();
    this.#restoreStyles();
    resize(this.#canvas, this.#natural.width, this.#natural.height);
  }

  #restoreStyles(): void {
    for (const [name, value] of this.#ownStyles) this.#canvas.style.setProperty(name, value);
  }

  /**
   * Where CSS leaves a canvas's size open, its count of pixels decides, so each rise in resolution
   * would enlarge it and call for another. Size containment cuts that loop and leaves CSS in charge.
   */
  #pinNaturalSize(): void {
    const { style } = this.#canvas;
    const { width, height } = this.#natural;
    this.#restoreStyles();
    const hasOwnShape = /^\d/.test(getComputedStyle(this.#canvas).aspectRatio);
    if (!hasOwnShape) style.aspectRatio = `auto ${width} / ${height}`;
    style.contain = "size";
    style.containIntrinsicSize = `${width}px ${height}px`;
    this.#isMeasured = false;
  }
}
