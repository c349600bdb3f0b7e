/**
 * Paints circles' labels and pictures. A canvas shapes text and scales an SVG afresh at each new
 * angle, so each face is painted once, finer than the screen, and that sprite is turned instead.
 * One that has come to rest is painted once more, just as it lies, and then only copied.
 */

import { fontFamilyOf } from "./fonts.ts";
import type { Ink } from "./ink.ts";
import { Label } from "./label.ts";
import type { DrawOptions } from "./options.ts";
import { TURN } from "./outline.ts";
import { blend, contrastOf, isOpaque, mostLegibleOn, type Paint } from "./paint.ts";
import { type Context2D, scratchContext, traceCircle } from "./pen.ts";
import type { Bitmap } from "./pictures.ts";

/** In device pixels. A smaller face could not be made out, and a larger is painted directly. */
export const MIN_FACE_RADIUS = 3;
const MAX_SPRITE_RADIUS = 200;
/** A sprite has from this many pixels to 2 for each of the screen's; more would be skipped over. */
const MIN_FINENESS = Math.SQRT2;
/** A whole pile falls asleep at once, and must not make one long frame. */
export const MAX_STILLS_PER_FRAME = 8;

export interface Face {
  label: string | undefined;
  picture: Bitmap | undefined;
  /** The circle's own colour. */
  paint: Paint | null;
}

type FaceOptions = Pick<DrawOptions, "upright" | "imageFit">;

interface Sprite extends Face {
  canvas: OffscreenCanvas;
  radius: number;
  /** The colour of its label. */
  color: string;
  /** What else it was painted with. */
  style: string;
}

/** In CSS pixels. */
export interface Place {
  x: number;
  y: number;
  r: number;
  angle: number;
}

/** Device pixels, to be copied one for one. */
interface Still {
  canvas: OffscreenCanvas;
  left: number;
  top: number;
}

interface Shown {
  sprite: Sprite;
  place: Place;
  still?: Still;
}

/** Of the last frame, by circle. */
const shownByContext = new WeakMap<Context2D, Map<number, Shown>>();

function isSamePlace(a: Place, b: Place): boolean {
  return a.x === b.x && a.y === b.y && a.r === b.r && a.angle === b.angle;
}

function enter(context: Context2D, { x, y, angle }: Place): void {
  context.translate(x, y);
  context.rotate(-angle % TURN);
}

/** With its own proportions: its shorter side spans the circle, or to be contained its diagonal. */
function paintPicture(
  context: Context2D,
  picture: Bitmap,
  r: number,
  fit: FaceOptions["imageFit"],
  isBlank: boolean,
): void {
  // An SVG may have no size of its own.
  const [width, height] = [picture.width || 1, picture.height || 1];
  const scale = r / (fit === "contain" ? Math.hypot(width, height) : Math.min(width, height));
  context.save();
  traceCircle(context, 0, 0, r);
  // Chromium's clip has jagged edges on an OffscreenCanvas. A blank one can take a stencil instead.
  if (isBlank) {
    context.fill();
    context.globalCompositeOperation = "source-in";
  } else context.clip();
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
  readonly #options: FaceOptions;
  readonly #before: Map<number, Shown> | undefined;
  readonly #shown = new Map<number, Shown>();
  /** So that circles which look alike share one. */
  readonly #alike = new Map<Bitmap | undefined, Map<string, Sprite>>();
  #knownFamily: string | undefined;
  #stillsLeft = MAX_STILLS_PER_FRAME;

  constructor(context: Context2D, ratio: number, ink: Ink, options: FaceOptions) {
    this.#context = context;
    this.#ratio = ratio;
    this.#ink = ink;
    this.#options = options;
    this.#before = shownByContext.get(context);
    shownByContext.set(context, this.#shown);
  }

  draw(id: number, face: Face, pose: Place): void {
    const context = this.#context;
    const place = this.#options.upright ? { ...pose, angle: 0 } : pose;
    const { r } = place;
    const shown = r * this.#ratio <= MAX_SPRITE_RADIUS ? this.#prepare(id, face, place) : null;
    context.save();
    if (shown?.still) {
      context.resetTransform();
      context.drawImage(shown.still.canvas, shown.still.left, shown.still.top);
    } else if (shown) {
      const { canvas, radius } = shown.sprite;
      const [width, height] = [(canvas.width * r) / radius, (canvas.height * r) / radius];
      enter(context, place);
      context.drawImage(canvas, -width / 2, -height / 2, width, height);
    } else {
      enter(context, place);
      this.#paint(context, face, this.#labelOf(context, face), r);
    }
    context.restore();
  }

  /** Looked up only in a frame that has a label. */
  get #fontFamily(): string {
    return (this.#knownFamily ??= fontFamilyOf(this.#context));
  }

  #prepare(id: number, face: Face, place: Place): Shown {
    const before = this.#before?.get(id);
    const sprite = this.#spriteFor(face, place.r * this.#ratio, before?.sprite);
    const isAtRest = before?.sprite === sprite && isSamePlace(before.place, place);
    const shown: Shown = isAtRest ? before : { sprite, place };
    if (isAtRest && !shown.still && this.#stillsLeft-- > 0)
      shown.still = this.#makeStill(face, place);
    this.#shown.set(id, shown);
    return shown;
  }

  #makeStill(face: Face, place: Place): Still {
    const { a: across, d: down } = this.#context.getTransform();
    const left = Math.floor((place.x - place.r) * across);
    const top = Math.floor((place.y - place.r) * down);
    const context = scratchContext();
    const { canvas } = context;
    canvas.width = canvas.height = Math.ceil(2 * place.r * Math.max(across, down)) + 1;
    context.setTransform(across, 0, 0, down, -left, -top);
    enter(context, place);
    this.#paint(context, face, this.#labelOf(context, face), place.r);
    return { canvas, left, top };
  }

  #labelOf(context: Context2D, { label }: Face): Label | undefined {
    return label ? new Label(context, label, this.#fontFamily) : undefined;
  }

  #paint(context: Context2D, { picture, paint }: Face, label: Label | undefined, r: number): void {
    if (picture) {
      paintPicture(context, picture, r, this.#options.imageFit, context !== this.#context);
      label?.paint(context, r, "white", "black");
    } else label?.paint(context, r, this.#colorOn(paint));
  }

  #colorOn(paint: Paint | null): string {
    if (!paint?.rgba) return this.#ink.css;
    return isOpaque(paint) ? contrastOf(paint) : mostLegibleOn(blend(paint, this.#ink.paper()));
  }

  #spriteFor(face: Face, pixels: number, old?: Sprite): Sprite {
    const radius = MIN_FINENESS ** Math.ceil(Math.log(pixels) / Math.log(MIN_FINENESS) + 1);
    const style = `${face.label ? this.#fontFamily : ""} ${this.#options.imageFit} ${this.#ratio}`;
    const color = this.#colorOn(face.paint);
    const isGood =
      old?.radius === radius &&
      old.label === face.label &&
      old.picture === face.picture &&
      old.color === color &&
      old.style === style;
    return isGood ? old : this.#makeSprite(face, radius, color, style);
  }

  #makeSprite(face: Face, radius: number, color: string, style: string): Sprite {
    const alike = this.#alike.get(face.picture) ?? new Map<string, Sprite>();
    this.#alike.set(face.picture, alike);
    const key = JSON.stringify([radius, face.label, color]);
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
    alike.set(key, (sprite = { ...face, canvas, radius, color, style }));
    return sprite;
  }
}
