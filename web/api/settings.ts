import type * as Inner from "#engine";
import { asChoice, type Given } from "./checks.ts";
import { attempt, engine, nameOf } from "./engine.ts";
import { solverNames } from "./fields.ts";
import type { Bounds, Settings } from "./types.ts";
import { withoutUndefined } from "./values.ts";

/** A copy of bounds whose types have been checked. */
export function asBounds(where: string, given: unknown): Bounds | undefined {
  if (given === undefined) return undefined;
  const { x1, y1, x2, y2 } = given as Bounds;
  const sides = [x2 - x1, y2 - y1];
  if (sides.every((side) => side !== 0 && Number.isFinite(side))) return { x1, y1, x2, y2 };
  const got = `x from ${x1} to ${x2} and y from ${y1} to ${y2}`;
  throw new RangeError(`${where}: bounds must have finite sides that are not 0, got ${got}`);
}

function named(settings: Inner.Settings): Settings {
  const { table, pairForce, ...rest } = settings;
  const solver = nameOf(solverNames, engine.Solver, settings.solver);
  return { ...rest, solver, ...(table && { table }), ...(pairForce && { pairForce }) };
}

/** One world's settings: the engine's, and `bounds`. */
export class WorldSettings {
  bounds: Bounds | undefined;
  readonly #world: Inner.World;

  constructor(world: Inner.World, original?: WorldSettings) {
    this.#world = world;
    this.bounds = original?.bounds;
  }

  read(where: string): Settings {
    const settings = named(attempt(where, () => this.#world.settings()));
    return this.bounds ? { ...settings, bounds: { ...this.bounds } } : settings;
  }

  /** Those that differ from their defaults. */
  essentials(where: string): Partial<Settings> {
    const defaults: Given = { ...named(engine.blankSettings()) };
    const differs = ([name, value]: [string, unknown]): boolean =>
      JSON.stringify(value) !== JSON.stringify(defaults[name]);
    return Object.fromEntries(Object.entries(this.read(where)).filter(differs));
  }

  /** Changes the settings that are named, whose types have been checked. */
  write(where: string, given: Given): void {
    const bounds = "bounds" in given ? asBounds(where, given.bounds) : this.bounds;
    const next = attempt(where, () => this.#world.settings());
    for (const [name, blank] of Object.entries(engine.blankSettings())) {
      if (name in given) next[name as "friction"] = (given[name] ?? blank) as number;
    }
    if (given.table) next.table = { ...engine.blankTable(), ...withoutUndefined(given.table) };
    if (given.pairForce)
      next.pairForce = { ...engine.blankPairForce(), ...withoutUndefined(given.pairForce) };
    if (given.solver !== undefined) {
      next.solver = engine.Solver[asChoice(where, "solver", given.solver, solverNames)];
    }
    attempt(where, () => this.#world.configure(next));
    this.bounds = bounds;
  }
}
