/** How an air hockey table looks. */

import type { ViewOptions } from "carom/canvas";
import { themed } from "../common/page.ts";
import { fillDisc } from "../common/paint.ts";
import { CORNER, endOf, GOAL, type Hockey, LENGTH, MALLET_R, WIDTH } from "./game.ts";

export const NAMES = ["Blue", "Red"];
const COLORS = ["#0096ff", "#ff5c72"];
const MARGIN = 12;

function drawTable(context: CanvasRenderingContext2D): void {
  Object.assign(context, { fillStyle: themed("well"), strokeStyle: themed("line"), lineWidth: 3 });
  context.roundRect(-WIDTH, -LENGTH, 2 * WIDTH, 2 * LENGTH, CORNER);
  context.fill();
  context.beginPath();
  context.moveTo(-WIDTH, 0);
  context.lineTo(WIDTH, 0);
  context.arc(0, 0, 45, 0, 2 * Math.PI);
  context.stroke();
  COLORS.forEach((color, player) => {
    context.fillStyle = color;
    context.fillRect(-GOAL, endOf(player) * LENGTH, 2 * GOAL, endOf(player) * MARGIN);
  });
}

export function pictureOf({ mallets }: Hockey): ViewOptions {
  const [x2, y2] = [WIDTH + MARGIN, LENGTH + MARGIN];
  return {
    bounds: { x1: -x2, y1: -y2, x2, y2 },
    beforeDraw: drawTable,
    drawFixed(context, { id, cx, cy, sensor }) {
      const player = mallets.indexOf(id);
      Object.assign(context, { strokeStyle: themed("soft"), lineWidth: 3 });
      if (player < 0 && !sensor) context.stroke();
      if (player < 0) return;
      fillDisc(context, cx, cy, MALLET_R, COLORS[player]);
      fillDisc(context, cx, cy, MALLET_R / 2, "#fff7");
    },
    drawCircle: (context, { r, mask }) => fillDisc(context, 0, 0, r, themed(mask ? "ink" : "line")),
  };
}
