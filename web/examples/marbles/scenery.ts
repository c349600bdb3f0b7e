/** How the course looks: neon on a night sky, in colours that change with the height. */

import type { World } from "carom";
import type { FixedShape } from "carom/canvas";
import { seededRandom } from "../common/maths.ts";
import { fade, sign } from "../common/neon.ts";
import { fillDisc } from "../common/paint.ts";
import { type Course, SIDE } from "./course.ts";
import { still } from "./still.ts";

type Context = CanvasRenderingContext2D;

/** Half the width and height that the camera shows. */
export const REACH = { x: SIDE + 8, y: 290 };

/** On the way down, the tubes run through the rainbow, and the sky swings from blue to purple. */
export const neonAt = (y: number): string => `hsl(${310 - y / 9} 100% 68%)`;
const skyAt = (y: number): string => `hsl(${250 + 45 * Math.sin(y / 260)} 85% 27%)`;

/** Gives the painter of all that stands still. Every race has the same course, so one serves all. */
export function backdropOf(world: World, course: Course): (context: Context) => void {
  const shapes = [...world.fixedPolygons(), ...world.fixedCircles()];
  const bounds = { x1: -REACH.x, y1: course.floor - 10, x2: REACH.x, y2: REACH.y + 2 };
  return still(bounds, (context) => {
    drawSky(context, course);
    drawChequers(context, course.line, 3);
    drawChequers(context, 28, 1);
    sign(context, "S T A R T", 0, -4, 26, "#9d8cf0");
    sign(context, "F I N I S H", 0, course.line - 56, 26, "#9d8cf0");
    for (const shape of shapes) if (!shape.spin && !shape.sensor) drawShape(context, shape);
  });
}

/** For `drawFixed`: what turns or runs. */
export function drawMachine(context: Context, shape: FixedShape, time: number): void {
  if (shape.spin) drawShape(context, shape);
  if (shape.kind !== "fixedPolygon" || !shape.surfaceSpeed) return;
  trace(context, shape);
  // At a quarter of the true speed, or the dashes would seem to run backwards.
  context.lineDashOffset = (-shape.surfaceSpeed * time) / 4;
  context.setLineDash([6, 18]);
  stroke(context, "#102", 5);
}

function drawSky(context: Context, { floor }: Course): void {
  const heights = Array.from({ length: 25 }, (_, i) => (floor * i) / 24);
  const sky = fade(context, 0, floor, heights.map(skyAt));
  const shade = context.createLinearGradient(-SIDE, 0, SIDE, 0);
  ["#080420d8", "#08042040", "#080420d8"].forEach((color, i) => shade.addColorStop(i / 2, color));
  for (const style of [sky, shade]) {
    context.fillStyle = style;
    context.fillRect(-2 * SIDE, floor - 20, 4 * SIDE, 2 * REACH.y - floor);
  }
  const random = seededRandom("stars");
  for (let y = REACH.y; y > floor; y -= 7) {
    fillDisc(context, SIDE * (2 * random() - 1), y, 0.3 + 0.9 * random(), "#fff4");
  }
}

function drawChequers(context: Context, top: number, rows: number): void {
  for (let row = 0; row < rows; row++) {
    for (let i = 0; i < SIDE / 5; i++) {
      context.fillStyle = (i + row) % 2 ? "#fffc" : "#0008";
      context.fillRect(10 * i - SIDE, top - 10 * (row + 1), 10, 10);
    }
  }
}

function drawShape(context: Context, shape: FixedShape): void {
  const isDisc = shape.kind === "fixedCircle" && !shape.spin;
  const y = shape.cy + (shape.kind === "fixedPolygon" ? shape.y[0] : 0);
  const color = shape.spin ? "#ffc233" : shape.kick ? "#ff4f9a" : neonAt(y);
  if (isDisc) return drawPeg(context, shape, color);
  const width = Math.max(4, shape.kind === "fixedPolygon" ? 2 * shape.r : 0);
  trace(context, shape);
  // Wider, fainter strokes make a glow at a fraction of the cost of a blur.
  context.globalAlpha = 0.1;
  for (const glow of shape.spin ? [9] : [20, 12, 6]) stroke(context, color, width + glow);
  context.globalAlpha = 1;
  stroke(context, color, width);
  stroke(context, "#fffb", width / 4);
  if (!shape.spin || shape.kind !== "fixedPolygon") return;
  fillDisc(context, shape.cx, shape.cy, 7, color);
  fillDisc(context, shape.cx, shape.cy, 3.5, "#412");
}

function drawPeg(context: Context, { cx, cy, r, kick }: FixedShape, color: string): void {
  context.globalAlpha = 0.07;
  for (const glow of [11, 8, 5, 2.5]) fillDisc(context, cx, cy, r + glow, color);
  context.globalAlpha = 1;
  // A ring, so that no peg is taken for a marble.
  fillDisc(context, cx, cy, r, color);
  fillDisc(context, cx, cy, r - (kick ? 4 : 2.2), "#160c33");
  if (!kick) return;
  fillDisc(context, cx, cy, r / 2, color);
  fillDisc(context, cx, cy, r / 4, "#fff");
}

/** The shape's middle line. */
function trace(context: Context, shape: FixedShape): void {
  context.save();
  context.translate(shape.cx, shape.cy);
  context.rotate(shape.angle);
  context.beginPath();
  if (shape.kind === "fixedPolygon") shape.x.forEach((x, i) => context.lineTo(x, shape.y[i]));
  else context.arc(0, 0, shape.r, shape.startAngle!, shape.endAngle!);
  context.restore();
}

function stroke(context: Context, strokeStyle: string, lineWidth: number): void {
  Object.assign(context, { strokeStyle, lineWidth, lineCap: "round", lineJoin: "round" });
  context.stroke();
}
