/** Takes readings of the world, and of a few circles, at every step since the start. */

import type { Circle } from "carom";
import { nameOf } from "../edit/items.ts";
import type { Stage } from "../stage.ts";

/** Over five minutes, at 60 frames a second. */
const MAX_SAMPLES = 20_000;
/** In a scene of so few circles all are recorded, so one can be selected after the run. */
const MAX_RECORDED_CIRCLES = 12;
/** Weighing copies every circle, so a world of more than this is weighed less often. */
const CIRCLES_WEIGHED_AT_A_TIME = 2000;

export interface Reading {
  x: number;
  y: number;
  vx: number;
  vy: number;
  m: number;
  /** With that of its spin. */
  kinetic: number;
  /** m·g·h, in the world's gravity. */
  potential: number;
}

export interface Sample {
  time: number;
  kinetic: number;
  total: number;
  momentumX: number;
  momentumY: number;
  circles: Map<number, Reading>;
}

/** A ball on a table spins about three axes, and is by default a sphere. Any other is a disc. */
function kineticEnergyOf(circle: Circle, hasTable: boolean): number {
  const { m, r, vx, vy, spin, spinX, spinY, puck } = circle;
  const isBall = hasTable && !puck;
  const { inertia = isBall ? 0.4 : 0.5 } = circle;
  const turning = inertia * (r * (isBall ? Math.hypot(spin, spinX, spinY) : spin)) ** 2;
  return (m * (vx * vx + vy * vy + turning)) / 2;
}

export class Recorder {
  readonly samples: Sample[] = [];
  /** Of each circle that has been recorded, as it was last seen. */
  readonly names = new Map<number, string>();
  readonly #stage: Stage;
  /** The sum of mass × gravity scale. */
  #weight: { value: number; circles: number; age: number } | undefined;
  /** The view's bottom and top at the start. Heights are from there, and zooming changes none. */
  #edges = [0, 0];

  constructor(stage: Stage) {
    this.#stage = stage;
    stage.on("start", () => {
      this.samples.length = 0;
      this.names.clear();
      this.#weight = undefined;
    });
    stage.on("edit", () => (this.#weight = undefined));
    stage.on("step", () => this.#record());
    stage.on("refresh", () => {
      // The console may have changed a mass, and nothing would tell of it.
      const weight = this.#weight;
      if (weight && ++weight.age * CIRCLES_WEIGHED_AT_A_TIME >= weight.circles) {
        this.#weight = undefined;
      }
      this.#record();
    });
  }

  #weigh(circles: number): number {
    if (this.#weight?.circles !== circles) {
      const all = this.#stage.run.world.circles();
      const value = all.reduce((sum, { m, gravityScale }) => sum + m * gravityScale, 0);
      this.#weight = { value, circles, age: 0 };
    }
    return this.#weight.value;
  }

  #record(): void {
    const { samples } = this;
    const { run, time, sight, selected } = this.#stage;
    const { world } = run;
    // While time stands still, the last sample follows the edits.
    if (samples.at(-1)?.time === time) samples.pop();
    if (samples.length === 0) this.#edges = [sight.y - sight.span / 2, sight.y + sight.span / 2];
    if (samples.length === MAX_SAMPLES) samples.shift();

    const { gravity, table } = world.settings;
    const floor = this.#edges[gravity.y < 0 ? 0 : 1];
    const read = (circle: Circle): [number, Reading] => {
      const { id, cx: x, cy: y, vx, vy, m, gravityScale } = circle;
      const kinetic = kineticEnergyOf(circle, table !== undefined);
      const potential = 0 - m * gravityScale * (gravity.x * x + gravity.y * (y - floor));
      this.names.set(id, nameOf(circle));
      return [id, { x, y, vx, vy, m, kinetic, potential }];
    };
    const { circles, kineticEnergy: kinetic, potentialEnergy, momentum } = world.stats();
    const chosen = selected?.kind === "circle" ? [selected] : [];
    // The engine's potential energy is 0 at the origin; from the floor it reads better.
    const atFloor = gravity.y && -this.#weigh(circles) * gravity.y * floor;
    samples.push({
      time,
      kinetic,
      total: kinetic + potentialEnergy - atFloor,
      momentumX: momentum.x,
      momentumY: momentum.y,
      circles: new Map((circles <= MAX_RECORDED_CIRCLES ? world.circles() : chosen).map(read)),
    });
  }
}
