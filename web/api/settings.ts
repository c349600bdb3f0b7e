import { asChoice, type Given } from "./checks.ts";
import { checked, engine, list, listed } from "./engine.ts";
import { solverNames } from "./fields.ts";
import type { Settings } from "./types.ts";

export function readSettings(where: string, world: number): Settings {
  checked(where, engine.settings(world));
  const [solver, x, y, restitution, friction, damping, stopSpeed, maxCollisionsPerStep] = listed();
  return {
    solver: solverNames[solver],
    gravity: { x, y },
    restitution,
    friction,
    damping,
    stopSpeed,
    maxCollisionsPerStep,
  };
}

/** Changes the settings that are given, whose types have been checked. */
export function writeSettings(where: string, world: number, given: Given): void {
  const old = readSettings(where, world);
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
  checked(where, engine.configure(world));
}
