/** A shape's way into and out of the engine: the row of doubles of web/bindings/record.hpp. */

import { asBits, wrongType, type Given } from "./checks.ts";
import { checked, doubles, engine, list, listed, recordStart } from "./engine.ts";
import { kinds } from "./fields.ts";
import type { Kind, Shape } from "./types.ts";

const [CX, CY, VX, VY, R, M, ANGLE, SPIN, RESTITUTION, FRICTION, GROUP, MASK, SENSOR, IS_CLOSED] =
  Array(14).keys();
const [HAS_M, HAS_RESTITUTION, HAS_FRICTION, KIND] = [14, 15, 16, 17];

export const defaultGroup = 1;
export const defaultMask = 0xffffffff;

const places: Readonly<Record<string, number | undefined>> = {
  cx: CX,
  cy: CY,
  vx: VX,
  vy: VY,
  r: R,
  m: M,
  angle: ANGLE,
  spin: SPIN,
  restitution: RESTITUTION,
  friction: FRICTION,
  group: GROUP,
  mask: MASK,
  sensor: SENSOR,
  isClosed: IS_CLOSED,
};

/** For each field that may be left to a default, the place that says whether it was given. */
const givenPlaces: (number | undefined)[] = [];
givenPlaces[M] = HAS_M;
givenPlaces[RESTITUTION] = HAS_RESTITUTION;
givenPlaces[FRICTION] = HAS_FRICTION;

/** Starts the record as a shape of this kind with every default. */
export function clearRecord(kind: Kind): void {
  const [heap, at] = [doubles(), recordStart()];
  for (let place = 0; place < KIND; place++) heap[at + place] = 0;
  heap[at + GROUP] = defaultGroup;
  heap[at + MASK] = defaultMask;
  heap[at + KIND] = kinds.indexOf(kind);
}

export function recordKind(): Kind {
  return kinds[doubles()[recordStart() + KIND]];
}

export function recordHasOwnMass(): boolean {
  return doubles()[recordStart() + HAS_M] !== 0;
}

/** Writes fields, whose types have been checked, over the record. */
export function writeFields(where: string, fields: Given): void {
  const [heap, at] = [doubles(), recordStart()];
  for (const field in fields) {
    const place = places[field];
    if (place === undefined) continue;
    const value = fields[field];
    const givenPlace = givenPlaces[place];
    if (givenPlace !== undefined) heap[at + givenPlace] = value === undefined ? 0 : 1;
    if (value === undefined) continue;
    heap[at + place] =
      place === GROUP || place === MASK ? asBits(where, field, value) : Number(value);
  }
}

/** Puts a polygon's vertices in the list, and gives how many of the numbers are x. */
export function writeVertices(
  where: string,
  world: number,
  x: ArrayLike<unknown>,
  y: ArrayLike<unknown>,
): number {
  checked(where, engine.makeList(world, x.length + y.length));
  const numbers = list();
  let at = 0;
  for (const [field, values] of [["x", x] as const, ["y", y] as const]) {
    for (let index = 0; index < values.length; index++) {
      const value = values[index];
      if (typeof value !== "number")
        throw wrongType(where, `${field}[${index}]`, "a number", value);
      numbers[at++] = value;
    }
  }
  return x.length;
}

/** The shape that the engine has just loaded. */
export function readShape(id: number, vertexCount: number): Shape {
  const [heap, at] = [doubles(), recordStart()];
  const kind = recordKind();
  const [cx, cy, vx, vy] = [heap[at + CX], heap[at + CY], heap[at + VX], heap[at + VY]];
  const [r, group, mask] = [heap[at + R], heap[at + GROUP], heap[at + MASK]];
  const sensor = heap[at + SENSOR] !== 0;
  let shape: Shape;
  if (kind === "circle") {
    const [m, angle, spin] = [heap[at + M], heap[at + ANGLE], heap[at + SPIN]];
    shape = { id, kind, cx, cy, r, vx, vy, m, angle, spin, group, mask };
  } else if (kind === "fixedCircle") {
    shape = { id, kind, cx, cy, r, vx, vy, sensor, group, mask } as Shape;
  } else {
    const [x, y] = [listed(0, vertexCount), listed(vertexCount)];
    const isClosed = heap[at + IS_CLOSED] !== 0;
    shape = { id, kind, x, y, isClosed, cx, cy, vx, vy, sensor, group, mask } as Shape;
  }
  if (heap[at + HAS_RESTITUTION]) shape.restitution = heap[at + RESTITUTION];
  if (heap[at + HAS_FRICTION]) shape.friction = heap[at + FRICTION];
  return shape;
}
