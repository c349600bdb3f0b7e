/** Paints attractors: a dot among chevrons that point the way of the pull, inside its reach. */

import type { World } from "carom";
import type { Camera } from "./camera.ts";
import type { Ink } from "./ink.ts";
import { TURN } from "./outline.ts";
import { paintOf } from "./paint.ts";
import { addChevron, type Context2D, dot, strokeDashed, traceCircle } from "./pen.ts";
import { sceneryOf } from "./scenery.ts";

/** Of the mark, in CSS pixels. */
export const ATTRACTOR_RADIUS = 9;

export function drawAttractors(context: Context2D, camera: Camera, world: World, ink: Ink): void {
  for (const { cx, cy, r, strength, color } of sceneryOf(world).attractors) {
    const [x, y] = [camera.x(cx), camera.y(cy)];
    context.fillStyle = context.strokeStyle = paintOf(color)?.css ?? ink.faint;
    dot(context, x, y);
    context.beginPath();
    for (let side = 0; side < 4; side++) {
      const angle = (side * TURN) / 4;
      const [dx, dy] = [ATTRACTOR_RADIUS * Math.cos(angle), ATTRACTOR_RADIUS * Math.sin(angle)];
      addChevron(context, { x: x + dx, y: y - dy }, strength < 0 ? angle : angle + TURN / 2, 3);
    }
    context.stroke();
    if (r === undefined) continue;
    traceCircle(context, x, y, r * camera.scale);
    strokeDashed(context, TURN * r * camera.scale);
  }
}
