/** What shows that a circle is a hoop, has a motor or bears a charge. */

import type { Circle, World } from "carom";
import type { Place } from "./faces.ts";
import { TURN } from "./outline.ts";
import type { Paint } from "./paint.ts";
import { addChevron, type Context2D, dot, traceCircle } from "./pen.ts";

/** From this `inertia` up, nearly all of the mass is in the rim. */
const MIN_HOOP_INERTIA = 0.9;
/** As shares of the radius. */
const HOOP_INSIDE = 0.75;
const MOTOR_ARROW = 0.55;
const SIGN = 0.3;
const HOOP_TINT = 0.12;
/** Only `get` tells of these fields, so a crowd is searched this many circles to a frame. */
export const READS_A_FRAME = 64;

interface Search {
  /** The ids of those that had a mark in the last frame. */
  found: ReadonlySet<number>;
  next: number;
}

const searches = new WeakMap<Context2D, WeakMap<World, Search>>();

export function isHoop({ inertia = 0 }: Circle): boolean {
  return inertia >= MIN_HOOP_INERTIA;
}

/** Finds the circles that have a mark, in one frame. The first frame reads them all. */
export class MarkFinder {
  readonly #world: World;
  readonly #byWorld: WeakMap<World, Search>;
  readonly #last: Search | undefined;
  readonly #found = new Set<number>();
  #asked = 0;

  constructor(context: Context2D, world: World) {
    this.#world = world;
    this.#byWorld = searches.get(context) ?? new WeakMap();
    searches.set(context, this.#byWorld);
    this.#last = this.#byWorld.get(world);
  }

  /** The circle, if it has a mark. */
  find(id: number): Circle | undefined {
    const last = this.#last;
    const turn = this.#asked++ - (last?.next ?? 0);
    if (last && (turn < 0 || turn >= READS_A_FRAME) && !last.found.has(id)) return undefined;
    const circle = this.#world.get(id, "circle");
    if (!isHoop(circle) && !circle.motorTorque && !circle.charge) return undefined;
    this.#found.add(id);
    return circle;
  }

  close(): void {
    const next = (this.#last?.next ?? 0) + READS_A_FRAME;
    this.#byWorld.set(this.#world, { found: this.#found, next: next < this.#asked ? next : 0 });
  }
}

/** In place of a disc's fill. A plain hoop has a second outline. */
export function drawHoop(context: Context2D, { x, y, r }: Place, paint: Paint | null): void {
  if (!paint) {
    traceCircle(context, x, y, HOOP_INSIDE * r);
    return context.stroke();
  }
  context.save();
  context.fillStyle = context.strokeStyle = paint.css;
  context.lineWidth = (1 - HOOP_INSIDE) * r;
  traceCircle(context, x, y, r - context.lineWidth / 2);
  context.stroke();
  context.globalAlpha *= HOOP_TINT;
  dot(context, x, y, r);
  context.restore();
}

/** An arrow that curls the way it drives. A brake's has no head. */
function addMotor(context: Context2D, { x, y, r, angle }: Place, motorSpin: number): void {
  const [way, out] = [motorSpin < 0 ? -1 : 1, MOTOR_ARROW * r];
  const [from, to] = [angle + (way * TURN) / 8, angle + (way * 7 * TURN) / 8];
  context.arc(x, y, out, -from, -to, way > 0);
  const tip = { x: x + out * Math.cos(to), y: y - out * Math.sin(to) };
  if (motorSpin) addChevron(context, tip, to + (way * TURN) / 4, 0.22 * r);
}

/** Upright, since a plus that turned would be a cross. It keeps clear of a face. */
function addSign(context: Context2D, { x, y, r }: Place, charge: number, hasFace: boolean): void {
  const [size, level] = hasFace ? [(SIGN * r) / 2, y - 0.75 * r] : [SIGN * r, y];
  context.moveTo(x - size, level);
  context.lineTo(x + size, level);
  if (charge < 0) return;
  context.moveTo(x, level - size);
  context.lineTo(x, level + size);
}

/** A motor's arrow and a charge's sign. */
export function drawSigns(
  context: Context2D,
  { motorSpin, motorTorque, charge }: Circle,
  place: Place,
  color: string,
  hasFace: boolean,
): void {
  context.save();
  context.strokeStyle = color;
  context.lineWidth = Math.min(4, Math.max(1, place.r / 7));
  context.lineCap = "round";
  context.beginPath();
  // Round a face, the arrow runs along the rim.
  if (motorTorque) addMotor(context, hasFace ? { ...place, r: 1.5 * place.r } : place, motorSpin);
  if (charge) addSign(context, place, charge, hasFace);
  context.stroke();
  context.restore();
}
