import type * as Inner from "#engine";
import { asChoice, type Given } from "./checks.ts";
import { attempt, engine, nameOf } from "./engine.ts";
import { solverNames } from "./fields.ts";
import type { Bounds, Settings } from "./types.ts";

/** A copy of bounds whose types have been checked. */
export function asBounds(where: string, given: unknown): Bounds | undefined {
  if (given === undefined) return undefined;
  const { x1, y1, x2, y2 } = given as Bounds;
  const sides = [x2 - x1, y2 - y1];
  if (sides.every((side) => side !== 0 && Number.isFinite(side))) return { x1, y1, x2, y2 };
  const got = `x from ${x1} to ${x2} and y from ${y1} to ${y2}`;
  throw new RangeError(`${where}: bounds must have finite sides that are not 0, got ${got}`);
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
    const { rollingResistance, ...rest } = attempt(where, () => this.#world.settings());
    return {
      ...rest,
      solver: nameOf(solverNames, engine.Solver, rest.solver),
      ...(rollingResistance !== 0 && { rollingResistance }),
      ...(this.bounds && { bounds: { ...this.bounds } }),
    };
  }

  /** Changes the settings that are given, whose types have been checked. */
  write(where: string, given: Given): void {
    const bounds = "bounds" in given ? asBounds(where, given.bounds) : this.bounds;
    const next = attempt(where, () => this.#world.settings());
    // What `read` may leave out is taken back by `undefined`.
    if ("rollingResistance" in given) next.rollingResistance = 0;
    for (const name in next) {
      if (given[name] !== undefined) next[name as "friction"] = given[name] as number;
    }
    if (given.solver !== undefined) {
      next.solver = engine.Solver[asChoice(where, "solver", given.solver, solverNames)];
    }
    attempt(where, () => this.#world.configure(next));
    this.bounds = bounds;
  }
}
