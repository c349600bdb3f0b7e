/** The marks of circles on a table: spots that roll with a ball, and the flat top of a puck. */

import type { CircleArrays, World } from "carom";
import { Attitudes, type Axis } from "./attitudes.ts";
import type { Place } from "./faces.ts";
import { TURN } from "./outline.ts";
import { type Context2D, traceCircle } from "./pen.ts";

/** Half the angle that a spot spans, from the ball's centre. */
const SPOT = 0.24;
/** As a share of the radius. */
const PUCK_TOP = 0.72;

/** A spot at each end of each axis, so that some always face up. From above each is an ellipse. */
function drawSpots(context: Context2D, { x, y, r }: Place, axes: readonly Axis[]): void {
  const [size, out] = [r * Math.sin(SPOT), r * Math.cos(SPOT)];
  for (const [right, ahead, up] of axes) {
    const reach = up < 0 ? -out : out;
    const [spotX, spotY] = [x + reach * right, y - reach * ahead];
    context.beginPath();
    context.ellipse(spotX, spotY, size * Math.abs(up), size, Math.atan2(-ahead, right), 0, TURN);
    context.fill();
  }
}

/** A ring, and a notch that shows the angle. */
function drawPuckTop(context: Context2D, { x, y, r, angle }: Place): void {
  const [dx, dy] = [r * Math.cos(angle), -r * Math.sin(angle)];
  traceCircle(context, x, y, PUCK_TOP * r);
  context.moveTo(x + PUCK_TOP * dx, y + PUCK_TOP * dy);
  context.lineTo(x + dx, y + dy);
  context.stroke();
}

/** The marks of one frame. */
export class TableMarks {
  readonly #context: Context2D;
  readonly #world: World;
  readonly #ids: Uint32Array;
  readonly #attitudes: Attitudes;

  constructor(context: Context2D, world: World, circles: CircleArrays) {
    [this.#context, this.#world, this.#ids] = [context, world, circles.id];
    this.#attitudes = new Attitudes(world, circles);
  }

  /** Marks the circle at this place in the arrays. */
  draw(index: number, place: Place, color: string, alpha = 1): void {
    const context = this.#context;
    context.save();
    context.fillStyle = context.strokeStyle = color;
    context.globalAlpha *= alpha;
    if (this.#world.get(this.#ids[index], "circle").puck) drawPuckTop(context, place);
    else drawSpots(context, place, this.#attitudes.axesOf(index));
    context.restore();
  }
}
