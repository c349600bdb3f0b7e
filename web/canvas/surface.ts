/** The canvas as an element of a page: its size, its pixel ratio and where the pointer is on it. */

import type { Size } from "./camera.ts";
import { resize } from "./pen.ts";
import { contentBox, Placement } from "./placement.ts";
import { StylePins } from "./style-pins.ts";

/** Browsers refuse to paint on a canvas of many more pixels. */
const MAX_PIXELS = 4096 * 4096;

/** The canvas's pixels for a size on the page. */
function pixelsFor({ width, height }: Size): Size {
  const ratio = Math.min(devicePixelRatio, Math.sqrt(MAX_PIXELS / (width * height)));
  const by = (round: (length: number) => number): Size => ({
    width: Math.max(1, round(width * ratio)),
    height: Math.max(1, round(height * ratio)),
  });
  const nearest = by(Math.round);
  return nearest.width * nearest.height <= MAX_PIXELS ? nearest : by(Math.floor);
}

/** Whether `pixels` has the proportions of `size`, but for rounding. */
function isShapedLike(pixels: Size, { width, height }: Size): boolean {
  return Math.abs(pixels.width * height - pixels.height * width) <= (width + height) / 2;
}

/**
 * Keeps one pixel of a canvas to each pixel of the screen, without disturbing the layout.
 *
 * Where CSS leaves a canvas's size open, its count of pixels decides, so each rise in resolution
 * would enlarge it and call for another. Inline styles, here called pins, cut that loop. They
 * would also overrule the page's own CSS, so each is kept only while it is needed.
 */
export class Surface {
  size: Size = { width: 0, height: 0 };
  readonly #canvas: HTMLCanvasElement;
  readonly #style: CSSStyleDeclaration;
  readonly #observer: ResizeObserver;
  readonly #pins: StylePins;
  /** The `width` and `height` that the owner gave the canvas, and those that we gave it last. */
  #natural: Size;
  #fitted: Size;
  /** What the last fit went by, besides the size; `null` once that may have changed. */
  #circumstances: string | null = null;

  constructor(canvas: HTMLCanvasElement, onResize: () => void) {
    this.#pins = new StylePins(canvas);
    this.#canvas = canvas;
    this.#style = getComputedStyle(canvas);
    this.#natural = this.#fitted = { width: canvas.width, height: canvas.height };
    // As attributes, the two give the canvas an aspect-ratio that any CSS overrules.
    Object.assign(canvas, this.#natural);
    this.#observer = new ResizeObserver(() => {
      this.#circumstances = null;
      onResize();
    });
    this.#observer.observe(canvas);
  }

  /** Follows a change of size or pixel ratio, if there was one. That wipes the canvas. */
  fit(): void {
    const canvas = this.#canvas;
    for (const side of ["width", "height"] as const) {
      if (canvas[side] === this.#fitted[side]) continue;
      this.#natural = { ...this.#natural, [side]: canvas[side] };
      this.#circumstances = null;
    }
    const circumstances = (): string => `${devicePixelRatio} ${this.#style.aspectRatio}`;
    if (this.#circumstances === circumstances()) return;
    this.#pinNaturalSize();
    this.size = contentBox(canvas);
    if (this.size.width > 0 && this.size.height > 0) this.#sharpen();
    this.#fitted = { width: canvas.width, height: canvas.height };
    this.#circumstances = circumstances();
  }

  /** Where the picture is in the window now. */
  placement(): Placement {
    const box = contentBox(this.#canvas);
    this.size = box;
    return new Placement(this.#canvas, box);
  }

  /** Hands the canvas back as it was given, so that mounting again does not compound the ratio. */
  release(): void {
    this.#observer.disconnect();
    this.#pins.clear();
    resize(this.#canvas, this.#natural.width, this.#natural.height);
  }

  /** Has the canvas laid out as it would be if we had never touched it. */
  #pinNaturalSize(): void {
    const { width, height } = this.#natural;
    this.#pins.clear();
    this.#pins.set("contain", "size");
    this.#pins.set("contain-intrinsic-size", `${width}px ${height}px`);
    if (!/^\d/.test(this.#style.aspectRatio)) this.#pinProportions();
  }

  #pinProportions(): void {
    this.#pins.set("aspect-ratio", `auto ${this.#natural.width} / ${this.#natural.height}`);
  }

  #sharpen(): void {
    const pixels = pixelsFor(this.size);
    const widthBefore = this.#style.width;
    resize(this.#canvas, pixels.width, pixels.height);
    if (isShapedLike(pixels, this.#natural)) {
      this.#pins.remove("aspect-ratio");
      // The page's `aspect-ratio: auto` takes away the one that the attributes give.
      if (this.#style.aspectRatio === "auto") this.#pinProportions();
    }
    const hasGrown = Math.abs(parseFloat(this.#style.width) - parseFloat(widthBefore)) > 1;
    if (hasGrown) this.#pins.set("width", widthBefore);
  }
}
