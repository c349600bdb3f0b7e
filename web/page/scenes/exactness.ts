/** Scenes that show what exact collisions are good for. */

import type { CircleFields, Vector } from "carom";
import type { Exhibit } from "./exhibit.ts";
import { BLUE, firstId, grid, HALF, heading, ORANGE, random, SLATE, walls } from "./parts.ts";

/** It moves 30 in a frame, and is 15 from the paper in the frames before and after it gets there. */
const shot = { cx: -195, cy: 78, vx: 1800, vy: -720 };
const SECONDS_BETWEEN_SHOTS = 1.2;

export const bullet: Exhibit = {
  slug: "bullet",
  title: "Bullet through paper",
  caption:
    "Switch solver: “tutorial” looks once a frame and misses the paper; “exact” cannot miss.",
  scene: () => ({
    solver: "exact",
    circles: [{ ...shot, r: 6, color: ORANGE }],
    fixedPolygons: [{ x: [0, 0], y: [-150, 150], color: SLATE }],
  }),
  start(world) {
    const id = firstId(world.circles());
    const paper = firstId(world.fixedPolygons());
    let firedAt = world.time;
    let trail: Vector[] = [];
    return {
      beforeStep() {
        if (!world.has(id) || world.time - firedAt < SECONDS_BETWEEN_SHOTS) return;
        world.set(id, shot);
        [firedAt, trail] = [world.time, []];
      },
      afterDraw(context, { write }) {
        if (!world.has(id)) return;
        const { cx, cy, r, vx } = world.get(id, "circle");
        if (trail.at(-1)?.x !== cx && Math.abs(cx) < HALF) trail.push({ x: cx, y: cy });
        context.strokeStyle = ORANGE;
        for (const { x, y } of trail) {
          context.beginPath();
          context.arc(x, y, r, 0, 2 * Math.PI);
          context.stroke();
        }
        context.font = "600 15px system-ui, sans-serif";
        context.textAlign = "center";
        context.fillStyle = SLATE;
        const isPast = world.has(paper) && cx > world.get(paper).cx;
        if (vx < 0 || isPast) write(vx < 0 ? "Hit" : "Missed", 0, 168);
      },
    };
  },
};

/** Five balls that touch, of which the first `struck` are drawn back and sent at the rest. */
function cradleRow(struck: number, cy: number): CircleFields[] {
  return [0, 1, 2, 3, 4].map((i) => {
    const ball = { cx: 40 * (i - 2), cy, r: 20, color: BLUE };
    return i < struck ? { ...ball, cx: ball.cx - 90, vx: 150, color: ORANGE } : ball;
  });
}

export const cradle: Exhibit = {
  slug: "cradle",
  title: "Newton’s cradle",
  caption:
    "One ball in, one out; two in, two out; three in, three out: momentum passes down a row.",
  scene: () => ({
    circles: [...cradleRow(1, 100), ...cradleRow(2, 0), ...cradleRow(3, -100)],
    fixedPolygons: [walls],
  }),
};

export const gas: Exhibit = {
  slug: "gas",
  title: "A gas of 2,000",
  caption:
    "All start at one speed, and collisions alone spread them along the Maxwell–Boltzmann curve.",
  panel: "speeds-panel",
  scene() {
    const next = random(13579246);
    const circles = grid(50, 40).map((at) => ({
      ...at,
      r: 1.6,
      ...heading(next, 40),
      color: BLUE,
    }));
    return { circles, fixedPolygons: [walls] };
  },
};

export const stress: Exhibit = {
  slug: "stress",
  title: "Stress test",
  caption: "Two gases mix; with more circles than this machine can step in time, the clock slows.",
  panel: "count-panel",
  scene(count) {
    const next = random(97531864);
    const side = Math.ceil(Math.sqrt(count));
    const r = (0.56 * HALF) / side;
    const circles = grid(side, side)
      .slice(0, count)
      .map((at) => ({ ...at, r, ...heading(next, 40 * r), color: at.cx < 0 ? BLUE : ORANGE }));
    return { circles, fixedPolygons: [walls] };
  },
};
