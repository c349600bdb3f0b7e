/** Scenes with gravity, soft bounces and friction. */

import type { CircleFields, FixedPolygonFields } from "carom";
import type { Exhibit } from "./exhibit.ts";
import { anyColor, BLUE, firstId, grid, ORANGE, random, SLATE, walls } from "./parts.ts";

export const ballPit: Exhibit = {
  slug: "pit",
  title: "Ball pit",
  caption: "Drag the gray spoon through the pile, and watch it come to rest again.",
  scene() {
    const next = random(31415926);
    const circles = grid(16, 12, 390, 290).map(({ cx, cy }) => ({
      cx: cx + next() - 0.5,
      cy: cy - 40,
      r: 8 + 3.5 * next(),
      color: anyColor(next),
    }));
    return {
      gravity: { x: 0, y: -500 },
      restitution: 0.3,
      friction: 0.3,
      // Friction does not slow a ball that rolls, so one in a hollow of the pile would roll on.
      rollingResistance: 0.05,
      circles,
      fixedCircles: [{ cx: 0, cy: 145, r: 32, color: SLATE }],
      fixedPolygons: [walls],
    };
  },
};

/** Half the glass's width at a height: a neck that flares into a bulb at each end. */
function glassWidth(y: number): number {
  return 14 + 106 * Math.sin((Math.PI / 2) * Math.min(1, Math.abs(y) / 160)) ** 1.5;
}

function glass(): FixedPolygonFields {
  const up = Array.from({ length: 39 }, (_, i) => 10 * i - 190);
  const down = up.map((y) => -y);
  const x = [...up.map(glassWidth), ...down.map((y) => -glassWidth(y))];
  return { x, y: [...up, ...down], isClosed: true, color: "#9db4d0" };
}

const SECONDS_BEFORE_TURNING = 2;

export const hourglass: Exhibit = {
  slug: "hourglass",
  title: "Hourglass",
  caption: "Grains run through the neck and heap up below; when the top is empty, it turns over.",
  scene() {
    const next = random(27182818);
    const circles = grid(34, 22, 238, 154)
      .map(({ cx, cy }) => ({ cx, cy: cy + 108, r: 2.6 + 0.8 * next() }))
      .filter(({ cx, cy }) => Math.abs(cx) < glassWidth(cy) - 6)
      .map((grain) => ({ ...grain, color: Math.floor(grain.cy / 28) % 2 ? ORANGE : BLUE }));
    const gravity = { x: 0, y: -400 };
    return { gravity, restitution: 0.1, friction: 0.2, circles, fixedPolygons: [glass()] };
  },
  start(world) {
    const glassId = firstId(world.fixedPolygons());
    let emptyFor = 0;
    return {
      beforeStep(dt) {
        if (!world.has(glassId)) return;
        const neck = world.get(glassId);
        emptyFor = world.arrays().cy.some((y) => y > neck.cy) ? 0 : emptyFor + dt;
        if (emptyFor < SECONDS_BEFORE_TURNING) return;
        for (const { id, cx, cy, vx, vy, angle } of world.circles()) {
          const opposite = { cx: 2 * neck.cx - cx, cy: 2 * neck.cy - cy };
          world.set(id, { ...opposite, vx: -vx, vy: -vy, angle: angle + Math.PI });
        }
      },
    };
  },
};

/** Each slope falls 7 in 24, so its length is 25 on the same scale. */
const SLOPE = { sine: 7 / 25, cosine: 24 / 25, left: -180, run: 360, fall: 105 };
const SECONDS_A_RACE = 5;

function slope(top: number): FixedPolygonFields {
  const { left, run, fall } = SLOPE;
  const [right, bottom] = [left + run, top - fall];
  return { x: [left, right, right], y: [top, bottom, bottom + 40], color: SLATE };
}

function discOn(top: number, r: number, color: string): CircleFields {
  const { sine, cosine, left } = SLOPE;
  return { cx: left + 10 * cosine + r * sine, cy: top - 10 * sine + r * cosine, r, color };
}

export const slopes: Exhibit = {
  slug: "slopes",
  title: "Rolling downhill",
  caption:
    "In each race a rolling disc, big or small, gains speed at two thirds the rate of one on ice.",
  scene: () => ({
    gravity: { x: 0, y: -400 },
    restitution: 0.2,
    friction: 0.6,
    circles: [discOn(145, 20, ORANGE), discOn(35, 28, BLUE), discOn(-75, 14, BLUE)],
    fixedPolygons: [{ ...slope(145), friction: 0, color: "#7cc6ff" }, slope(35), slope(-75), walls],
  }),
  start(world) {
    const discs = world.circles();
    let startedAt = world.time;
    return {
      beforeStep() {
        if (world.time - startedAt < SECONDS_A_RACE) return;
        startedAt = world.time;
        for (const { id, cx, cy, vx, vy, angle, spin } of discs) {
          if (world.has(id)) world.set(id, { cx, cy, vx, vy, angle, spin });
        }
      },
    };
  },
};
