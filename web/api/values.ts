/** Fixed shapes, links and attractors: between the API's flat fields and Embind's value types. */

import type * as Inner from "#engine";
import { asBits, asChoice, asId, checkNumbers, type Given } from "./checks.ts";
import { engine, listed, nameOf } from "./engine.ts";
import { linkTypes, type ItemKind } from "./fields.ts";

export type ValueKind = Exclude<ItemKind, "circle">;
type Flat = Record<string, unknown>;

/** The names that the engine has for each kind. */
export const valueNames = {
  fixedCircle: "FixedCircle",
  fixedPolygon: "FixedPolygon",
  link: "Link",
  attractor: "Attractor",
} as const;

const rateOf = { cx: "vx", cy: "vy", angle: "spin" } as const;
const motionFields = Object.entries(rateOf).flat();
/** Embind wants every field named. */
const noPatch = { sliding: undefined, rolling: undefined, spinning: undefined };
const blanks: Partial<Record<ValueKind, Flat>> = {};

export function withoutUndefined(fields: object): Flat {
  return Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== undefined));
}

/** Every field that the engine has, under the API's names. */
export function flatten(value: object): Flat {
  const { traits, ...flat } = value as Flat;
  Object.assign(flat, traits);
  const move = flat.move as Inner.Move | undefined;
  if (move) flat.move = { ...withoutUndefined(move.to), seconds: move.seconds };
  if (flat.table) flat.table = withoutUndefined(flat.table);
  if (flat.type) flat.type = nameOf(linkTypes, engine.LinkType, flat.type);
  return flat;
}

/** Every default. */
export function blankOf(kind: ValueKind): Flat {
  return (blanks[kind] ??= flatten(engine[`blank${valueNames[kind]}`]()));
}

/** What `get` gives. */
export function shown(id: number, kind: ValueKind, flat: Flat): Flat {
  const item: Flat = { id, kind };
  for (const field in flat) {
    const value = flat[field];
    if (field === "tag" || value === undefined) continue;
    if ((field === "x" || field === "y") && flat.b !== undefined) continue;
    item[field] = value instanceof Float64Array ? listed(value) : value;
  }
  return item;
}

/** A new place, velocity or move replaces the old move, which takes its rates with it. */
function endMove(flat: Flat, changes: Given): void {
  if (!("move" in changes) && !motionFields.some((field) => field in changes)) return;
  for (const [place, rate] of Object.entries(rateOf)) {
    if (place in (flat.move as object)) flat[rate] = 0;
  }
  flat.move = undefined;
}

function checkVertices(where: string, x: ArrayLike<unknown>, y: ArrayLike<unknown>): void {
  if (Math.max(x.length, y.length) > engine.maxVertices) {
    throw new RangeError(`${where}: a world holds at most ${engine.maxVertices} vertices`);
  }
  checkNumbers(where, "x", x);
  checkNumbers(where, "y", y);
}

function checkEnds(where: string, link: Flat, changes: Given, hadPoint: boolean): void {
  asId(where, link.a);
  if (link.b === undefined) {
    const lacks = (axis: string): boolean =>
      changes[axis] === undefined && (axis in changes || !hadPoint);
    if (lacks("x") || lacks("y")) throw new TypeError(`${where}: a link needs b, or x and y`);
  } else {
    asId(where, link.b);
    if ((changes.x ?? changes.y) !== undefined)
      throw new TypeError(`${where}: a link takes b, or x and y, not both`);
  }
}

/** The engine's value for `old`, or else a new item, with changes whose types have been checked. */
export function changed(where: string, kind: ValueKind, changes: Given, old?: Flat): unknown {
  const blank = blankOf(kind);
  const flat = { ...(old ?? blank) };
  if (flat.move) endMove(flat, changes);
  for (const field in changes) flat[field] = changes[field] ?? blank[field];
  for (const field of ["group", "mask"]) {
    if (changes[field] !== undefined) flat[field] = asBits(where, field, changes[field]);
  }
  if (kind === "fixedPolygon") checkVertices(where, flat.x as unknown[], flat.y as unknown[]);
  if (kind === "link") {
    checkEnds(where, flat, changes, old !== undefined && old.b === undefined);
    flat.type = engine.LinkType[asChoice(where, "type", flat.type, linkTypes)];
  }
  // Embind takes from an object the fields that it knows, so one object can serve as several.
  if (flat.move) flat.move = { to: flat.move, seconds: (flat.move as Inner.Move).seconds };
  if (flat.table) flat.table = { ...noPatch, ...flat.table };
  flat.traits = flat;
  return flat;
}
