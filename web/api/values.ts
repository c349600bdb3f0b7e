/** Fixed shapes, links and attractors: between the API's flat fields and Embind's value types. */

import type * as Inner from "#engine";
import { asBits, asChoice, asId, checkNumbers, type Given } from "./checks.ts";
import { engine, listed, nameOf } from "./engine.ts";
import { linkTargetFields, linkTypes, type ItemKind } from "./fields.ts";

export type ValueKind = Exclude<ItemKind, "circle">;
/** Whether a link's `b` names a circle, and so not a fixed shape or nothing. */
type IsCircle = (id: unknown) => boolean;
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
  const move = flat.move as Inner.Move | Inner.LinkMove | undefined;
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
export function shown(id: number, kind: ValueKind, flat: Flat, isCircle: IsCircle): Flat {
  const item: Flat = { id, kind };
  for (const field in flat) {
    const value = flat[field];
    if (field === "tag" || value === undefined) continue;
    if ((field === "x" || field === "y") && isCircle(flat.b)) continue;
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

/** A new point or length replaces a link's move. */
function endLinkMove(flat: Flat, changes: Given): void {
  if (["b", ...Object.keys(linkTargetFields)].some((field) => field in changes))
    flat.move = undefined;
}

function checkVertices(where: string, x: ArrayLike<unknown>, y: ArrayLike<unknown>): void {
  if (Math.max(x.length, y.length) > engine.maxVertices) {
    throw new RangeError(`${where}: a world holds at most ${engine.maxVertices} vertices`);
  }
  checkNumbers(where, "x", x);
  checkNumbers(where, "y", y);
}

function checkEnds(
  where: string,
  link: Flat,
  changes: Given,
  hadPoint: boolean,
  isCircle: IsCircle,
): void {
  asId(where, link.a);
  if (link.b === undefined) {
    const lacks = (axis: string): boolean =>
      changes[axis] === undefined && (axis in changes || !hadPoint);
    if (lacks("x") || lacks("y")) throw new TypeError(`${where}: a link needs b, or x and y`);
  } else {
    asId(where, link.b);
    if ((changes.x ?? changes.y) !== undefined && isCircle(link.b))
      throw new TypeError(`${where}: a link takes b, or x and y, not both`);
  }
}

/** The engine's value for `old`, or else a new item, with changes whose types have been checked. */
export function changed(
  where: string,
  kind: ValueKind,
  changes: Given,
  isCircle: IsCircle,
  old?: Flat,
): unknown {
  const blank = blankOf(kind);
  const flat = { ...(old ?? blank) };
  if (flat.move) (kind === "link" ? endLinkMove : endMove)(flat, changes);
  // A point that was in one frame means nothing in another.
  if (changes.b !== undefined && changes.b !== flat.b) flat.x = flat.y = 0;
  for (const field in changes) flat[field] = changes[field] ?? blank[field];
  for (const field of ["group", "mask"]) {
    if (changes[field] !== undefined) flat[field] = asBits(where, field, changes[field]);
  }
  if (kind === "fixedPolygon") checkVertices(where, flat.x as unknown[], flat.y as unknown[]);
  if (kind === "link") {
    checkEnds(where, flat, changes, old !== undefined && old.b === undefined, isCircle);
    flat.type = engine.LinkType[asChoice(where, "type", flat.type, linkTypes)];
  }
  // Embind takes from an object the fields that it knows, so one object can serve as several.
  if (flat.move) flat.move = { to: flat.move, seconds: (flat.move as Inner.Move).seconds };
  if (flat.table) flat.table = { ...noPatch, ...flat.table };
  flat.traits = flat;
  return flat;
}
