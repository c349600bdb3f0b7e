/** Scenes with rods, ropes, springs and an attractor. */

import type { CircleFields, LinkFields, Vector } from "carom";
import type { Exhibit } from "./exhibit.ts";
import { BLUE, firstId, GREEN, grid, ORANGE, RED, SLATE, VIOLET, walls } from "./parts.ts";

const gravity = { x: 0, y: -500 };

/** Where a bob is that hangs from `pivot`, swung anticlockwise by `angle`. */
function hung(pivot: Vector, length: number, angle: number): { cx: number; cy: number } {
  return { cx: pivot.x + length * Math.sin(angle), cy: pivot.y - length * Math.cos(angle) };
}

export const strings: Exhibit = {
  slug: "strings",
  title: "A cradle on strings",
  caption: "One ball swings in and one swings out, just as high; pull back two, and two leave.",
  scene() {
    const pivots = [-2, -1, 0, 1, 2].map((i) => ({ x: 36 * i, y: 130 }));
    return {
      gravity,
      circles: pivots.map((pivot, i) => ({
        ...hung(pivot, 210, i === 0 ? -0.5 : 0),
        r: 18,
        color: i === 0 ? ORANGE : BLUE,
      })),
      links: pivots.map((pivot, a) => ({ a, ...pivot, type: "rope", color: SLATE })),
    };
  },
};

export const doublePendulum: Exhibit = {
  slug: "pendulum",
  title: "Double pendulum",
  caption: "Its path is chaotic and never repeats, yet its total energy stays level.",
  trails: true,
  scene() {
    const pivot = { x: 0, y: 10 };
    const upper = hung(pivot, 90, 2.1);
    const lower = hung({ x: upper.cx, y: upper.cy }, 90, 2.7);
    return {
      gravity,
      circles: [
        { ...upper, r: 11, color: BLUE },
        { ...lower, r: 11, color: ORANGE },
      ],
      links: [
        { a: 0, ...pivot, color: SLATE },
        { a: 0, b: 1, color: SLATE },
      ],
    };
  },
};

const CLOTH = { columns: 16, rows: 14, mesh: 17 };

export const cloth: Exhibit = {
  slug: "cloth",
  title: "Cloth",
  caption: "A net of ropes sways in a gusty wind: pull at a knot, or cut it with Delete.",
  scene() {
    const { columns, rows, mesh } = CLOTH;
    const knots = grid(columns, rows, columns * mesh, rows * mesh);
    const circles = knots.map(({ cx, cy }) => ({ cx, cy: cy + 45, r: 3, color: BLUE }));
    const links = circles.flatMap(({ cx, cy }, a) => {
      const [column, isTop] = [a % columns, a >= columns * (rows - 1)];
      const ends: Partial<LinkFields>[] = column + 1 < columns ? [{ b: a + 1 }] : [];
      if (!isTop) ends.push({ b: a + columns });
      // The hooks are a little closer than the knots, so that the cloth hangs in folds.
      else if (column % 3 === 0) ends.push({ x: 0.92 * cx, y: cy + mesh });
      return ends.map((end): LinkFields => ({ a, ...end, type: "rope", color: "#7cc6ff" }));
    });
    return { gravity, restitution: 0, damping: 0.8, circles, links };
  },
  start: (world) => ({
    beforeStep() {
      const { time } = world;
      const gust = (y: number): number =>
        80 * Math.sin(1.1 * time) + 70 * Math.sin(3 * time + y / 40);
      world.setArrays({ ax: world.arrays().cy.map(gust) });
    },
  }),
};

const SKIN = 20;

export const blob: Exhibit = {
  slug: "blob",
  title: "Soft blob",
  caption: "A skin of rods on spokes of springs squashes, rolls and rounds out again: throw it.",
  scene() {
    const hub = { x: -110, y: 125 };
    const skin = Array.from({ length: SKIN }, (_, i): CircleFields => {
      return { ...hung(hub, 58, (2 * Math.PI * i) / SKIN), r: 8, color: GREEN };
    });
    const spring = { type: "spring", dampingRatio: 0.15, color: "#7fd6ab" } as const;
    const links = skin.flatMap((_, a): LinkFields[] => [
      { a, b: (a + 1) % SKIN, color: GREEN },
      { a, b: (a + 2) % SKIN, ...spring, hertz: 10 },
      { a, b: SKIN, ...spring, hertz: 2.5 },
    ]);
    return {
      gravity,
      restitution: 0.1,
      friction: 0.6,
      circles: [...skin, { cx: hub.x, cy: hub.y, r: 14, color: ORANGE }],
      fixedPolygons: [{ x: [-196, 10], y: [20, -50], r: 4, color: SLATE }, walls],
      links,
    };
  },
};

/** The sun's pull at a distance of 1. */
const SUN = 2e6;

/** A body at its farthest from the sun, where the vis-viva equation gives v² = μ(1 − e) / distance. */
function orbiter(distance: number, angle: number, eccentricity: number): Omit<CircleFields, "r"> {
  const speed = Math.sqrt((SUN * (1 - eccentricity)) / distance);
  const [x, y] = [Math.cos(angle), Math.sin(angle)];
  // Real orbits that cross on paper miss each other in space.
  return { cx: distance * x, cy: distance * y, vx: -speed * y, vy: speed * x, mask: 0 };
}

export const solarSystem: Exhibit = {
  slug: "orbits",
  title: "Solar system",
  caption:
    "As Kepler found, far planets are slow, and the comet hurries past the sun on an ellipse.",
  trails: true,
  scene: () => ({
    circles: [
      { ...orbiter(45, 0, 0), r: 4, color: SLATE },
      { ...orbiter(78, 2, 0), r: 7, color: BLUE },
      { ...orbiter(112, 4, 0), r: 5, color: RED },
      { ...orbiter(170, 5.5, 0), r: 11, color: VIOLET },
      { ...orbiter(215, 2.4, 0.72), r: 3, color: GREEN },
    ],
    attractors: [{ cx: 0, cy: 0, strength: SUN, color: ORANGE }],
  }),
  start(world) {
    const sun = firstId(world.attractors());
    return {
      afterDraw(context) {
        if (!world.has(sun)) return;
        const { cx, cy } = world.get(sun, "attractor");
        context.fillStyle = ORANGE;
        context.arc(cx, cy, 15, 0, 2 * Math.PI);
        context.fill();
      },
    };
  },
};
