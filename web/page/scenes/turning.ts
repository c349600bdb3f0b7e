/** Scenes whose walls turn. */

import type { Exhibit } from "./exhibit.ts";
import { BLUE, GREEN, HALF, ORANGE, RED, SLATE, VIOLET } from "./parts.ts";

export const hexagon: Exhibit = {
  slug: "hexagon",
  title: "Spinning hexagon",
  caption: "The walls carry and bat the ball, which stays inside however fast you make them spin.",
  trails: true,
  scene() {
    const angles = [0, 1, 2, 3, 4, 5].map((i) => (i * Math.PI) / 3);
    const [x, y] = [Math.cos, Math.sin].map((part) => angles.map((angle) => 180 * part(angle)));
    return {
      gravity: { x: 0, y: -500 },
      restitution: 0.85,
      friction: 0.4,
      circles: [{ cx: 30, cy: 80, r: 16, vx: 120, color: ORANGE }],
      fixedPolygons: [{ x, y, isClosed: true, r: 3, spin: 1, color: BLUE }],
    };
  },
};

/** The width of each ring's gap. */
const GAP = 46;

export const rings: Exhibit = {
  slug: "rings",
  title: "Rings with gaps",
  caption:
    "Each ring turns its own way, and a ball that finds every gap starts again in the middle.",
  scene: () => ({
    gravity: { x: 0, y: -300 },
    circles: [ORANGE, BLUE, GREEN, RED, VIOLET].map((color, i) => {
      const [x, y] = [Math.cos(1.3 * i), Math.sin(1.3 * i)];
      return { cx: 22 * x, cy: 22 * y, r: 7, vx: -180 * y, vy: 180 * x, color };
    }),
    fixedCircles: [55, 88, 121, 154, 187].map((r, i) => ({
      cx: 0,
      cy: 0,
      r,
      color: SLATE,
      startAngle: GAP / r,
      endAngle: 2 * Math.PI,
      angle: 2 * i,
      spin: (i % 2 ? -1 : 1) * (1.3 - 0.15 * i),
    })),
  }),
  start: (world) => ({
    beforeStep() {
      for (const { id, cx, cy, vx, vy } of world.circles()) {
        if (Math.hypot(cx, cy) < 2 * HALF) continue;
        // Or each fall would leave it faster than the last.
        const scale = 180 / (Math.hypot(vx, vy) || 1);
        world.set(id, { cx: 0, cy: 0, vx: vx * scale, vy: vy * scale });
      }
    },
  }),
};
