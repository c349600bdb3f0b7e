/** What shows a hit: points that float up, the tails of balls, and a jolt of the board. */

import type { Vector, World } from "carom";
import { sign } from "./neon.ts";

const FLOAT = { seconds: 0.9, rise: 26, most: 8 };
const TAIL_SECONDS = 0.14;

type TailPoint = Vector & { time: number };

const prefersCalm = matchMedia("(prefers-reduced-motion)");

/** Moves an element by so many CSS pixels, and lets it swing back. */
export function jolt(element: Element, x: number, y: number): void {
  if (prefersCalm.matches) return;
  const translate = [0, 1, -0.5, 0.2, 0].map((share) => `${share * x}px ${share * y}px`);
  element.animate({ translate }, 220);
}

/** These go by the world's time, so they stand still when it does. */
export class Effects {
  #floats: (Vector & { text: string; size: number; color: string; time: number })[] = [];
  #tails = new Map<number, TailPoint[]>();

  constructor(readonly world: World) {
    // A tail turns where its ball did, however many times that was in one frame.
    world.on("hit", ({ a, x, y, nx, ny, time }) => {
      if (!world.has(a)) return; // an earlier listener has removed it
      const { r } = world.get(a, "circle");
      this.#tails.get(a)?.push({ x: x + nx * r, y: y + ny * r, time });
    });
  }

  float(text: string, x: number, y: number, size: number, color: string): void {
    this.#floats.push({ text, x, y, size, color, time: this.world.time });
    this.#floats = this.#floats.slice(-FLOAT.most);
  }

  drawFloats(context: CanvasRenderingContext2D): void {
    context.save();
    for (const { text, x, y, size, color, time } of this.#floats) {
      const age = (this.world.time - time) / FLOAT.seconds;
      if (age >= 1) continue;
      context.globalAlpha = 1 - age ** 3;
      sign(context, text, x, y + (prefersCalm.matches ? 0 : FLOAT.rise * age), size, color);
    }
    context.restore();
  }

  drawTails(context: CanvasRenderingContext2D, color: string): void {
    const now = this.world.time;
    const left = ({ time }: TailPoint): number => 1 - (now - time) / TAIL_SECONDS;
    const former = this.#tails;
    this.#tails = new Map();
    context.save();
    Object.assign(context, { fillStyle: color, globalCompositeOperation: "lighter" });
    for (const { id, cx, cy, r } of this.world.circles()) {
      const tail = (former.get(id) ?? []).filter((point) => left(point) > 0);
      tail.push({ x: cx, y: cy, time: now });
      this.#tails.set(id, tail);
      tail.slice(1).forEach((to, i) => {
        const from = tail[i];
        const across = Math.atan2(to.x - from.x, from.y - to.y);
        const corner = (end: TailPoint, side: number): void => {
          const width = side * 0.8 * r * left(end);
          context.lineTo(end.x + width * Math.cos(across), end.y + width * Math.sin(across));
        };
        context.beginPath();
        for (const side of [-1, 1]) corner(from, side);
        for (const side of [1, -1]) corner(to, side);
        context.globalAlpha = 0.15 + 0.3 * left(to);
        context.fill();
      });
    }
    context.restore();
  }
}
