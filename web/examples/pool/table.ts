/** An eight-foot table and its balls, in metres: their shapes and their look. */

import type { Circle, CircleFields, FixedPolygonFields, Scene, Vector } from "carom";
import type { Bounds, FixedShape } from "carom/canvas";

export const R = 0.028575;
const [LENGTH, WIDTH, CUSHION, RAIL] = [1.12, 0.56, 0.05, 0.14]; // the first two from the centre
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

/** On a tall screen the table stands upright. */
export const isUpright = innerHeight > innerWidth;
const at = (along: number, across: number): Vector =>
  isUpright ? { x: across, y: along } : { x: along, y: across };
const corner = at(LENGTH + RAIL, WIDTH + RAIL);
export const bounds: Bounds = { x1: -corner.x, y1: -corner.y, x2: corner.x, y2: corner.y };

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

export function ball(number: number, along: number, across: number): CircleFields {
  const { x, y } = at(along, across);
  const color = number ? COLORS[(number - 1) % 8] : "#fffdf4";
  return { cx: x, cy: y, r: R, m: 0.17, color, data: number };
}

export function drawCloth(context: CanvasRenderingContext2D): void {
  const { x, y } = at(END, SIDE);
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
  const disc = (style: string | CanvasGradient, r: number, from = 0, to = 2 * Math.PI): void => {
    context.beginPath();
    context.arc(0, 0, r, from, to);
    context.fillStyle = style;
    context.fill();
  };
  const number = data as number;
  context.scale(R / 10, R / 10);
  disc(color!, 10);
  if (number > 8) for (const side of [0, Math.PI]) disc("white", 10, side + 0.7, side + 2.44);
  if (number > 0) disc("white", 5);
  Object.assign(context, { font: "bold 7px sans-serif", textAlign: "center", fillStyle: "black" });
  if (number > 0) context.fillText(String(number), 0, 2.5);
  const shade = context.createRadialGradient(-3, -4, 3, 0, 0, 11);
  shade.addColorStop(0, "#0000");
  shade.addColorStop(1, "#0005");
  disc(shade, 10);
}
