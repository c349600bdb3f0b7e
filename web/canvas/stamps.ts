/**
 * Paints a crowd of small circles straight into pixels. A canvas spends microseconds on each path,
 * however small; copying a ready-made stamp of a few dozen pixels takes a small part of that.
 */

import { type Context2D, overlay, resize, scratchContext } from "./pen.ts";

/** In device pixels. Above it, the canvas's own filling of spans is as quick. */
export const MAX_STAMP_RADIUS = 12;

/** Stamps come in steps of a quarter of a pixel in position, and an eighth in radius. */
const PLACES = 4;
const SIZES = 8;
/** A smaller circle is drawn this large, so that it does not vanish. */
const MIN_RADIUS = 0.5;

/** One entry for each pixel covered: its offset in the sheet × 256 + its coverage. */
type Stamp = Int32Array;

/** How much of each pixel, at these distances from its centre, a disc covers. */
function coverage(distances: number[], r: number): number[] {
  if (r <= 0) return distances.map(() => 0);
  const shares = distances.map((distance) => Math.min(1, Math.max(0, r + 0.5 - distance)));
  if (r >= 2) return shares;
  // The ramp treats the rim as straight, which overstates a tiny disc: scale it to the true area.
  const total = shares.reduce((sum, share) => sum + share);
  return shares.map((share) => total && Math.min(1, (share * Math.PI * r * r) / total));
}

/** `color`, at opacity `alpha` (1 to 255), over the pixel `under`. Neither is premultiplied. */
function blend(color: number, alpha: number, under: number): number {
  const total = alpha + ((((under >>> 24) * (255 - alpha) + 128) * 257) >> 16);
  if (((color ^ under) & 0xffffff) === 0) return (color & 0xffffff) | (total << 24);
  const share = ((alpha << 8) / total) | 0;
  const mix = (bits: number): number =>
    ((Math.imul(color & bits, share) + Math.imul(under & bits, 256 - share)) >>> 8) & bits;
  return mix(0xff00ff) | mix(0xff00) | (total << 24);
}

/** A transparent sheet of device pixels, with a margin so that no stamp needs clipping. */
export class StampSheet {
  readonly #layer = scratchContext();
  readonly #image: ImageData;
  readonly #pixels: Int32Array;
  readonly #stride: number;
  /** How far from its centre a stamp can reach. */
  readonly #reach: number;
  readonly #stamps: (Stamp | undefined)[];

  constructor(
    readonly width: number,
    readonly height: number,
    readonly lineWidth: number,
  ) {
    this.#reach = Math.ceil(MAX_STAMP_RADIUS + lineWidth / 2) + 2;
    this.#stride = width + 4 * this.#reach;
    this.#image = new ImageData(this.#stride, height + 4 * this.#reach);
    this.#pixels = new Int32Array(this.#image.data.buffer);
    this.#stamps = Array.from({ length: (MAX_STAMP_RADIUS * SIZES + 1) * PLACES * PLACES * 2 });
    resize(this.#layer.canvas, width, height);
  }

  clear(): void {
    this.#pixels.fill(0);
  }

  /** A disc of colour `rgba`, or its outline. */
  add(x: number, y: number, r: number, rgba: number, isOutline: boolean): void {
    const reach = this.#reach;
    if (!(x > -reach && y > -reach && x < this.width + reach - 1 && y < this.height + reach - 1)) {
      return;
    }
    const column = ((x + 2 * reach) * PLACES + 0.5) | 0;
    const row = ((y + 2 * reach) * PLACES + 0.5) | 0;
    const size = (Math.max(r, MIN_RADIUS) * SIZES + 0.5) | 0;
    const placeX = column % PLACES;
    const placeY = row % PLACES;
    const key = ((size * PLACES + placeY) * PLACES + placeX) * 2 + (isOutline ? 1 : 0);
    const stamp = (this.#stamps[key] ??= this.#cut(
      placeX / PLACES,
      placeY / PLACES,
      size / SIZES,
      isOutline,
    ));
    const origin = ((row / PLACES) | 0) * this.#stride + ((column / PLACES) | 0);
    this.#press(stamp, origin, rgba);
  }

  paintOn(context: Context2D): void {
    this.#layer.putImageData(this.#image, -2 * this.#reach, -2 * this.#reach);
    overlay(context, this.#layer.canvas);
  }

  #press(stamp: Stamp, origin: number, color: number): void {
    const pixels = this.#pixels;
    const opacity = (color >>> 24) + 1;
    const rgb = color & 0xffffff;
    // Whole-number arithmetic, spelt out, spares each pixel its checks for overflow.
    for (let i = 0, { length } = stamp; i < length; i++) {
      const entry = stamp[i];
      const at = (origin + (entry >> 8)) | 0;
      const alpha = Math.imul(entry & 255, opacity) >> 8;
      const under = pixels[at];
      if (under === 0 || alpha === 255) pixels[at] = rgb | (alpha << 24);
      else if (alpha > 0) pixels[at] = blend(color, alpha, under);
    }
  }

  /** The stamp of a circle centred (x, y) from the corner of the pixel at offset 0. */
  #cut(x: number, y: number, r: number, isOutline: boolean): Stamp {
    const rim = isOutline ? this.lineWidth / 2 : 0;
    const reach = Math.ceil(r + rim) + 1;
    const offsets: number[] = [];
    const distances: number[] = [];
    for (let row = -reach; row <= reach; row++) {
      for (let column = -reach; column <= reach; column++) {
        offsets.push(row * this.#stride + column);
        distances.push(Math.hypot(column + 0.5 - x, row + 0.5 - y));
      }
    }
    const outer = coverage(distances, r + rim);
    const hole = coverage(distances, isOutline ? r - rim : 0);
    const entries = offsets.map(
      (offset, i) => offset * 256 + Math.round(255 * Math.max(0, outer[i] - hole[i])),
    );
    return Int32Array.from(entries.filter((entry) => entry & 255));
  }
}
