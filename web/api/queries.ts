import type * as Inner from "#engine";
import { asBits, asChoice, asFields, asNumber, isId } from "./checks.ts";
import { attempt, engine, listed } from "./engine.ts";
import { form, kinds, typed } from "./fields.ts";
import type { Cast, CastHit } from "./types.ts";

const filterForm = form({ kind: "any", mask: "number" });
const castForm = form({ ...typed("number", "x y dx dy r mask"), ignore: "any" }, "x y dx dy");

function maskOf(where: string, mask: unknown): number | undefined {
  return mask === undefined ? undefined : asBits(where, "mask", mask);
}

/** Runs one of the engine's queries on a place, given as its numbers by name. */
export function query(
  where: string,
  place: Readonly<Record<string, unknown>>,
  filter: unknown = {},
  call: (kind?: Inner.Kind, mask?: number) => Uint32Array,
): number[] {
  for (const name in place) asNumber(where, name, place[name]);
  const { kind, mask } = asFields(where, "filter", filter, filterForm);
  const only = kind === undefined ? kind : engine.Kind[asChoice(where, "kind", kind, kinds)];
  const bits = maskOf(where, mask);
  return listed(attempt(where, () => call(only, bits)));
}

export function cast(where: string, world: Inner.World, given: Cast): CastHit | null {
  asFields(where, "the cast", given, castForm);
  const { x, y, dx, dy, r = 0, mask, ignore } = given;
  const bits = maskOf(where, mask);
  const ignored =
    ignore === undefined
      ? ignore
      : [ignore].flat().filter((id) => isId(where, asNumber(where, "ignore", id)));
  const hit = attempt(where, () => world.cast(x, y, dx, dy, r, bits, ignored));
  if (!hit) return null;
  const { id, fraction, point, normal } = hit;
  return { id, fraction, x: point.x, y: point.y, nx: normal.x, ny: normal.y };
}
