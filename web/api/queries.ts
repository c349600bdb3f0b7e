import { asBits, asChoice, asFields, asNumber, isId } from "./checks.ts";
import { checked, engine, list, listed } from "./engine.ts";
import { kinds, type Fields } from "./fields.ts";
import type { Cast, CastHit } from "./types.ts";

/** To the engine, no kind or mask. */
const ANY = -1;

const filterFields: Fields = { kind: "any", mask: "number" };
const castFields: Fields = {
  x: "number",
  y: "number",
  dx: "number",
  dy: "number",
  r: "number",
  mask: "number",
  ignore: "any",
};

function maskOf(where: string, mask: unknown): number {
  return mask === undefined ? ANY : asBits(where, "mask", mask);
}

/** Runs one of the engine's queries on a place, given as its numbers by name. */
export function query(
  where: string,
  call: "queryCircle" | "queryRect",
  world: number,
  place: Readonly<Record<string, unknown>>,
  filter: unknown = {},
): number[] {
  const numbers: number[] = [];
  for (const name in place) numbers.push(asNumber(where, name, place[name]));
  const { kind, mask } = asFields(where, "filter", filter, filterFields);
  numbers.push(
    kind === undefined ? ANY : asChoice(where, "kind", kind, kinds),
    maskOf(where, mask),
  );
  checked(where, engine[call](world, ...numbers));
  return listed();
}

export function cast(where: string, world: number, given: Cast): CastHit | null {
  asFields(where, "the cast", given, castFields, ["x", "y", "dx", "dy"]);
  const { x, y, dx, dy, r = 0, mask, ignore = [] } = given;
  const ignored = [ignore].flat().filter((id) => isId(where, asNumber(where, "ignore", id)));
  checked(where, engine.makeList(world, ignored.length));
  list().set(ignored);
  if (!checked(where, engine.cast(world, x, y, dx, dy, r, maskOf(where, mask)))) return null;
  const [id, fraction, hitX, hitY, nx, ny] = listed();
  return { id, fraction, x: hitX, y: hitY, nx, ny };
}
