/** Draws the cue, and the help that a player gets with a shot. */

import type { Vector, World } from "carom";
import { type Preview, previewOf } from "./preview.ts";
import { hasBallInHand, type State, targets } from "./rules.ts";
import type { Shot } from "./shot.ts";
import { ballsOf, cueBallOf, R } from "./table.ts";

/** From the tip back: where each part ends, in metres, and its colour. */
const PARTS: [number, string][] = [
  [0.008, "#4d8fd6"],
  [0.03, "#f7f3e8"],
  [0.72, "#e6c791"],
  [0.74, "#c9ccd1"],
  [1.02, "#7c2d1c"],
  [1.4, "#1b1b20"],
];

let known: { key: string; preview: Preview } | undefined;

function ring(context: CanvasRenderingContext2D, { x, y }: Vector, r: number, color: string): void {
  context.beginPath();
  context.arc(x, y, r, 0, 2 * Math.PI);
  context.strokeStyle = color;
  context.stroke();
}

function trace(context: CanvasRenderingContext2D, path: Vector[], color: string): void {
  context.beginPath();
  for (const { x, y } of path) context.lineTo(x, y);
  context.strokeStyle = color;
  context.stroke();
}

export function drawHelp(
  context: CanvasRenderingContext2D,
  world: World,
  state: State,
  shot: Shot,
): void {
  const [balls, legal] = [ballsOf(world), targets(state)];
  // A player mostly looks and thinks, so the same shot is not played again in each frame.
  const key = JSON.stringify([shot, balls]);
  if (known?.key !== key) known = { key, preview: previewOf(world, shot) };
  const { path, contact } = known.preview;

  Object.assign(context, { lineWidth: 0.0045, lineCap: "round", lineJoin: "round" });
  for (const ball of state.groups ? balls : []) {
    if (legal.includes(ball.number)) ring(context, ball, 1.35 * R, "#fff5");
  }
  trace(context, path, "#fffd");
  if (contact) {
    const isLegal = state.isBreak || legal.includes(contact.number);
    ring(context, contact.ghost, R, isLegal ? "#fff" : "#ff6b5e");
    trace(context, contact.path, isLegal ? "#ffe27a" : "#ff6b5e");
  }
  context.setLineDash([0.012, 0.013]);
  if (hasBallInHand(state)) ring(context, cueBallOf(world)!, 2.2 * R, "#fff");
  context.setLineDash([]);
}

/** `gap` is from the ball's edge to the tip. */
export function drawCue(
  context: CanvasRenderingContext2D,
  ball: Vector,
  { angle, right }: Shot,
  gap: number,
): void {
  const half = (at: number): number => 0.006 + 0.0065 * at;
  function fillPart(from: number, to: number, color: string): void {
    context.beginPath();
    for (const at of [from, to]) context.lineTo(-at, half(at));
    for (const at of [to, from]) context.lineTo(-at, -half(at));
    context.fillStyle = color;
    context.fill();
  }
  for (const lift of [0.012, 0]) {
    context.save();
    context.translate(ball.x + lift, ball.y - lift);
    context.rotate(angle);
    context.translate(-R - gap, -right * R);
    if (lift) fillPart(0, PARTS.at(-1)![0], "#0003");
    else PARTS.forEach(([end, color], i) => fillPart(PARTS[i - 1]?.[0] ?? 0, end, color));
    context.restore();
  }
}
