/** Paints the circles that move. */

import type { Circle, CircleArrays, World } from "carom";
import type { Camera } from "./camera.ts";
import { drawHoop, drawSigns, isHoop, MarkFinder } from "./circle-marks.ts";
import { FacePainter, MIN_FACE_RADIUS } from "./faces.ts";
import type { Ink } from "./ink.ts";
import type { DrawOptions } from "./options.ts";
import { blend, contrastOf, isOpaque, type Paint, paintOf } from "./paint.ts";
import { type Context2D, dot, line, traceCircle } from "./pen.ts";
import { Gallery } from "./pictures.ts";
import { MAX_STAMP_RADIUS, StampSheet } from "./stamps.ts";
import { TableMarks } from "./table-marks.ts";

/** Wiping and copying this many pixels of a sheet costs about as much as one path. */
const PIXELS_PER_PATH = 1000;
const MIN_CROWD = 500;
/** In CSS pixels. On a smaller circle the mark of spin would be noise. */
const MIN_MARKED_RADIUS = 5;
/** A spoke is white on all but the lightest colours. */
const MAX_WHITE_SPOKE_LUMA = 190;
/** A table's marks are faint beneath a label, which must stay legible. */
const ALPHA_UNDER_LABEL = 0.35;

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

function markColorOf(paint: Paint | null, ink: Ink): string {
  if (!paint) return ink.css;
  return contrastOf(isOpaque(paint) ? paint : blend(paint, ink.paper()), MAX_WHITE_SPOKE_LUMA);
}

export function drawCircles(
  context: Context2D,
  camera: Camera,
  world: World,
  ink: Ink,
  options: Pick<DrawOptions, "upright" | "imageFit" | "canLoadImage" | "onImageError">,
): void {
  const circles = world.arrays();
  const { count, id, cx, cy, r, angle } = circles;
  const sheet = sheetFor(context, camera, circles);
  const ratio = context.canvas.width / camera.width;
  const ratioY = context.canvas.height / camera.height;
  const gallery = new Gallery(context, world, options);
  const faces = new FacePainter(context, ratio, ink, options);
  const { friction, table } = world.settings;
  const tableMarks = table && new TableMarks(context, world, circles);
  const mayTurn = friction > 0 || table !== undefined;
  const marked: number[] = [];
  const hoops = new Set<number>();
  const finder = new MarkFinder(context, world);
  let color: string | undefined;
  let paint = paintOf(color);
  context.strokeStyle = ink.css;
  for (let i = 0; i < count; i++) {
    const radius = r[i] * camera.scale;
    const hasRoom = radius * ratio >= MIN_FACE_RADIUS;
    // Asked for first, so that it has come by the time that its circle drops into view.
    const image = hasRoom && world.imageOf(id[i]);
    const picture = image ? gallery.get(image) : undefined;
    const x = camera.x(cx[i]);
    const y = camera.y(cy[i]);
    if (!camera.shows(x, y, radius + 1)) continue;
    const nextColor = world.colorOf(id[i]);
    if (nextColor !== color) paint = paintOf((color = nextColor));
    const label = hasRoom ? world.labelOf(id[i]) : undefined;
    const hasFace = Boolean(label || picture);
    const isMarkable = radius >= MIN_MARKED_RADIUS && paint?.rgba !== 0;
    const special = isMarkable ? finder.find(id[i]) : undefined;
    const isHollow = special !== undefined && isHoop(special);

    if (sheet && !hasFace && !special && radius * ratio <= MAX_STAMP_RADIUS) {
      sheet.add(x * ratio, y * ratioY, radius * ratio, (paint ?? ink).rgba, !paint);
    } else {
      if (isHollow) drawHoop(context, { x, y, r: radius, angle: angle[i] }, paint);
      else if (paint) {
        context.fillStyle = paint.css;
        dot(context, x, y, radius);
      }
      if (hasFace) {
        const place = { x, y, r: radius, angle: angle[i] };
        const ground = isHollow ? null : paint;
        if (tableMarks && !picture && isMarkable) {
          tableMarks.draw(i, place, markColorOf(ground, ink), ALPHA_UNDER_LABEL);
        }
        faces.draw(id[i], { label, picture, paint: ground }, place);
      }
      if (!paint) {
        traceCircle(context, x, y, radius);
        context.stroke();
      }
    }
    if (special) {
      const place = { x, y, r: radius, angle: angle[i] };
      drawSigns(context, special, place, markColorOf(isHollow ? null : paint, ink), hasFace);
      if (isHollow) hoops.add(i);
      // A spoke would cross the sign, and a motor's arrow shows the angle.
      if (!tableMarks && (special.charge || special.motorTorque)) continue;
    }
    // Only a circle that has turned or may turn has a spoke, so the tutorial's picture has none.
    if (!hasFace && radius >= MIN_MARKED_RADIUS && (mayTurn || angle[i] !== 0)) marked.push(i);
  }
  gallery.close();
  finder.close();
  sheet?.paintOn(context);
  drawTurning(context, camera, world, circles, marked, hoops, ink, tableMarks);
}

/** A spoke on each of these circles, or on a table its marks. */
function drawTurning(
  context: Context2D,
  camera: Camera,
  world: World,
  { id, cx, cy, r, angle }: CircleArrays,
  indices: readonly number[],
  hoops: ReadonlySet<number>,
  ink: Ink,
  tableMarks: TableMarks | undefined,
): void {
  for (const i of indices) {
    const [x, y, radius] = [camera.x(cx[i]), camera.y(cy[i]), r[i] * camera.scale];
    const paint = paintOf(world.colorOf(id[i]));
    if (paint?.rgba === 0) continue;
    const color = paint && hoops.has(i) ? paint.css : markColorOf(paint, ink);
    if (tableMarks) {
      tableMarks.draw(i, { x, y, r: radius, angle: angle[i] }, color);
      continue;
    }
    context.strokeStyle = color;
    line(context, x, y, x + radius * Math.cos(angle[i]), y - radius * Math.sin(angle[i]));
  }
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
