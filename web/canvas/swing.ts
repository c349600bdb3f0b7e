/** Where a mechanism can go: as far as its links reach, and as high as its energy lifts it. */

import type { Circle, Vector } from "carom";
import { along, type Disc, extremesOf } from "./lens.ts";
import { Extent } from "./outline.ts";
import { type Bob, centreOf, type Mechanism } from "./tethers.ts";

export interface Gravity {
  strength: number;
  /** A unit vector. */
  up: Vector;
}

/** What a circle has, moving and falling to the height `floor`. */
export function energyOf(circle: Circle, { strength, up }: Gravity, floor: number): number {
  const { m, vx, vy } = circle;
  return m * ((vx * vx + vy * vy) / 2 + strength * (along(up, centreOf(circle)) - floor));
}

/** How far springs in series stretch with this energy in them. */
function stretchOf(compliance: number, energy: number): number {
  return Math.sqrt(2 * energy * compliance);
}

function discsOf({ tethers }: Bob, energy: number): Disc[] {
  return tethers.map(({ pin, length, compliance }) => ({
    ...pin,
    r: pin.play + length + stretchOf(compliance, energy),
  }));
}

export class Swing {
  readonly circles: readonly Circle[];
  /** What it has beyond that of hanging still. */
  readonly energy: number;
  /** A pin moves, and may pump it up without limit. */
  readonly isShaken: boolean;
  readonly #bobs: readonly Bob[];
  readonly #gravity: Gravity;
  /** The height at which each bob would hang. */
  readonly #lowest: readonly number[];

  constructor({ bobs, strands }: Mechanism, gravity: Gravity) {
    const { up } = gravity;
    const springs = [...strands].filter(({ compliance }) => compliance > 0);
    this.#bobs = bobs;
    this.#gravity = gravity;
    this.circles = bobs.map(({ circle }) => circle);
    this.isShaken = bobs.some(({ tethers }) => tethers.some(({ pin }) => pin.speed > 0));
    this.#lowest = bobs.map((bob) => {
      const [{ pin, length }] = bob.tethers;
      const points = springs.length ? [] : extremesOf(discsOf(bob, 0), up);
      if (points.length === 0) return along(up, pin) - pin.play - length;
      return Math.min(...points.map((point) => along(up, point)));
    });
    let energy = 0;
    for (const [i, { circle, tethers }] of bobs.entries()) {
      // As off a bat, a circle can gain twice the speed of its pin.
      const gain = 2 * Math.max(...tethers.map(({ pin }) => pin.speed));
      energy += energyOf(circle, gravity, this.#lowest[i]) + (circle.m * gain * gain) / 2;
    }
    for (const { stretch, sag, compliance } of springs) {
      energy += (stretch * stretch - sag * sag) / (2 * compliance);
    }
    this.energy = Math.max(0, energy);
  }

  /** With this much energy. If `isDriven`, it may go right round. */
  extent(energy: number, isDriven: boolean): Extent {
    const extent = new Extent(this.circles);
    const highest = isDriven ? undefined : this.#highest(energy);
    for (const bob of this.#bobs) {
      for (const point of extremesOf(discsOf(bob, energy), this.#gravity.up, highest?.get(bob))) {
        extent.include(point, bob.circle.r);
      }
    }
    return extent;
  }

  #highest(energy: number): Map<Bob, number> {
    const lift = energy / this.#gravity.strength;
    const highest = new Map<Bob, number>();
    const limit = (bob: Bob, height: number): number => {
      const lower = Math.min(height, highest.get(bob) ?? Infinity);
      highest.set(bob, lower);
      return lower;
    };
    for (const [i, bob] of [...this.#bobs.entries()].reverse()) {
      const [{ compliance, density, strand, above }] = bob.tethers;
      // To rise by h it must lift itself, and a loop of its chain: h / 2 of that, by h / 2.
      const rise = Math.min(lift / bob.circle.m, 2 * Math.sqrt(lift / density));
      const height = limit(bob, this.#lowest[i] + rise + stretchOf(compliance, energy));
      // A heavy end holds a light chain down.
      if (above && !strand.compliance) limit(above.bob, height + strand.length);
    }
    return highest;
  }
}
