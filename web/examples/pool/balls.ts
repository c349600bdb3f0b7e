/** Draws the balls as spheres that roll, and drop into the pockets. */

import type { Vector, World } from "carom";
import { fillDisc } from "../common/paint.ts";
import { type Axis, FACE_UP, type Orientation, turned } from "./orientation.ts";
import { type Ball, ballsOf, CUE_BALL, EIGHT, R } from "./table.ts";

const IVORY = "#fbf8ec";
const COLORS = ["#f5b800", "#1d5fd0", "#e0362c", "#7a3fc0", "#ff7f1a", "#0e9a4e", "#8a2a20"];
/** Half the angle of each cap: a stripe's white ends, a number's disc, and the cue ball's dots. */
const [END, DISC, DOT] = [0.98, 0.56, 0.17];
const DROP_SECONDS = 0.3;

const orientations = new Map<number, Orientation>();
let drops: { ball: Ball; hole: Vector; age: number }[] = [];

export const colorOf = (number: number): string =>
  number === CUE_BALL ? IVORY : number === EIGHT ? "#15181d" : COLORS[(number % 8) - 1];

function orientationOf(number: number): Orientation {
  const askew = (): Axis => [Math.random() - 0.5, Math.random() - 0.5, 6 * Math.random()];
  if (!orientations.has(number)) orientations.set(number, turned(FACE_UP, askew(), 1));
  return orientations.get(number)!;
}

export function rollBalls(world: World, dt: number): void {
  for (const { data, spinX, spinY, spin } of world.circles()) {
    const number = data as number;
    orientations.set(number, turned(orientationOf(number), [spinX, spinY, spin], dt));
  }
  drops = drops.filter((drop) => (drop.age += dt / DROP_SECONDS) < 1);
}

export function dropBall(ball: Ball, hole: Vector): void {
  drops.push({ ball, hole, age: 0 });
}

/** Fills what shows of a unit sphere within `angle` of an axis, and leaves that as the path. */
function fillCap(context: CanvasRenderingContext2D, [x, y, z]: Axis, angle: number): void {
  const [cos, sin, lean, heading] = [
    Math.cos(angle),
    Math.sin(angle),
    Math.hypot(x, y),
    Math.atan2(y, x),
  ];
  context.beginPath();
  if (z <= -sin) return;
  // Its edge is an ellipse. Where that passes out of sight, the ball's outline takes over.
  const seen = z >= sin ? Math.PI : Math.acos((-cos * z) / (sin * lean));
  const middle = z > 0 ? Math.PI : 0;
  const [from, to] = z > 0 ? [middle + seen, middle - seen] : [-seen, seen];
  context.ellipse(cos * x, cos * y, sin * Math.abs(z), sin, heading, from, to, z > 0);
  if (z < sin) {
    const rim = Math.acos(Math.min(1, cos / lean));
    context.arc(0, 0, 1, heading + rim, heading - rim, true);
  }
  context.fill();
}

const opposite = ([x, y, z]: Axis): Axis => [-x, -y, -z];

function drawMarks(context: CanvasRenderingContext2D, number: number): void {
  const [along, up, out] = orientationOf(number);
  context.fillStyle = number === CUE_BALL ? "#d2352b" : IVORY;
  const [axes, angle] = number === CUE_BALL ? [[along, up, out], DOT] : [[up], END];
  for (const axis of number === CUE_BALL || number > EIGHT ? axes : []) {
    fillCap(context, axis, angle);
    fillCap(context, opposite(axis), angle);
  }
  if (number === CUE_BALL) return;
  // Of the two discs, only the nearer shows enough to need its number.
  fillCap(context, out[2] > 0 ? opposite(out) : out, DISC);
  const [across, face] = out[2] > 0 ? [along, out] : [opposite(along), opposite(out)];
  fillCap(context, face, DISC);
  context.save();
  context.clip();
  context.transform(across[0], across[1], -up[0], -up[1], 0.92 * face[0], 0.92 * face[1]);
  // Browsers round tiny fonts, so a large one is scaled down.
  context.scale(0.04, 0.04);
  Object.assign(context, { font: "bold 19px sans-serif", textAlign: "center", fillStyle: "#111" });
  context.fillText(String(number), 0, 7);
  context.restore();
}

function drawBall(context: CanvasRenderingContext2D, { number, x, y }: Ball, size = 1): void {
  context.save();
  context.transform(size * R, 0, 0, size * R, x, y);
  fillDisc(context, 0, 0, 1, colorOf(number));
  drawMarks(context, number);
  const light = context.createRadialGradient(-0.35, 0.4, 0.04, -0.1, 0.1, 1.15);
  light.addColorStop(0, "#fffb");
  light.addColorStop(0.22, "#fff1");
  light.addColorStop(0.6, "#0000");
  light.addColorStop(1, "#0007");
  fillDisc(context, 0, 0, 1, light);
  context.restore();
}

export function drawBalls(context: CanvasRenderingContext2D, world: World): void {
  for (const { ball, hole, age } of drops) {
    const rest = (1 - age) ** 2;
    const [x, y] = [hole.x + rest * (ball.x - hole.x), hole.y + rest * (ball.y - hole.y)];
    context.globalAlpha = 1 - age ** 2;
    drawBall(context, { ...ball, x, y }, 1 - 0.4 * age);
  }
  context.globalAlpha = 1;
  const balls = ballsOf(world);
  for (const { x, y } of balls) fillDisc(context, x + 0.2 * R, y - 0.25 * R, 1.04 * R, "#0004");
  for (const ball of balls) drawBall(context, ball);
}
