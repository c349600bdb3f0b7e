import type { Bounds, Scene } from "carom";

/** What the tutorial's 400×400 canvas shows. */
export const tutorialBounds: Readonly<Bounds> = { x1: -200, y1: -200, x2: 200, y2: 200 };

/** The scene of "Circle collision without vector", by shuffleandko. */
export const tutorialScene: Readonly<Scene> = {
  circles: [
    { cx: 80, cy: 80, r: 30, vx: 90, vy: 30 },
    { cx: -40, cy: -80, r: 40, vx: 90, vy: -30 },
    { cx: 0, cy: 80, r: 10 },
  ],
  fixedCircles: [
    { cx: 0, cy: 0, r: 200 },
    { cx: 0, cy: -150, r: 20 },
  ],
  fixedPolygons: [
    { x: [140, 90, 60, 110], y: [10, 40, -10, -40], isClosed: true },
    { x: [-90, -150, -90], y: [60, 0, -60], isClosed: false },
  ],
};
