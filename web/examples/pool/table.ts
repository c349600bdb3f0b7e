/** An eight-foot table and its balls, in metres: their shapes and their look. */

import type { Circle, CircleFields, FixedPolygonFields, Scene, Vector, World } from "carom";
import type { Bounds, FixedShape } from "carom/canvas";
import { fillDisc, shadeBall } from "../common/paint.ts";

export const R = 0.028575;
export const RAIL = 0.14;
const [LENGTH, WIDTH, CUSHION] = [1.12, 0.56, 0.05]; // the first two from the centre
const COLORS = [
  "#f5b800",
  "#1d5fd0",
  "#e0362c",
  "#6f3cab",
  "#ff7f1a",
  "#0b5d33",
  "#8a2a20",
  "#15181d",
];

/** On a tall screen the table stands upright, a quarter turn from how it is built. */
let isUpright = false;
export const at = (along: number, across: number): Vector =>
  isUpright ? { x: -across, y: along } : { x: along, y: across };

/** The cloth inside the cushions, with a margin. */
export function cloth(margin: number): Bounds {
  const { x, y } = at(LENGTH + margin, WIDTH + margin);
  return { x1: -Math.abs(x), y1: -y, x2: Math.abs(x), y2: y };
}

/** Stands the table up or lays it down, in mid-shot too. Gives the angle that it turned by. */
export function turnTable(world: World, upright: boolean): number {
  if (upright === isUpright) return 0;
  isUpright = upright;
  const sine = upright ? 1 : -1;
  for (const { id, cx, cy, vx, vy } of [...world.circles(), ...world.fixedCircles()]) {
    world.set(id, { cx: -sine * cy, cy: sine * cx, vx: -sine * vy, vy: sine * vx });
  }
  for (const { id, x, y } of world.fixedPolygons()) {
    world.set(id, { x: y.map((value) => -sine * value), y: x.map((value) => sine * value) });
  }
  return (sine * Math.PI) / 2;
}

function cushion(...corners: Vector[]): FixedPolygonFields {
  const [x, y] = [corners.map(({ x }) => x), corners.map(({ y }) => y)];
  return { x, y, isClosed: true, restitution: 0.8 };
}

const [END, SIDE] = [LENGTH + CUSHION, WIDTH + CUSHION];
export const table: Scene = {
  restitution: 0.96,
  damping: 0.6,
  stopSpeed: 0.04,
  fixedPolygons: [-1, 1].flatMap((a) => [
    cushion(at(a * END, 0.52), at(a * LENGTH, 0.47), at(a * LENGTH, -0.47), at(a * END, -0.52)),
    ...[-1, 1].map((b) =>
      cushion(
        at(a * 0.055, b * SIDE),
        at(a * 0.075, b * WIDTH),
        at(a * 1.03, b * WIDTH),
        at(a * 1.08, b * SIDE),
      ),
    ),
  ]),
  // A ball drops as it touches the sensor, which is when its centre comes over the hole.
  fixedCircles: [-1, 1]
    .flatMap((b) => [at(-1.14, b * 0.58), at(0, b * 0.625), at(1.14, b * 0.58)])
    .map(({ x, y }) => ({ cx: x, cy: y, r: 0.04, sensor: true })),
};

export function ball(number: number, { x, y }: Vector): CircleFields {
  const color = number ? COLORS[(number - 1) % 8] : "#fffdf4";
  return { cx: x, cy: y, r: R, m: 0.17, color, data: number };
}

export function drawCloth(context: CanvasRenderingContext2D): void {
  const { x2: x, y2: y } = cloth(CUSHION);
  context.fillStyle = "#4b2f20";
  context.fillRect(-2, -2, 4, 4);
  context.fillStyle = "#1f8a5f";
  context.fillRect(-x, -y, 2 * x, 2 * y);
}

export function drawFixed(context: CanvasRenderingContext2D, shape: FixedShape): void {
  context.fillStyle = context.strokeStyle = shape.sensor ? "#0c0f13" : "#146645";
  context.fill();
  context.lineWidth = 1.6 * R;
  if (shape.sensor) context.stroke();
}

export function drawBall(context: CanvasRenderingContext2D, { color, data }: Circle): void {
  const number = data as number;
  context.scale(R / 10, R / 10);
  fillDisc(context, 0, 0, 10, color!);
  for (const side of number > 8 ? [0, Math.PI] : []) {
    context.beginPath();
    context.arc(0, 0, 10, side + 0.7, side + 2.44);
    context.fillStyle = "white";
    context.fill();
  }
  if (number > 0) fillDisc(context, 0, 0, 5, "white");
  Object.assign(context, { font: "bold 7px sans-serif", textAlign: "center", fillStyle: "black" });
  if (number > 0) context.fillText(String(number), 0, 2.5);
  shadeBall(context, 10);
}
