/** Light, for a world whose y is up. What is slow to paint is painted once, and then copied. */

import type { World } from "carom";
import { draw, type DrawOptions } from "carom/canvas";
import { fillDisc } from "./paint.ts";

type Context = CanvasRenderingContext2D;

const halos = new Map<string, HTMLCanvasElement>();

/** Gives a `beforeDraw` that shows this drawing. It is painted anew only for a new size. */
export function backdrop(world: World, options: DrawOptions<Context>): (context: Context) => void {
  const still = Object.assign(document.createElement("canvas"), { width: 0 });
  still.addEventListener("contextrestored", () => (still.width = 0));
  return (context) => {
    const { width, height } = context.canvas;
    if (still.width !== width || still.height !== height) {
      Object.assign(still, { width, height });
      draw(still.getContext("2d")!, world, { drawCircle() {}, drawFixed() {}, ...options });
    }
    context.save();
    context.resetTransform();
    context.drawImage(still, 0, 0);
    context.restore();
  };
}

/** Strokes the path as a lit tube. Its blur is too slow for anything but a backdrop. */
export function tube(context: Context, color: string, width: number): void {
  context.save();
  const shadowBlur = 10 * context.getTransform().a;
  Object.assign(context, { strokeStyle: color, lineWidth: width, shadowColor: color, shadowBlur });
  context.lineJoin = context.lineCap = "round";
  context.stroke();
  Object.assign(context, { strokeStyle: "#fffb", lineWidth: width / 3 });
  context.stroke();
  context.restore();
}

/** Adds a pool of light. `color` is `#rrggbb`, and `strength` is from 0 to 1. */
export function glow(
  context: Context,
  x: number,
  y: number,
  r: number,
  color: string,
  strength = 1,
): void {
  if (strength <= 0) return;
  if (!halos.has(color)) {
    const halo = Object.assign(document.createElement("canvas"), { width: 128, height: 128 });
    const brush = halo.getContext("2d")!;
    const light = brush.createRadialGradient(64, 64, 0, 64, 64, 64);
    ["ff", "88", "33", "0c", "00"].forEach((alpha, i) => light.addColorStop(i / 4, color + alpha));
    fillDisc(brush, 64, 64, 64, light);
    halos.set(color, halo);
  }
  context.save();
  Object.assign(context, { globalCompositeOperation: "lighter", globalAlpha: strength });
  context.drawImage(halos.get(color)!, x - r, y - r, 2 * r, 2 * r);
  context.restore();
}

/** Colours at even steps from one height to another. */
export function fade(context: Context, y1: number, y2: number, colors: string[]): CanvasGradient {
  const gradient = context.createLinearGradient(0, y1, 0, y2);
  colors.forEach((color, i) => gradient.addColorStop(i / (colors.length - 1), color));
  return gradient;
}

/** Upright text, centred on a point, with a dark edge that sets it off from anything. */
export function sign(
  context: Context,
  text: string,
  x: number,
  y: number,
  size: number,
  color: string,
): void {
  context.save();
  context.transform(1, 0, 0, -1, x, y);
  context.font = `italic 900 ${size}px system-ui, sans-serif`;
  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  Object.assign(context, { fillStyle: color, strokeStyle: "#0b0620", lineWidth: size / 5 });
  context.strokeText(text, 0, 0);
  context.fillText(text, 0, 0);
  context.restore();
}
