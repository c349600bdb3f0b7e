/**
 * Paints circles' labels and pictures. A canvas shapes text and scales an SVG afresh at each new
 * angle, so each face is painted once, finer than the screen, and that sprite is turned instead.
 */

import { type Ink, styleOf } from "./ink.ts";
import { Label } from "./label.ts";
import { contrastOf, type Paint } from "./paint.ts";
import { type Context2D, scratchContext, traceCircle } from "./pen.ts";
import type { Bitmap } from "./pictures.ts";

/** In device pixels. A smaller face could not be made out, and a larger is painted directly. */
export const MIN_FACE_RADIUS = 3;
const MAX_SPRITE_RADIUS = 200;
/** A sprite has from this many pixels to 2 for each of the screen's; more would be skipped over. */
const MIN_FINENESS = Math.SQRT2;

export interface Face {
  label: string | undefined;
  picture: Bitmap | undefined;
  /** The circle's own colour. */
  paint: Paint | null;
}

interface Sprite extends Face {
  canvas: OffscreenCanvas;
  radius: number;
  /** What else it was painted with. */
  style: string;
}

/** Of the last frame, by circle. */
const spritesByContext = new WeakMap<Context2D, Map<number, Sprite>>();

/** Covers the circle, with the picture's own proportions. */
function paintPicture(context: Context2D, picture: Bitmap, r: number): void {
  // An SVG may have no size of its own.
  const [width, height] = [picture.width || 1, picture.height || 1];
  const scale = r / Math.min(width, height);
  context.save();
  traceCircle(context, 0, 0, r);
  context.clip();
  context.imageSmoothingQuality = "high";
  context.drawImage(
    picture,
    -scale * width,
    -scale * height,
    2 * scale * width,
    2 * scale * height,
  );
  context.restore();
}

/** The faces of one frame. */
export class FacePainter {
  readonly #context: Context2D;
  readonly #ratio: number;
  readonly #ink: Ink;
  readonly #fontFamily: string;
  readonly #style: string;
  readonly #old: Map<number, Sprite> | undefined;
  readonly #sprites = new Map<number, Sprite>();
  /** So that circles which look alike share one. */
  readonly #alike = new Map<Bitmap | undefined, Map<string, Sprite>>();

  constructor(context: Context2D, ratio: number, ink: Ink) {
    this.#context = context;
    this.#ratio = ratio;
    this.#ink = ink;
    this.#fontFamily = styleOf(context.canvas)?.fontFamily || "sans-serif";
    // A web font may come after the first frame.
    const fonts = typeof document === "undefined" ? "" : document.fonts.status;
    this.#style = [ink.css, this.#fontFamily, fonts].join();
    this.#old = spritesByContext.get(context);
    spritesByContext.set(context, this.#sprites);
  }

  /** (x, y) and `r` are in CSS pixels. */
  draw(id: number, face: Face, x: number, y: number, r: number, angle: number): void {
    const context = this.#context;
    context.save();
    context.translate(x, y);
    context.rotate(-angle % (2 * Math.PI));
    if (r * this.#ratio > MAX_SPRITE_RADIUS) {
      this.#paint(context, face, this.#labelOf(context, face), r);
    } else {
      const { canvas, radius } = this.#spriteFor(id, face, r * this.#ratio);
      const [width, height] = [(canvas.width * r) / radius, (canvas.height * r) / radius];
      context.drawImage(canvas, -width / 2, -height / 2, width, height);
    }
    context.restore();
  }

  #labelOf(context: Context2D, { label }: Face): Label | undefined {
    return label ? new Label(context, label, this.#fontFamily) : undefined;
  }

  #paint(context: Context2D, { picture, paint }: Face, label: Label | undefined, r: number): void {
    if (picture) {
      paintPicture(context, picture, r);
      label?.paint(context, r, "white", "black");
    } else label?.paint(context, r, paint?.rgba ? contrastOf(paint) : this.#ink.css);
  }

  #spriteFor(id: number, face: Face, pixels: number): Sprite {
    const radius = MIN_FINENESS ** Math.ceil(Math.log(pixels) / Math.log(MIN_FINENESS) + 1);
    const old = this.#old?.get(id);
    const isGood =
      old?.radius === radius &&
      old.label === face.label &&
      old.picture === face.picture &&
      old.paint === face.paint &&
      old.style === this.#style;
    const sprite = isGood ? old : this.#makeSprite(face, radius);
    this.#sprites.set(id, sprite);
    return sprite;
  }

  #makeSprite(face: Face, radius: number): Sprite {
    const alike = this.#alike.get(face.picture) ?? new Map<string, Sprite>();
    this.#alike.set(face.picture, alike);
    const key = JSON.stringify([radius, face.label, face.paint?.css]);
    let sprite = alike.get(key);
    if (sprite) return sprite;
    const context = scratchContext();
    const { canvas } = context;
    const label = this.#labelOf(context, face);
    // Turning a sprite costs by its area, so one of text alone is cut close.
    const box = label && !face.picture ? label : { halfWidth: 1, halfHeight: 1 };
    canvas.width = 2 * Math.ceil(radius * box.halfWidth + 1);
    canvas.height = 2 * Math.ceil(radius * box.halfHeight + 1);
    context.translate(canvas.width / 2, canvas.height / 2);
    this.#paint(context, face, label, radius);
    alike.set(key, (sprite = { ...face, canvas, radius, style: this.#style }));
    return sprite;
  }
}
