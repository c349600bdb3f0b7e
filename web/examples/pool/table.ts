/** A seven-foot table and its balls, in metres and kilograms. Its length lies along x. */

import type { CircleFields, FixedPolygonFields, Scene, Vector, World } from "carom";

export const R = 0.028575;
/** From the centre to the cushions' noses. */
export const [LENGTH, WIDTH] = [0.99, 0.495];
/** From a cushion's nose to its back, and to the table's edge. */
export const [CUSHION, RAIL] = [0.05, 0.125];
/** The rack's apex is this far along, and the line to break from is as far the other way. */
export const SPOT = LENGTH / 2;
export const HOLE = 0.06;
export const [CUE_BALL, EIGHT] = [0, 8];

/** How far a cushion's nose stops short of a corner, and of the middle of a side. */
const [CORNER_GAP, SIDE_GAP] = [0.087, 0.068];
/** How far a jaw runs on, for the usual angles of 142° and 104°. */
const [CORNER_JAW, SIDE_JAW] = [0.064, 0.0125];
const RACK = [[1], [9, 2], [3, 8, 10], [11, 4, 12, 5], [6, 13, 14, 7, 15]];

/** `mouth` is where to aim: between the jaws, and short of the hole. */
export const POCKETS: { hole: Vector; mouth: Vector }[] = [-1, 1].flatMap((side) =>
  [-1, 0, 1].map((end) => ({
    hole: { x: end * (LENGTH + 0.024), y: side * (WIDTH + (end ? 0.024 : 0.056)) },
    mouth: { x: end * (LENGTH - R), y: side * (WIDTH - (end ? R : 0)) },
  })),
);

const cushion = (x: number[], y: number[]): FixedPolygonFields => ({
  x,
  y,
  isClosed: true,
  restitution: 0.8,
  friction: 0.2,
});

export const CUSHIONS = [-1, 1].flatMap((a) => {
  const [long, short] = [LENGTH - CORNER_GAP, WIDTH - CORNER_GAP];
  const depths = (nose: number): number[] => [nose + CUSHION, nose, nose, nose + CUSHION];
  const times = (sign: number, values: number[]): number[] => values.map((value) => sign * value);
  const along = [SIDE_GAP - SIDE_JAW, SIDE_GAP, long, long + CORNER_JAW];
  return [
    cushion(times(a, depths(LENGTH)), [short + CORNER_JAW, short, -short, -short - CORNER_JAW]),
    ...[-1, 1].map((b) => cushion(times(a, along), times(b, depths(WIDTH)))),
  ];
});

export const table: Scene = {
  table: { g: 9.81, sliding: 0.2, rolling: 0.015 },
  restitution: 0.95,
  friction: 0.06,
  fixedPolygons: CUSHIONS,
  // A ball touches the sensor as its centre comes over the hole. A pocket has no back, so a ball
  // that is not removed until a long step is over rolls away, and seldom back into play.
  fixedCircles: POCKETS.map(({ hole }) => ({ cx: hole.x, cy: hole.y, r: HOLE - R, sensor: true })),
};

export interface Ball extends Vector {
  id: number;
  number: number;
}

export const ballsOf = (world: World): Ball[] =>
  world.circles().map(({ id, cx, cy, data }) => ({ id, number: data as number, x: cx, y: cy }));

export const cueBallOf = (world: World): Ball | undefined =>
  ballsOf(world).find(({ number }) => number === CUE_BALL);

export function ball(number: number, { x, y }: Vector): CircleFields {
  return { cx: x, cy: y, r: R, m: 0.17, data: number };
}

/** The balls touch: with even a hair between them, half of the rack stays where it is. */
export function rack(world: World, random: () => number): void {
  for (const { id } of world.circles()) world.remove(id);
  world.addCircle(ball(CUE_BALL, { x: -SPOT - 0.05, y: 0.3 * (random() - 0.5) }));
  RACK.forEach((row, i) =>
    row.forEach((number, j) => {
      world.addCircle(ball(number, { x: SPOT + i * R * Math.sqrt(3), y: (2 * j - i) * R }));
    }),
  );
}

/** Whether a ball fits there, on the cloth and clear of all but the ball `id`. */
export function isFree(world: World, { x, y }: Vector, id?: number): boolean {
  if (Math.abs(x) > LENGTH - R || Math.abs(y) > WIDTH - R) return false;
  return world.queryCircle(x, y, 1.01 * R, { kind: "circle" }).every((other) => other === id);
}

/** Puts a ball back on the long axis, at `x` or the first free place past it. */
export function respot(world: World, number: number, x: number): void {
  const step = (Math.sign(x) * R) / 4;
  while (!isFree(world, { x, y: 0 })) x = Math.abs(x) > LENGTH ? -x + 2 * step : x + step;
  world.addCircle(ball(number, { x, y: 0 }));
}
