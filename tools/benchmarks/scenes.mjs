// Awkward scenes. Each is a `scene`, and perhaps `beforeStep`: what a program does every frame.

import { frameSeconds } from "./engines/scene.mjs";
import { box, gas, pile, random, workloads } from "./workloads.mjs";

/** A workload's first polygon is its box. */
export const halfWidthOf = (scene) => scene.fixedPolygons[0].x[2];

const range = (length, make) => Array.from({ length }, (_, index) => make(index));

function runaway() {
  const scene = workloads["gas-10k"]();
  scene.circles.push({ cx: 2 * halfWidthOf(scene), cy: 0, r: 4, vx: 2e8, vy: 1e8 });
  return { scene };
}

function twoClusters() {
  const { circles, fixedPolygons } = gas({ side: 71 });
  const twice = (shapes) =>
    [-5e7, 5e7].flatMap((shift) => shapes.map((s) => ({ ...s, cx: (s.cx ?? 0) + shift })));
  return { scene: { circles: twice(circles), fixedPolygons: twice(fixedPolygons) } };
}

/** Radii on a power law from 1,000 down to 1, packed to 30%, each with the same energy. */
function spreadRadii() {
  const [next, half, circles] = [random(12345), 2600, []];
  while (circles.length < 10_000) {
    const r = 1000 / (circles.length + 1) ** 0.75;
    const [cx, cy] = range(2, () => (half - r) * (2 * next() - 1));
    if (circles.some((c) => (c.cx - cx) ** 2 + (c.cy - cy) ** 2 < (c.r + r) ** 2)) continue;
    const [angle, speed] = [2 * Math.PI * next(), 200 / r];
    circles.push({ cx, cy, r, vx: speed * Math.cos(angle), vy: speed * Math.sin(angle) });
  }
  return { scene: { circles, fixedPolygons: [box(half)] } };
}

function manyVertices() {
  const square = gas({ side: 114 });
  const radius = halfWidthOf(square);
  const angles = range(100_000, (index) => (2 * Math.PI * index) / 100_000);
  const [x, y] = [Math.cos, Math.sin].map((wave) => angles.map((angle) => radius * wave(angle)));
  const circles = square.circles.filter(({ cx, cy, r }) => Math.hypot(cx, cy) + r < radius);
  return { scene: { circles, fixedPolygons: [{ x, y, isClosed: true }] } };
}

/** Edges from wall to wall, which run between the diagonals of the lattice that the gas starts on. */
function diagonals() {
  const scene = workloads["gas-10k"]();
  const half = halfWidthOf(scene);
  const edges = range(20, (index) => {
    const offset = ((8 * index - 76 + 0.5) * 2 * half) / 100;
    const x = [Math.max(-half, offset - half), Math.min(half, offset + half)];
    return { x, y: x.map((end) => end - offset) };
  });
  return { scene: { ...scene, fixedPolygons: [...scene.fixedPolygons, ...edges] } };
}

function replaceOldest(world) {
  const { id, cx, cy, r, vx, vy } = world.arrays();
  for (let i = 0; i < 1000; i++) world.remove(id[i]);
  for (let i = 0; i < 1000; i++) {
    world.addCircle({ cx: cx[i], cy: cy[i], r: r[i], vx: vx[i], vy: vy[i] });
  }
}

/** About 10,000 circles each, in ways that break a simple grid. */
export const cliffs = {
  "one circle flies off to 1e9": runaway,
  "two clusters 1e8 apart": twoClusters,
  "radii spread 1,000 to 1": spreadRadii,
  "inside a polygon of 100,000 vertices": manyVertices,
  "20 long diagonal edges": diagonals,
  "1,000 adds and removes a frame": () => ({
    scene: workloads["gas-10k"](),
    beforeStep: replaceOldest,
  }),
};

function softGas() {
  const scene = gas({ side: 18 });
  return { scene: { ...scene, circles: scene.circles.slice(0, 300), restitution: 0.02 } };
}

