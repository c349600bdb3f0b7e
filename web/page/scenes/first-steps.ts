/** The empty scene, the tutorial's, and four classic exercises with circles. */

import { tutorialScene } from "../library.ts";
import type { Exhibit } from "./exhibit.ts";
import { anyColor, BLUE, firstId, grid, heading, ORANGE, random, SLATE, walls } from "./parts.ts";

export const blank: Exhibit = {
  slug: "new",
  title: "A new scene",
  caption: "Draw walls and circles, select one to type its numbers, and press Play.",
  scene: () => ({}),
};

export const tutorial: Exhibit = {
  slug: "tutorial",
  title: "The tutorial",
  caption: "Three circles bounce off rings, edges, corners and each other, and never lose energy.",
  axes: true,
  scene: () => tutorialScene,
};

export const pointAndCircle: Exhibit = {
  slug: "point",
  title: "Point and circle",
  caption: "The circle is orange while the pointer is inside it, and blue while it is not.",
  scene: () => ({ circles: [{ cx: 0, cy: 0, r: 100, color: BLUE }], fixedPolygons: [walls] }),
  start(world) {
    const id = firstId(world.circles());
    return {
      follow(pointer) {
        const color =
          pointer && world.queryPoint(pointer.x, pointer.y).includes(id) ? ORANGE : BLUE;
        if (world.has(id) && world.colorOf(id) !== color) world.set(id, { color });
      },
    };
  },
};

export const push: Exhibit = {
  slug: "push",
  title: "Push",
  caption: "The orange circle follows the pointer and shoves the others, which stay on the stage.",
  scene() {
    const next = random(7654321);
    const crowd = grid(7, 7, 350, 350)
      .filter(({ cx, cy }) => Math.hypot(cx, cy) > 75)
      .map((at) => ({ ...at, r: 11 + 11 * next(), color: BLUE }));
    return { circles: [{ cx: 0, cy: 0, r: 36, color: ORANGE }, ...crowd], fixedPolygons: [walls] };
  },
  start(world) {
    const id = firstId(world.circles());
    return {
      follow(pointer) {
        if (pointer && world.has(id)) world.dragTo(id, pointer.x, pointer.y);
      },
    };
  },
};

export const ballAgainstBalls: Exhibit = {
  slug: "balls",
  title: "Ball against balls",
  caption:
    "Drag the still balls while the orange one flies; the blue one is kept in a bigger ball.",
  scene: () => ({
    circles: [
      { cx: -20, cy: 150, r: 14, vx: -170, vy: -130, color: ORANGE },
      { cx: 60, cy: -40, r: 18, vx: 150, vy: 60, color: BLUE },
    ],
    fixedCircles: [
      { cx: -115, cy: 105, r: 36, color: SLATE },
      { cx: 20, cy: 90, r: 24, color: SLATE },
      { cx: 125, cy: 120, r: 32, color: SLATE },
      { cx: -100, cy: -5, r: 22, color: SLATE },
      { cx: -110, cy: -115, r: 42, color: SLATE },
      { cx: 75, cy: -70, r: 88, color: "#7cc6ff" },
    ],
    fixedPolygons: [walls],
  }),
};

export const boxOfBalls: Exhibit = {
  slug: "box",
  title: "A box of balls",
  caption: "Mass goes with area, so the big balls barely notice the small ones that they scatter.",
  scene() {
    const next = random(24680135);
    const circles = grid(6, 6).map((at) => {
      const r = 5 + 27 * next() ** 2;
      return { ...at, r, ...heading(next, 350 / Math.sqrt(r)), color: anyColor(next) };
    });
    return { circles, fixedPolygons: [walls] };
  },
};
