/** What can be plotted, of the world and of a circle. */

import type { Circle } from "carom";
import { unlessRounding } from "../geometry.ts";
import type { Reading, Sample } from "./recorder.ts";

interface Series {
  name: string;
  /** Without a value, the line has a gap. */
  read: (sample: Sample) => number | undefined;
}

export interface Quantities {
  series: Series[];
  /** The two may be far apart, and on one scale the motion of each would be too small to see. */
  hasTwoScales?: boolean;
}

function momentum(name: string, axis: "momentumX" | "momentumY"): Series {
  // No sum of momenta is larger than this, so what is far smaller is their rounding.
  const read = (sample: Sample): number =>
    unlessRounding(sample[axis], Math.sqrt(2 * sample.kinetic * sample.mass));
  return { name, read };
}

export function worldQuantities(choice: string | undefined): Quantities {
  if (choice === "momentum") {
    return { series: [momentum("Momentum x", "momentumX"), momentum("Momentum y", "momentumY")] };
  }
  const series: Series[] = [
    { name: "Total energy", read: ({ total }) => total },
    { name: "Kinetic", read: ({ kinetic, total }) => unlessRounding(kinetic, total) },
    { name: "Potential", read: ({ kinetic, total }) => unlessRounding(total - kinetic, total) },
  ];
  return { series };
}

export function circleQuantities({ id, r }: Circle, choice: string | undefined): Quantities {
  const line = (name: string, of: (reading: Reading) => number): Series => ({
    name,
    read({ circles }) {
      const reading = circles.get(id);
      return reading && of(reading);
    },
  });
  const plain = (name: keyof Reading): Series => line(name, (at) => unlessRounding(at[name], r));
  if (choice === "velocity") return { series: [plain("vx"), plain("vy")] };
  if (choice === "energy") {
    const series = [
      line("Kinetic + mgh", ({ kinetic, potential }) => kinetic + potential),
      line("Kinetic", ({ kinetic, potential }) => unlessRounding(kinetic, potential)),
      line("mgh", ({ kinetic, potential }) => unlessRounding(potential, kinetic)),
    ];
    return { series };
  }
  return { series: [plain("x"), plain("y")], hasTwoScales: true };
}
