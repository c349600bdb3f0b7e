/** Draws the table. */

import { fillDisc } from "../common/paint.ts";
import { CUSHION, CUSHIONS, HOLE, LENGTH, POCKETS, RAIL, SPOT, WIDTH } from "./table.ts";

export function drawTable(context: CanvasRenderingContext2D): void {
  const fillOut = (margin: number, style: string | CanvasGradient): void => {
    context.fillStyle = style;
    const [x, y] = [LENGTH + margin, WIDTH + margin];
    context.fillRect(-x, -y, 2 * x, 2 * y);
  };
  const lamp = context.createRadialGradient(0, 0, 0.1, 0, 0, 1.25);
  lamp.addColorStop(0, "#1f8794");
  lamp.addColorStop(1, "#125c6b");
  fillOut(2 * RAIL, "#3a2217");
  fillOut(RAIL - 0.012, "#573523");
  fillOut(CUSHION + 0.005, "#2c1910");
  for (const { hole } of POCKETS) fillDisc(context, hole.x, hole.y, HOLE + 0.009, "#a8936a");
  fillOut(CUSHION, lamp);

  context.fillStyle = "#fff3";
  context.fillRect(-SPOT - 0.001, -WIDTH, 0.002, 2 * WIDTH);
  fillDisc(context, SPOT, 0, 0.005, "#fff5");
  for (const { hole } of POCKETS) fillDisc(context, hole.x, hole.y, HOLE, "#08090b");

  Object.assign(context, { fillStyle: "#0e505e", strokeStyle: "#0005", lineWidth: 0.003 });
  for (const { x, y } of CUSHIONS) {
    context.beginPath();
    for (let i = 0; i < x.length; i++) context.lineTo(x[i], y[i]);
    context.fill();
    context.stroke();
  }

  const sight = (x: number, y: number): void => fillDisc(context, x, y, 0.006, "#eadfc6");
  const out = (CUSHION + RAIL) / 2 - 0.003;
  for (const side of [-1, 1]) {
    for (const i of [-3, -2, -1, 1, 2, 3]) sight((i * LENGTH) / 4, side * (WIDTH + out));
    for (const i of [-1, 0, 1]) sight(side * (LENGTH + out), (i * WIDTH) / 2);
  }
}
