/** Three bodies under their own gravity. */

import type { Exhibit } from "./exhibit.ts";
import { BLUE, GREEN, ORANGE, walls } from "./parts.ts";

/** The orbit is known for G = m = 1. With this as its unit of length, its period is 6.326 s. */
const UNIT = 160;
const END = { x: 0.97000436 * UNIT, y: -0.24308753 * UNIT };
const MIDDLE_VELOCITY = { x: -0.93240737 * UNIT, y: -0.86473146 * UNIT };

export const figureOfEight: Exhibit = {
  slug: "eight",
  title: "Three bodies",
  caption: "Three equal masses chase each other round a figure of eight: move one, and see chaos.",
  trails: true,
  scene() {
    const body = { r: 10, m: 1, charge: 1 };
    const { x, y } = MIDDLE_VELOCITY;
    const atEnd = { ...body, vx: -x / 2, vy: -y / 2 };
    return {
      pairForce: { strength: UNIT ** 3 },
      circles: [
        { ...atEnd, cx: END.x, cy: END.y, color: BLUE },
        { ...atEnd, cx: -END.x, cy: -END.y, color: ORANGE },
        { ...body, cx: 0, cy: 0, vx: x, vy: y, color: GREEN },
      ],
      fixedPolygons: [walls],
    };
  },
};
