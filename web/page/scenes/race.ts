/** A hoop, a disc and a sphere roll down equal slopes. */

import type { CircleFields, FixedPolygonFields } from "carom";
import type { Exhibit } from "./exhibit.ts";
import { BLUE, GREEN, HALF, ORANGE, SLATE, walls } from "./parts.ts";

const RACERS = [
  { name: "Hoop", inertia: 1, color: ORANGE },
  { name: "Disc", inertia: 0.5, color: BLUE },
  { name: "Sphere", inertia: 0.4, color: GREEN },
];
const RADIUS = 20;
const [START, FINISH] = [-170, 150];
/** Each slope falls this far across the stage. */
const DROP = 60;
/** How long the result stands before the next race. */
const REST_SECONDS = 2;

const footOf = (lane: number): number => 75 - 130 * lane;

function atStart(lane: number): Pick<CircleFields, "cx" | "cy"> {
  const grade = DROP / (2 * HALF);
  return { cx: START, cy: footOf(lane) + grade * (HALF - START) + RADIUS * Math.hypot(1, grade) };
}

function slope(lane: number): FixedPolygonFields {
  const foot = footOf(lane);
  const y = [foot + DROP, foot + DROP - 8, foot - 8, foot];
  return { x: [-HALF, -HALF, HALF, HALF], y, isClosed: true, solid: true, color: SLATE };
}

export const race: Exhibit = {
  slug: "race",
  title: "Hoop, disc, sphere",
  caption:
    "The sphere wins, as the least of its fall goes into spin: change a mass, or an inertia.",
  scene: () => ({
    gravity: { x: 0, y: -500 },
    restitution: 0.2,
    friction: 0.8,
    circles: RACERS.map(({ inertia, color }, i) => ({ ...atStart(i), r: RADIUS, inertia, color })),
    fixedPolygons: [...RACERS.map((_, lane) => slope(lane)), { ...walls, friction: 0 }],
  }),
  start(world) {
    const lanes = world.circles().flatMap((circle) => {
      const lane = RACERS.findIndex(({ color }) => color === circle.color);
      return lane < 0 ? [] : { lane, circle };
    });
    const times = new Map<number, number>();
    let began = world.time;
    return {
      beforeStep() {
        const racing = lanes.map(({ circle }) => circle).filter(({ id }) => world.has(id));
        for (const { id } of racing) {
          const { cx, vx } = world.get(id);
          if (cx < FINISH || times.has(id)) continue;
          // It crossed the line during the last step, unless it was carried over.
          const late = vx > 0 ? Math.min((cx - FINISH) / vx, 1 / 30) : 0;
          times.set(id, world.time - began - late);
        }
        const last = Math.max(0, ...racing.map(({ id }) => times.get(id) ?? Infinity));
        if (world.time - began < last + REST_SECONDS) return;
        for (const { id, cx, cy, vx, vy, spin } of racing) world.set(id, { cx, cy, vx, vy, spin });
        times.clear();
        began = world.time;
      },
      afterDraw(context, { pixel, ink, write }) {
        context.fillStyle = context.strokeStyle = ink;
        context.font = "13px sans-serif";
        context.textAlign = "right";
        context.setLineDash([3 * pixel, 3 * pixel]);
        for (const { lane, circle } of lanes) {
          const [foot, time] = [footOf(lane), times.get(circle.id)];
          context.moveTo(FINISH, foot + 8);
          context.lineTo(FINISH, foot + 85);
          const result = time === undefined ? "" : `, ${time.toFixed(2)} s`;
          write(RACERS[lane].name + result, FINISH - 6, foot + 72);
        }
        context.stroke();
      },
    };
  },
};
