/** Breakout's picture: a night sky, glossy bricks, and a paddle that lights up. */

import type { FixedShape, ViewOptions } from "carom/canvas";
import type { Effects } from "../common/effects.ts";
import { seededRandom } from "../common/maths.ts";
import { backdrop, fade, glow, tube } from "../common/neon.ts";
import { fillDisc } from "../common/paint.ts";
import { type Breakout, R, RIGHT, TOP } from "./game.ts";
import { BRICK, type Brick } from "./levels.ts";

type Context = CanvasRenderingContext2D;

export const [CYAN, GOLD] = ["#35e0ff", "#ffc53d"];
const BOUNDS = { x1: -RIGHT, y1: -TOP, x2: RIGHT, y2: TOP };
const PLANET = { y: -690, r: 520 };
const FLASH_SECONDS = 0.25;

function paintSky(context: Context): void {
  context.fillStyle = fade(context, TOP, -TOP, ["#070b26", "#121048", "#27146b"]);
  context.fillRect(-2 * RIGHT, -2 * TOP, 4 * RIGHT, 4 * TOP);
  glow(context, -150, 10, 260, "#c026d3", 0.35);
  glow(context, 170, 130, 260, "#2563eb", 0.4);
  const random = seededRandom("stars");
  for (let i = 0; i < 170; i++) {
    const [x, y] = [RIGHT * (2 * random() - 1), TOP * (2 * random() - 1)];
    fillDisc(context, x, y, 0.3 + 0.8 * random() ** 4, "#fffa");
  }
  const horizon = PLANET.y + PLANET.r;
  glow(context, 70, horizon, 240, "#ff5fa8", 0.6);
  glow(context, 70, horizon - 4, 70, "#ffe2b0");
  fillDisc(context, 0, PLANET.y, PLANET.r, fade(context, horizon, -TOP, ["#1b2a80", "#060818"]));
  context.globalAlpha = 0.6;
  tube(context, "#6f8dff", 1.5);
  context.globalAlpha = 1;
  context.beginPath();
  context.roundRect(1 - RIGHT, -2 * TOP, 2 * RIGHT - 2, 3 * TOP - 1, 10);
  tube(context, "#8f6bff", 2.5);
}

function drawBrick(context: Context, { cx, cy, color, hitsLeft, holdsBall }: Brick): void {
  const { halfWidth: w, halfHeight: h } = BRICK;
  const band = (style: string, x: number, y: number, width: number, height: number): void => {
    context.fillStyle = style;
    context.fillRect(cx + x, cy + y, width, height);
  };
  context.beginPath();
  context.roundRect(cx - w, cy - h, 2 * w, 2 * h, 3);
  context.fillStyle = hitsLeft > 1 ? "#aab4d4" : color;
  context.fill();
  band("#ffffff2e", 1 - w, 0, 2 * w - 2, h - 1);
  band("#fff9", 3 - w, h - 2.5, 2 * w - 6, 1.2);
  band("#0004", 1 - w, -h, 2 * w - 2, 3);
  if (hitsLeft > 1) for (const x of [4 - w, w - 7]) band("#39426b", x, -1, 3, 3);
  if (!holdsBall) return;
  fillDisc(context, cx, cy, R, "#0006");
  fillDisc(context, cx, cy, R - 2, "#fff");
}

function drawBall(context: Context, x: number, y: number): void {
  glow(context, x, y, 5 * R, CYAN, 0.9);
  fillDisc(context, x, y, R, "#fff");
}

/** `hitAt` has the time at which each shape was last hit, by id. */
export function pictureOf(
  game: Breakout,
  effects: Effects,
  hitAt: Map<number, number>,
): ViewOptions {
  const { world } = game;
  const drawSky = backdrop(world, { bounds: BOUNDS, beforeDraw: paintSky });

  function drawFixed(context: Context, { id, cx, cy, sensor }: FixedShape): void {
    const flash = Math.max(0, 1 - (world.time - (hitAt.get(id) ?? -1)) / FLASH_SECONDS);
    const brick = game.bricks.get(id);
    if (brick) {
      drawBrick(context, brick);
      glow(context, cx, cy, 50, "#ffffff", flash);
    } else if (id === game.paddle) {
      glow(context, cx, cy, 70, CYAN, 0.45 + 0.55 * flash);
      context.fillStyle = fade(context, cy + 10, cy - 5, ["#fff", CYAN, "#1673d6"]);
      Object.assign(context, { strokeStyle: "#dffaff", lineWidth: 1, lineJoin: "round" });
      context.fill();
      context.stroke();
    } else if (id === game.floor && !sensor) {
      Object.assign(context, { strokeStyle: GOLD, lineWidth: 8 });
      context.stroke();
    }
  }

  return {
    bounds: BOUNDS,
    beforeDraw(context) {
      drawSky(context);
      effects.drawTails(context, CYAN);
      const ball = game.waitingBall;
      if (ball) drawBall(context, ball.cx, ball.cy);
    },
    drawFixed,
    drawCircle: (context) => drawBall(context, 0, 0),
  };
}
