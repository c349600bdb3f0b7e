/** Takes readings of the world, and of a few circles, at every step since the start. */

import type { Circle } from "carom";
import { nameOf } from "../edit/items.ts";
import type { Stage } from "../stage.ts";
import type { ZeroOfHeight } from "./height.ts";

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
  /** Downwards: how much that grows with each unit of height. */
  weight: number;
}

export interface Sample {
  time: number;
  kinetic: number;
  total: number;
  /** Of all the circles, as is the weight. */
  mass: number;
  weight: number;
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
  /** `scaled` is the sum of mass × gravity scale. */
  #weight: { mass: number; scaled: number; circles: number; age: number } | undefined;
  readonly #zero: ZeroOfHeight;
  /** The y from which the samples' heights are measured. */
  #floor = 0;

  constructor(stage: Stage, zero: ZeroOfHeight) {
    this.#stage = stage;
    this.#zero = zero;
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
      const matters = stage.run.world.settings.gravity.y !== 0;
      if (weight && matters && ++weight.age * CIRCLES_WEIGHED_AT_A_TIME >= weight.circles) {
        this.#weight = undefined;
      }
      this.#record();
    });
  }

  #weigh(circles: number): { mass: number; scaled: number } {
    if (this.#weight?.circles !== circles) {
      const all = this.#stage.run.world.circles();
      const mass = all.reduce((sum, { m }) => sum + m, 0);
      const scaled = all.reduce((sum, { m, gravityScale }) => sum + m * gravityScale, 0);
      this.#weight = { mass, scaled, circles, age: 0 };
    }
    return this.#weight;
  }

  /** Measures the past from the new zero too, or the energy would seem to jump. */
  #moveFloor(floor: number): void {
    const rise = floor - this.#floor;
    this.#floor = floor;
    for (const sample of rise ? this.samples : []) {
      sample.total -= sample.weight * rise;
      for (const reading of sample.circles.values()) reading.potential -= reading.weight * rise;
    }
  }

  #record(): void {
    const { samples } = this;
    const { run, time, selected } = this.#stage;
    const { world } = run;
    // While time stands still, the last sample follows the edits.
    if (samples.at(-1)?.time === time) samples.pop();
    if (samples.length === MAX_SAMPLES) samples.shift();

    const { gravity, table } = world.settings;
    const floor = this.#zero.y;
    this.#moveFloor(floor);
    const read = (circle: Circle): [number, Reading] => {
      const { id, cx: x, cy: y, vx, vy, m, gravityScale } = circle;
      const kinetic = kineticEnergyOf(circle, table !== undefined);
      const potential = 0 - m * gravityScale * (gravity.x * x + gravity.y * (y - floor));
      this.names.set(id, nameOf(circle));
      return [id, { x, y, vx, vy, m, kinetic, potential, weight: -m * gravityScale * gravity.y }];
    };
    const { circles, kineticEnergy: kinetic, potentialEnergy, momentum } = world.stats();
    const chosen = selected?.kind === "circle" ? [selected] : [];
    const { mass, scaled } = this.#weigh(circles);
    const weight = -scaled * gravity.y;
    samples.push({
      time,
      kinetic,
      // The engine's heights are from the origin.
      total: kinetic + potentialEnergy - weight * floor,
      mass,
      weight,
      momentumX: momentum.x,
      momentumY: momentum.y,
      circles: new Map((circles <= MAX_RECORDED_CIRCLES ? world.circles() : chosen).map(read)),
    });
  }
}
