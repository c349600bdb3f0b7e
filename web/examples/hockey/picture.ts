/** How an air hockey table looks. */

import type { Bounds, World } from "carom";
import { backdrop, fade } from "../common/neon.ts";
import { fillDisc } from "../common/paint.ts";
import { CORNER, endOf, GOAL, LENGTH, MALLET_R, PUCK_R, WIDTH, WINNING_SCORE } from "./game.ts";
import type { Seat } from "./session.ts";

type Context = CanvasRenderingContext2D;

export const NAMES = ["Blue", "Red"];
export const COLORS = ["#2fd4ff", "#ff4d7d"];
export const PUCK_COLOR = "#ffe34d";
const DARKS = ["#075a9c", "#9c0f3f"];
const RIM = 20;
const TAIL_SECONDS = 0.09;
export const BOUNDS: Bounds = {
  x1: -WIDTH - RIM,
  y1: -LENGTH - RIM,
  x2: WIDTH + RIM,
  y2: LENGTH + RIM,
};

/** Gives the painter of one canvas. With no seat, the table is empty. */
export function tablePainter(blank: World): (context: Context, seat?: Seat) => void {
  const drawBackdrop = backdrop(blank, { bounds: BOUNDS, beforeDraw: drawTable });
  return (context, seat) => {
    drawBackdrop(context);
    if (!seat) return;
    drawLamps(context, seat.confirmed.score);
    drawPuck(context, seat);
    seat.game.mallets.forEach((id, player) => {
      const { cx, cy } = seat.game.world.get(id);
      drawMallet(context, cx, cy, player);
    });
  };
}

function drawTable(context: Context): void {
  const lengthwise = (...colors: string[]): CanvasGradient =>
    fade(context, -LENGTH, LENGTH, colors);
  const neon = lengthwise(COLORS[0], COLORS[0], "#b79bff", COLORS[1], COLORS[1]);
  const rink = new Path2D();
  rink.roundRect(-WIDTH - 2, -LENGTH - 2, 2 * WIDTH + 4, 2 * LENGTH + 4, CORNER + 2);
  context.fillStyle = lengthwise("#0b4585", "#101f57", "#17144a", "#38134f", "#70123f");
  context.fill(rink);

  context.save();
  context.clip(rink);
  for (let y = -LENGTH + 10; y < LENGTH; y += 20) {
    for (let x = -WIDTH + 10; x < WIDTH; x += 20) fillDisc(context, x, y, 0.9, "#fff3");
  }
  const marks = new Path2D(`M${-WIDTH} 0H-45M${WIDTH} 0H45`);
  for (const [y, r] of [
    [0, 45],
    [-LENGTH, GOAL + 22],
    [LENGTH, GOAL + 22],
  ]) {
    marks.moveTo(r, y);
    marks.arc(0, y, r, 0, 2 * Math.PI);
  }
  strokeLit(context, marks, neon, 1.5);
  context.restore();
  strokeLit(context, rink, neon, 4);

  COLORS.forEach((color, player) => {
    const [mouth, back] = [LENGTH - 1, LENGTH + RIM - 5].map((y) => y * endOf(player));
    const goal = new Path2D(`M${-GOAL} ${mouth}V${back}H${GOAL}V${mouth}`);
    context.fillStyle = "#02030c";
    context.fill(goal);
    strokeLit(context, goal, color, 2.5);
  });
}

/** Wider, fainter strokes around a white core make a tube of neon. */
function strokeLit(
  context: Context,
  path: Path2D,
  style: string | CanvasGradient,
  width: number,
): void {
  Object.assign(context, { strokeStyle: style, lineJoin: "round", globalAlpha: 0.05 });
  for (let spread = 8; spread > 1; spread--) {
    context.lineWidth = spread * width;
    context.stroke(path);
  }
  Object.assign(context, { globalAlpha: 1, lineWidth: width }).stroke(path);
  Object.assign(context, { strokeStyle: "#fffa", lineWidth: width / 3 }).stroke(path);
}

/** A lamp on the rim for each goal. */
function drawLamps(context: Context, score: number[]): void {
  score.forEach((goals, player) => {
    for (let i = 0; i < WINNING_SCORE; i++) {
      const [x, y] = [WIDTH + RIM - 8, endOf(player) * (24 + 20 * i)];
      for (const side of [-1, 1])
        fillDisc(context, side * x, y, 3.5, i < goals ? PUCK_COLOR : "#fff2");
    }
  });
}

function drawPuck(context: Context, { game, confirmed }: Seat): void {
  const { cx, cy, vx, vy, mask } = game.world.get(game.puck, "circle");
  // After a goal that is only a guess, the puck stays out of sight in the goal.
  const isGuess = game.match.serveAt !== confirmed.serveAt;
  if (isGuess || confirmed.score.includes(WINNING_SCORE)) return;
  const [endX, endY] = [cx - vx * TAIL_SECONDS, cy - vy * TAIL_SECONDS];
  const tail = context.createLinearGradient(cx, cy, endX, endY);
  tail.addColorStop(0, `${PUCK_COLOR}cc`);
  tail.addColorStop(1, "#ff6a0000");
  Object.assign(context, { strokeStyle: tail, lineWidth: 1.7 * PUCK_R });
  context.beginPath();
  context.moveTo(cx, cy);
  context.lineTo(endX, endY);
  context.stroke();
  fillDisc(context, cx, cy, PUCK_R + 4, `${PUCK_COLOR}28`);
  context.globalAlpha = mask ? 1 : 0.4;
  fillDisc(context, cx, cy, PUCK_R, PUCK_COLOR);
  fillDisc(context, cx, cy, PUCK_R - 3.5, "#e8a400");
  fillDisc(context, cx, cy, PUCK_R - 5.5, "#fff6b8");
  context.globalAlpha = 1;
}

function drawMallet(context: Context, x: number, y: number, player: number): void {
  const [color, dark] = [COLORS[player], DARKS[player]];
  for (const halo of [8, 4]) fillDisc(context, x, y, MALLET_R + halo, `${color}20`);
  fillDisc(context, x, y, MALLET_R, "#fff");
  fillDisc(context, x, y, MALLET_R - 1, color);
  fillDisc(context, x, y, MALLET_R - 5, dark);
  fillDisc(context, x + 1.5, y - 2.5, 11.5, "#0005");
  const knob = context.createRadialGradient(x - 4, y + 4, 1, x, y, 12);
  ["#fff", color, color, dark].forEach((stop, i) => knob.addColorStop([0, 0.45, 0.7, 1][i], stop));
  fillDisc(context, x, y, 11, knob);
}