function elasticStack() {
  const circles = range(10, (index) => ({ cx: 0, cy: 20 * index - 190, r: 10 }));
  return { scene: { gravity: { x: 0, y: -500 }, circles, fixedPolygons: [box(200)] } };
}

/** Each bubble hangs on a spring from the centre. The drag stops the cluster swinging as a whole. */
function bubbles() {
  const [next, stiffness] = [random(12345), 4];
  const { circles, fixedPolygons } = gas({ side: 15, r: 14 });
  const scene = {
    restitution: 0.1,
    damping: 2,
    circles: circles.slice(0, 200).map((circle) => ({ ...circle, r: 6 + 8 * next() })),
    fixedPolygons,
  };
  const beforeStep = (world) => {
    const { count, id, cx, cy, r } = world.arrays();
    for (let i = 0; i < count; i++) {
      const pull = -stiffness * Math.PI * r[i] * r[i] * frameSeconds;
      world.applyImpulse(id[i], pull * cx[i], pull * cy[i]);
    }
  };
  return { scene, beforeStep };
}

/** Scenes in which a purely event-driven engine meets endless collisions. */
export const jams = {
  "300 circles with restitution 0.02": softGas,
  "an elastic stack of 10": elasticStack,
  "200 bubbles pulled to the centre": bubbles,
};

const gravel = { gravity: { x: 0, y: -980 }, restitution: 0.3, friction: 0.3 };

/** It closes on an elastic gas until the circles have no more room. */
function piston() {
  const scene = gas({ side: 14, packing: 0.25, r: 8 });
  const half = halfWidthOf(scene);
  scene.fixedPolygons.push({ x: [-2 * half, 2 * half], y: [half - 1, half - 1], vy: -50 });
  return { scene, frames: 480 };
}

/** The box of a pile that has landed starts upwards, with open space above. */
function lift() {
  const { circles, fixedPolygons } = pile({ columns: 25, rows: 40 });
  const [{ x, y }] = fixedPolygons;
  const shaft = { x, y: [y[0], y[0], 5000, 5000], isClosed: true };
  const prepare = (world) => {
    world.step(1.5);
    world.set(world.fixedPolygons()[0].id, { vy: 300 });
  };
  return { scene: { ...gravel, circles, fixedPolygons: [shaft] }, prepare, frames: 60 };
}

function burst() {
  const circles = range(5000, () => ({ cx: 0, cy: -1000, r: 5 }));
  return { scene: { ...gravel, circles, fixedPolygons: [box(1000, 1500)] }, frames: 180 };
}

/** Each is a `scene`, the `frames` to run, and perhaps what is done to `prepare` its world. */
export const stalls = {
  "a piston on a gas of 196": piston,
  "a lift under a pile of 1,000": lift,
  "5,000 circles on one spot": burst,
};

/** Marbles that fall through a field of rotors, and go back to the top when they are through. */
export function rotors() {
  const next = random(12345);
  const blades = range(200, (index) => {
    const row = Math.floor(index / 20);
    const at = { cx: 60 * (index % 20) - 585 + 30 * (row % 2), cy: 60 * row - 300 };
    return { ...at, x: [-20, 20], y: [0, 0], r: 2, spin: index % 2 === 0 ? 3 : -3 };
  });
  const circles = range(1000, (index) => ({
    cx: 12 * (index % 100) - 594 + next(),
    cy: 60 * Math.floor(index / 100) - 270,
    r: 4,
  }));
  const beforeStep = (world) => {
    const { count, id, cy } = world.arrays();
    for (let i = 0; i < count; i++) if (cy[i] < -350) world.set(id[i], { cy: 350, vy: 0 });
  };
  const settings = { gravity: { x: 0, y: -500 }, restitution: 0.5, friction: 0.1 };
  return { scene: { ...settings, circles, fixedPolygons: [box(620, 400), ...blades] }, beforeStep };
}
