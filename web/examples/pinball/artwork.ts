/** What never changes on the pinball table: its painted field, and its rails. */

import type { FixedShape } from "carom/canvas";
import { seededRandom } from "../common/maths.ts";
import { fade, glow, sign, tube } from "../common/neon.ts";
import { fillDisc } from "../common/paint.ts";
import { BOUNDS, COLORS, DOME, FIELD, OUTER, SHOULDER } from "./table.ts";

const HORIZON = 268;
const SUN = { y: HORIZON + 44, r: 82 };

function paintSky(context: CanvasRenderingContext2D): void {
  context.fillStyle = fade(context, BOUNDS.y2, HORIZON, ["#0d0a35", "#1d0f56", "#7a1672"]);
  context.fillRect(-FIELD, HORIZON, FIELD + OUTER, BOUNDS.y2);
  const random = seededRandom("stars");
  for (let i = 0; i < 130; i++) {
    fillDisc(context, 400 * random() - FIELD, 720 - 370 * random(), 0.3 + random() ** 3, "#fff9");
  }
  glow(context, 0, SUN.y, 230, COLORS.pink, 0.55);

  context.save();
  context.beginPath();
  context.rect(-SUN.r, HORIZON + 63, 2 * SUN.r, SUN.r);
  for (let i = 0; i < 6; i++) context.rect(-SUN.r, HORIZON + 10.5 * i, 2 * SUN.r, 4.5 + 0.9 * i);
  context.clip();
  const sunset = fade(context, SUN.y + SUN.r, HORIZON, ["#ffd86b", "#ff8a4c", "#e9288c"]);
  fillDisc(context, 0, SUN.y, SUN.r, sunset);
  context.restore();

  context.beginPath();
  const peaks = [0, 70, 38, 62, 20, 34, 6, 0, 0, 0, 8, 40, 22, 58, 34, 74, 0];
  peaks.forEach((height, i) => context.lineTo((FIELD * (i - 8)) / 8, HORIZON + height));
  Object.assign(context, { fillStyle: "#1a0b47", strokeStyle: "#b45cff", lineWidth: 1 });
  context.fill();
  context.stroke();
}

function paintGround(context: CanvasRenderingContext2D): void {
  context.fillStyle = fade(context, HORIZON, 0, ["#2c0c58", "#120833", "#0b0620"]);
  context.fillRect(-FIELD, 0, 2 * FIELD, HORIZON);
  context.beginPath();
  for (let i = -14; i <= 14; i++) {
    context.moveTo(14 * i, HORIZON);
    context.lineTo(80 * i, 0);
    if (i >= 0) context.rect(-OUTER, HORIZON - 2.6 * i * i, 2 * OUTER, 0);
  }
  context.strokeStyle = fade(context, HORIZON, 0, ["#ff4fa399", "#8f5bff44", "#8f5bff18"]);
  context.stroke();
}

export function paintField(context: CanvasRenderingContext2D): void {
  const { x1, y1, x2, y2 } = BOUNDS;
  context.fillStyle = "#0b0620";
  context.fillRect(x1 - 9, y1 - 9, x2 - x1 + 18, y2 - y1 + 18);
  for (const beyond of [14, 28, 42, 56, 70]) {
    context.beginPath();
    context.arc(DOME.cx, DOME.cy, DOME.r + beyond, 0, Math.PI);
    context.globalAlpha = 0.5 - beyond / 170;
    tube(context, COLORS.pink, 2);
  }
  context.globalAlpha = 1;
  context.beginPath();
  context.arc(DOME.cx, DOME.cy, DOME.r, 0, Math.PI);
  context.rect(-FIELD, 0, FIELD + OUTER, SHOULDER);
  context.clip();
  paintSky(context);
  paintGround(context);
  context.fillStyle = fade(context, SHOULDER, 400, ["#0b062000", "#0b0620"]);
  context.fillRect(FIELD, 0, OUTER - FIELD, SHOULDER);
  sign(context, "CAROM", 0, HORIZON - 6, 44, "#fff");
}

export function paintRail(context: CanvasRenderingContext2D, shape: FixedShape): void {
  const { kind, r, color = "" } = shape;
  const isThick = kind === "fixedPolygon" && r;
  const isBlock = isThick && shape.isClosed;
  tube(context, isBlock ? COLORS.violet : color, isBlock ? 4 : 3);
  // Half of a stroke lies inside the outline, so the fill goes over it.
  context.fillStyle = isBlock ? "#3a1a92" : color;
  if (isThick) context.fill();
}
