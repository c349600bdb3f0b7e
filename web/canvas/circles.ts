/** Paints the circles that move. */

import type { Circle, CircleArrays, World } from "carom";
import type { Camera } from "./camera.ts";
import { paintOf } from "./paint.ts";
import { type Context2D, line, traceCircle } from "./pen.ts";
import { MAX_STAMP_RADIUS, StampSheet } from "./stamps.ts";

/** Wiping and copying this many pixels of a sheet costs about as much as one path. */
const PIXELS_PER_PATH = 1000;
const MIN_CROWD = 500;
/** In CSS pixels. On a smaller circle the mark of spin would be noise. */
const MIN_MARKED_RADIUS = 5;

const sheets = new WeakMap<Context2D, StampSheet>();

/** A wiped sheet, if there are enough small circles to pay for one. */
function sheetFor(context: Context2D, camera: Camera, circles: CircleArrays): StampSheet | null {
  const { width, height } = context.canvas;
  const ratio = width / camera.width;
  const largest = MAX_STAMP_RADIUS / (ratio * camera.scale);
  let small = 0;
  for (let i = 0; i < circles.count; i++) if (circles.r[i] <= largest) small++;
  if (small < Math.max(MIN_CROWD, (width * height) / PIXELS_PER_PATH)) return null;

  let sheet = sheets.get(context);
  if (sheet?.width === width && sheet.height === height && sheet.lineWidth === ratio) sheet.clear();
  else sheets.set(context, (sheet = new StampSheet(width, height, ratio)));
  return sheet;
}

function drawDiscs(context: Context2D, camera: Camera, world: World, circles: CircleArrays): void {
  const { count, id, cx, cy, r } = circles;
  const sheet = sheetFor(context, camera, circles);
  const ratio = context.canvas.width / camera.width;
  const ratioY = context.canvas.height / camera.height;
  let color: string | undefined;
  let paint = paintOf(color);
  context.strokeStyle = "black";
  for (let i = 0; i < count; i++) {
    const x = camera.x(cx[i]);
    const y = camera.y(cy[i]);
    const radius = r[i] * camera.scale;
    if (!camera.shows(x, y, radius + 1)) continue;
    const nextColor = world.colorOf(id[i]);
    if (nextColor !== color) paint = paintOf((color = nextColor));

    if (sheet && radius * ratio <= MAX_STAMP_RADIUS) {
      sheet.add(x * ratio, y * ratioY, radius * ratio, paint?.rgba);
      continue;
    }
    traceCircle(context, x, y, radius);
    if (paint) {
      context.fillStyle = paint.css;
      context.fill();
    } else context.stroke();
  }
  sheet?.paintOn(context);
}

/** A spoke on each circle that has turned or may turn, so the tutorial's picture has none. */
function drawSpokes(context: Context2D, camera: Camera, world: World, circles: CircleArrays): void {
  const { count, id, cx, cy, r, angle } = circles;
  const mayTurn = world.settings.friction > 0;
  for (let i = 0; i < count; i++) {
    const radius = r[i] * camera.scale;
    if (radius < MIN_MARKED_RADIUS || (angle[i] === 0 && !mayTurn)) continue;
    const [x, y] = [camera.x(cx[i]), camera.y(cy[i])];
    const paint = paintOf(world.colorOf(id[i]));
    if (!camera.shows(x, y, radius) || paint?.rgba === 0) continue;
    context.strokeStyle = paint?.isDark ? "white" : "black";
    line(context, x, y, x + radius * Math.cos(angle[i]), y - radius * Math.sin(angle[i]));
  }
}

export function drawCircles(context: Context2D, camera: Camera, world: World): void {
  const circles = world.arrays();
  drawDiscs(context, camera, world, circles);
  drawSpokes(context, camera, world, circles);
}

/** Hands each circle in view to the user's own painter. */
export function drawCirclesWith<Context extends Context2D>(
  context: Context,
  camera: Camera,
  world: World,
  drawCircle: (context: Context, circle: Circle) => void,
): void {
  const { count, id, cx, cy, r, angle } = world.arrays();
  // Copied first, since the painter may call `arrays` or edit the world.
  const circles: Circle[] = [];
  for (let i = 0; i < count; i++) {
    // A label or a glow may reach well beyond its circle.
    const reach = 2 * r[i] * camera.scale + 100;
    if (!camera.shows(camera.x(cx[i]), camera.y(cy[i]), reach)) continue;
    circles.push({ ...world.get(id[i], "circle"), cx: cx[i], cy: cy[i], angle: angle[i] });
  }
  context.fillStyle = context.strokeStyle = "black";
  for (const circle of circles) {
    context.save();
    try {
      context.transform(camera.scale, 0, 0, camera.scale, camera.x(circle.cx), camera.y(circle.cy));
      context.lineWidth = 1 / camera.scale;
      context.beginPath();
      drawCircle(context, circle);
    } finally {
      context.restore();
    }
  }
}
