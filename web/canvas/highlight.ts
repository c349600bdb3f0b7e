/** Shows what the pointer holds or could take, by a halo. */

import type { Item, World } from "carom";
import { ATTRACTOR_RADIUS } from "./attractors.ts";
import type { Camera } from "./camera.ts";
import { PIN_RADIUS } from "./links.ts";
import { type Context2D, traceCircle } from "./pen.ts";
import { pinOf } from "./pins.ts";
import { traceShape } from "./trace.ts";

const HALO_COLOR = "rgb(0 150 255 / 0.25)";
const HALO_WIDTH = 8;

function traceItem(context: Context2D, camera: Camera, world: World, item: Item): void {
  if (item.kind === "link") {
    const { x, y } = pinOf(world, item) ?? { x: 0, y: 0 };
    traceCircle(context, camera.x(x), camera.y(y), PIN_RADIUS);
  } else if (item.kind === "attractor") {
    traceCircle(context, camera.x(item.cx), camera.y(item.cy), ATTRACTOR_RADIUS);
  } else traceShape(context, camera, item);
}

export function drawHalos(context: Context2D, camera: Camera, world: World, ids: number[]): void {
  context.save();
  context.strokeStyle = HALO_COLOR;
  context.lineWidth = HALO_WIDTH;
  context.lineCap = "round";
  for (const id of ids) {
    traceItem(context, camera, world, world.get(id));
    context.stroke();
  }
  context.restore();
}
