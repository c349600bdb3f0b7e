/** What moves and lights up on the pinball table. */

import type { Circle } from "carom";
import type { FixedShape, ViewOptions } from "carom/canvas";
import type { Effects } from "../common/effects.ts";
import { backdrop, fade, glow, sign } from "../common/neon.ts";
import { fillDisc } from "../common/paint.ts";
import { paintField, paintRail } from "./artwork.ts";
import { LEAST_PULL, LOOP_PULL, type Pinball } from "./game.ts";
import { BOUNDS, COLORS, PLUNGER } from "./table.ts";

type Context = CanvasRenderingContext2D;

const FLASH_SECONDS = 0.3;
const UNLIT = "#7460b8";

function lamp(
  context: Context,
  x: number,
  y: number,
  r: number,
  color: string,
  isLit: boolean,
): void {
  fillDisc(context, x, y, r, isLit ? color : "#1a0f45");
  Object.assign(context, { strokeStyle: isLit ? "#fff" : UNLIT, lineWidth: 1 });
  context.stroke();
  if (isLit) glow(context, x, y, 3.5 * r, color, 0.7);
}

function drawLamps(context: Context, { world, table, ...game }: Pinball): void {
  const beat = Math.floor(5 * world.time);
  table.rollovers.forEach((id, lane) => {
    const { cx, cy } = world.get(id);
    if (lane === game.skillLane) lamp(context, cx, cy, 8, COLORS.green, beat % 3 > 0);
    else lamp(context, cx, cy, 7, COLORS.gold, game.lit[lane]);
  });
  for (const times of [2, 3, 4, 5]) {
    const [x, y] = [32 * (times - 3.5), 208 + 4 * (times - 3.5) ** 2];
    lamp(context, x, y, 13, COLORS.gold, game.multiplier >= times);
    sign(context, `${times}×`, x, y, 11, game.multiplier >= times ? "#fff" : UNLIT);
  }
  // These run towards the orbit.
  for (let i = 0; i < 4; i++) {
    lamp(context, -128 - 9 * i, 392 + 21 * i, 4.5, COLORS.cyan, beat % 4 === i);
  }
  table.targets.forEach((id) => {
    const { cx, cy } = world.get(id);
    lamp(context, cx - 9, cy - 16, 4, COLORS.green, game.dropped.has(id));
  });
}

/** The spring, and a gauge of the pull: green for the lanes, and gold for the loop. */
function drawPlunger(context: Context, { world, table, pull }: Pinball): void {
  for (let i = 0; i < 8; i++) {
    const from = LEAST_PULL + i / 10;
    const color = from < LOOP_PULL ? COLORS.green : COLORS.gold;
    lamp(context, PLUNGER.cx, 150 + 26 * i, 5, color, pull > from);
  }
  const { cy } = world.get(table.plunger);
  context.beginPath();
  for (let i = 0; i <= 16; i++) context.lineTo(PLUNGER.cx + (i % 2 ? 7 : -7), (cy * i) / 16);
  Object.assign(context, { strokeStyle: "#c9d2f0", lineWidth: 1.5 });
  context.stroke();
}

function drawBumper(context: Context, x: number, y: number, r: number, color: string): void {
  fillDisc(context, x, y, r, fade(context, y + r, y - r, ["#fff", "#8d93c9"]));
  fillDisc(context, x, y, r - 2.5, "#150b3c");
  fillDisc(context, x, y, r - 6, color);
  fillDisc(context, x, y, r - 6, fade(context, y + r, y - r, ["#fffa", "#fff0", "#0007"]));
  context.beginPath();
  for (let i = 0; i < 10; i++) {
    const [angle, reach] = [(Math.PI * i) / 5, i % 2 ? 4.5 : 11];
    context.lineTo(x + reach * Math.sin(angle), y + reach * Math.cos(angle));
  }
  context.fillStyle = "#fff";
  context.fill();
}

function drawBall(context: Context, { r }: Circle): void {
  fillDisc(context, 1.5, 2, r + 0.5, "#0009");
  fillDisc(context, 0, 0, r, fade(context, -r, r, ["#fff", "#e6eeff", "#59639c", "#ffc4e6"]));
  fillDisc(context, -0.3 * r, -0.4 * r, 0.28 * r, "#fff");
}

/** `scoredAt` has the time at which each part last scored, by id. */
export function pictureOf(
  game: Pinball,
  effects: Effects,
  scoredAt: Map<number, number>,
): ViewOptions {
  const { world, table } = game;
  const { flippers, slings, bumpers, targets, plunger } = table;
  const lively = new Set([...flippers, ...slings, ...bumpers, ...targets, plunger]);
  const drawBackdrop = backdrop(world, {
    bounds: BOUNDS,
    beforeDraw: paintField,
    drawFixed(context, shape) {
      if (bumpers.includes(shape.id)) glow(context, shape.cx, shape.cy, 70, shape.color!, 0.8);
      if (slings.includes(shape.id) || !(lively.has(shape.id) || shape.sensor)) {
        paintRail(context, shape);
      }
    },
  });

  function drawPart(context: Context, shape: FixedShape): void {
    const { id, cx, cy, r = 0, color = "" } = shape;
    if (!lively.has(id)) return;
    const flash = Math.max(0, 1 - (world.time - (scoredAt.get(id) ?? -1)) / FLASH_SECONDS);
    if (bumpers.includes(id)) drawBumper(context, cx, cy, r + 4 * flash, color);
    else {
      context.globalAlpha = game.dropped.has(id) ? 0.15 : 1;
      context.fillStyle = game.isTilted ? UNLIT : flash > 0.5 ? "#fff" : color;
      Object.assign(context, { strokeStyle: "#fff", lineWidth: 1.2 });
      context.fill();
      context.stroke();
    }
    glow(context, cx, cy, 90, color, flash);
  }

  return {
    bounds: BOUNDS,
    beforeDraw(context) {
      drawBackdrop(context);
      drawLamps(context, game);
      drawPlunger(context, game);
      sign(context, "MULTIBALL", 0, 172, 15, world.stats().circles > 1 ? COLORS.green : UNLIT);
      sign(context, "BALL SAVE", 0, 142, 12, game.isSaveLit ? COLORS.cyan : UNLIT);
      effects.drawTails(context, COLORS.cyan);
    },
    drawFixed: drawPart,
    drawCircle: drawBall,
  };
}
