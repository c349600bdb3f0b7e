/** The cue, and what it shows of a shot: `cast` finds the ghost ball, and `clone` looks ahead. */

import type { World } from "carom";
import { R } from "./table.ts";

/** In metres a second. */
const [SOFTEST, HARDEST] = [0.25, 9];
const PREVIEW_FRAMES = 60;

export interface Cue {
  /** The cue ball's id. */
  ball: number;
  angle: number;
  /** How far it is pulled back, from 0 to 1. */
  pull: number;
}

/** The square gives the soft shots, which need the finer touch, most of the pull. */
export function strike(world: World, { ball, angle, pull }: Cue): void {
  const speed = SOFTEST + (HARDEST - SOFTEST) * pull ** 2;
  world.set(ball, { vx: speed * Math.cos(angle), vy: speed * Math.sin(angle) });
}

/** Plays the shot in a clone. A ball rolls straight between hits, so they are its path's corners. */
function drawPreview(context: CanvasRenderingContext2D, world: World, cue: Cue): void {
  const future = world.clone();
  const paths = new Map(world.circles().map(({ id }) => [id, new Path2D()]));
  const reach = (id: number): void => paths.get(id)!.lineTo(future.get(id).cx, future.get(id).cy);
  for (const id of paths.keys()) reach(id);
  future.on("hit", ({ a, b, x, y, nx, ny }) => {
    paths.get(a)?.lineTo(x + nx * R, y + ny * R);
    paths.get(b)?.lineTo(x - nx * R, y - ny * R);
  });
  future.on("enter", ({ circle }) => {
    reach(circle);
    future.remove(circle);
  });
  strike(future, cue);
  for (let frame = 0; frame < PREVIEW_FRAMES; frame++) future.step();
  for (const [id, path] of paths) {
    if (future.has(id)) reach(id);
    context.strokeStyle = world.colorOf(id)!;
    context.stroke(path);
  }
  future.dispose();
}

export function drawCue(context: CanvasRenderingContext2D, world: World, cue: Cue): void {
  Object.assign(context, { lineWidth: 0.005, globalAlpha: 0.55, lineCap: "round" });
  if (cue.pull > 0) drawPreview(context, world, cue);

  const { cx, cy } = world.get(cue.ball);
  const [x, y] = [Math.cos(cue.angle), Math.sin(cue.angle)];
  const hit = world.cast({ x: cx, y: cy, dx: 3 * x, dy: 3 * y, r: R, ignore: cue.ball });
  Object.assign(context, { globalAlpha: 1, strokeStyle: "white", fillStyle: "#ecd3a2" });
  context.beginPath();
  if (hit && world.get(hit.id).kind === "circle") {
    // A struck ball leaves along the line of centres.
    context.moveTo(hit.x - 2 * R * hit.nx, hit.y - 2 * R * hit.ny);
    context.lineTo(hit.x - 9 * R * hit.nx, hit.y - 9 * R * hit.ny);
  }
  context.transform(x, y, -y, x, cx, cy);
  context.moveTo(R, 0);
  context.arc(3 * (hit?.fraction ?? 1), 0, R, -Math.PI, Math.PI);
  context.stroke();
  context.fill(new Path2D(`M ${-1.5 * R - 0.3 * cue.pull} -0.006 v 0.012 l -1.3 0.008 v -0.028 z`));
}
