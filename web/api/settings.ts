import { asChoice, type Given } from "./checks.ts";
import { checked, engine, list, listed } from "./engine.ts";
import { solverNames } from "./fields.ts";
import type { Bounds, Settings } from "./types.ts";

function asBounds(where: string, { x1, y1, x2, y2 }: Bounds): Bounds {
  if ([x2 - x1, y2 - y1].every((side) => side !== 0 && Number.isFinite(side)))
    return { x1, y1, x2, y2 };
  const got = `x from ${x1} to ${x2} and y from ${y1} to ${y2}`;
  throw new RangeError(`${where}: bounds must have finite sides that are not 0, got ${got}`);
}

/** One world's settings: the engine's, and `bounds`. */
export class WorldSettings {
  readonly #world: number;
  #bounds: Bounds | undefined;

  constructor(world: number, original?: WorldSettings) {
    this.#world = world;
    this.#bounds = original && original.#bounds;
  }

  read(where: string): Settings {
    checked(where, engine.settings(this.#world));
    const [solver, x, y, restitution, friction, damping, stopSpeed, maxCollisionsPerStep] =
      listed();
    return {
      solver: solverNames[solver],
      gravity: { x, y },
      restitution,
      friction,
      damping,
      stopSpeed,
      maxCollisionsPerStep,
      ...(this.#bounds && { bounds: { ...this.#bounds } }),
    };
  }

  /** Changes the settings that are given, whose types have been checked. */
  write(where: string, given: Given): void {
    const old = this.read(where);
    const bounds = "bounds" in given ? (given.bounds as Bounds | undefined) : old.bounds;
    const nextBounds = bounds && asBounds(where, bounds);
    const next = <Name extends keyof Settings>(name: Name): Settings[Name] =>
      (given[name] as Settings[Name] | undefined) ?? old[name];
    list().set([
      asChoice(where, "solver", next("solver"), solverNames),
      next("gravity").x,
      next("gravity").y,
      next("restitution"),
      next("friction"),
      next("damping"),
      next("stopSpeed"),
      next("maxCollisionsPerStep"),
    ]);
    checked(where, engine.configure(this.#world));
    this.#bounds = nextBounds;
  }
}
