/** The race's course: a column of sections, each built downwards from where the last one ended. */

import type { FixedPolygonFields, World } from "carom";
import { pointsOnPath } from "points-on-path";

export const [SIDE, R] = [200, 8];

/** The `d` of an SVG path, 400 wide, as a drawing program saves it: y runs down. */
const SLIDES = `M0 0 C60 90 150 60 220 110 S290 150 320 160
  M400 170 C400 300 300 290 240 300 S140 350 80 360
  M0 370 C0 480 80 500 130 508 Q150 511 160 522
  M400 440 C380 500 320 500 270 508 Q250 511 240 522`;

/** Builds a section below `top`, and gives its height. */
type Section = (world: World, top: number) => number;

function rail(world: World, fields: FixedPolygonFields): void {
  world.addFixedPolygon({ r: 3, ...fields });
}

function wheel(world: World, cx: number, cy: number, reach: number, spin: number): void {
  const [x, y] = [
    [-reach, reach, 0, 0, 0],
    [0, 0, 0, -reach, reach],
  ];
  rail(world, { x, y, cx, cy, spin, r: 4 });
}

/** Every gap is near three marbles wide. Two wedge in one that is under two wide, and stay. */
const pegs: Section = (world, top) => {
  const pitch = (2 * SIDE) / 7;
  for (let row = 0; row < 9; row++) {
    const [cy, count] = [top - 40 - 46 * row, row % 2 ? 5 : 6];
    for (let i = 0; i < count; i++) {
      world.addFixedCircle({ cx: pitch * (i - (count - 1) / 2), cy, r: 7 });
    }
    // Short rows end in the walls, so that no marble runs down the side untouched.
    if (row % 2) for (const cx of [-SIDE, SIDE]) world.addFixedCircle({ cx, cy, r: 24 });
  }
  return 460;
};

/** The throat is five marbles wide, too wide for them to arch over it. */
const funnel: Section = (world, top) => {
  for (const side of [-1, 1]) {
    rail(world, { x: [side * SIDE, side * 44, side * 44], y: [0, -110, -130], cy: top });
  }
  return 150;
};

const wheels: Section = (world, top) => {
  wheel(world, 0, top - 80, 62, 1.7);
  for (const side of [-1, 1]) wheel(world, side * 98, top - 220, 74, side * 1.3);
  for (const cx of [-128, 0, 128]) wheel(world, cx, top - 390, 46, cx ? -2.4 : 2.4);
  return 480;
};

const slides: Section = (world, top) => {
  for (const points of pointsOnPath(SLIDES, 0.02)) {
    rail(world, { x: points.map(([x]) => x - SIDE), y: points.map(([, y]) => top - y) });
  }
  return 560;
};

/** Each belt runs from its first end to its second, and drops its marbles on the next. */
const belts: Section = (world, top) => {
  for (let row = 0; row < 4; row++) {
    const side = row % 2 ? 1 : -1;
    const ends = { x: [side * SIDE, -side * 120], y: [0, -24], cy: top - 30 - 105 * row };
    rail(world, { ...ends, r: 6, surfaceSpeed: 330 + 60 * row, friction: 0.8 });
  }
  return 450;
};

const bumpers: Section = (world, top) => {
  for (let row = 0; row < 4; row++) {
    for (const cx of row % 2 ? [-60, 60] : [-125, 0, 125]) {
      world.addFixedCircle({ cx, cy: top - 70 - 90 * row, r: 22, kick: 170 });
    }
  }
  return 420;
};

/** A ring with two gaps, which holds whoever drops in until a gap comes round. */
const drum: Section = (world, top) => {
  const ring = { cx: 0, cy: top - 130, r: 120, spin: 0.9 };
  for (const startAngle of [0, Math.PI]) {
    world.addFixedCircle({ ...ring, startAngle, endAngle: startAngle + 2.1 });
  }
  return 290;
};

/** A slow wheel, in which the last few places are won and lost. */
const mill: Section = (world, top) => {
  wheel(world, 0, top - 90, 80, -0.9);
  return 230;
};

const SECTIONS = [pegs, funnel, wheels, slides, bumpers, belts, funnel, drum, pegs, funnel, mill];

export interface Course {
  /** The heights of the finish line, and of the floor below it. The start is at 0. */
  line: number;
  floor: number;
}

export function buildCourse(world: World): Course {
  world.configure({ gravity: { x: 0, y: -420 }, restitution: 0.45, friction: 0.05 });
  const line = SECTIONS.reduce((top, section) => top - section(world, top), 0);
  const floor = line - 140;
  rail(world, { x: [-SIDE, -SIDE, SIDE, SIDE], y: [600, floor, floor, 600], r: 0 });
  world.addSegment({ x1: -SIDE, y1: line, x2: SIDE, y2: line, sensor: true });
  return { line, floor };
}
