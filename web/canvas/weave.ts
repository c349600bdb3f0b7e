/** The weave that tells a patch of other cloth from the table's own. */

import type { Camera } from "./camera.ts";
import type { FixedShape } from "./options.ts";
import { reachOf } from "./outline.ts";
import type { Context2D } from "./pen.ts";
import { traceShape } from "./trace.ts";

/** In CSS pixels, across the screen from thread to thread. */
const PITCH = 8;
const ALPHA = 0.35;

/** Cross-hatches a closed shape in the context's present colour. */
export function drawWeave(context: Context2D, camera: Camera, patch: FixedShape): void {
  const [x, y, reach] = [camera.x(patch.cx), camera.y(patch.cy), reachOf(patch) * camera.scale];
  // Only what is in view, since a patch may be any number of screens wide.
  const [left, right] = [Math.max(0, x - reach), Math.min(camera.width, x + reach)];
  const [top, bottom] = [Math.max(0, y - reach), Math.min(camera.height, y + reach)];
  const height = bottom - top;
  context.save();
  traceShape(context, camera, patch);
  context.clip();
  context.beginPath();
  for (const slant of [1, -1]) {
    // A thread of each slant runs through the centre, so that the weave moves with the patch.
    const first = left - height + ((x + slant * (top - y) - left + height) % PITCH) - PITCH;
    for (let from = first; from < right + height; from += PITCH) {
      context.moveTo(from, top);
      context.lineTo(from + slant * height, bottom);
    }
  }
  context.globalAlpha = ALPHA;
  context.lineWidth = 1;
  context.stroke();
  context.restore();
}
