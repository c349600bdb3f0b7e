/** The live figures and plots. */

import type { World } from "carom";
import { formatCount, formatQuantity, setText } from "./dom.ts";
import { type EnergySample, plotEnergy, plotMaxwellBoltzmann, plotSpeeds } from "./plots.ts";
import type { Stage } from "./stage.ts";

const PLOTTED_SAMPLES = 100;
/** Rates are averaged over this many samples, so that they can be read. */
const AVERAGED_SAMPLES = 10;
/** Above this share of the speed that was asked for, nobody would notice. */
const NOTICEABLE_PACE = 0.85;

/** Copying out every circle is slow, so a world is weighed again only when their number changes. */
const weighings = new WeakMap<World, { circles: number; mass: number }>();

interface Sample extends EnergySample {
  time: number;
  collisions: number;
  stepMilliseconds: number;
  pace: number;
}

/** The engine's potential energy is 0 at the origin; from the floor of the view it reads better. */
function potentialAtFloor(stage: Stage): number {
  const { world, bounds } = stage.run;
  const { y } = world.settings.gravity;
  if (y === 0) return 0;
  const { circles } = world.stats();
  let weighed = weighings.get(world);
  if (weighed?.circles !== circles) {
    weighed = { circles, mass: world.circles().reduce((sum, { m }) => sum + m, 0) };
    weighings.set(world, weighed);
  }
  return -weighed.mass * y * (y < 0 ? bounds.y1 : bounds.y2);
}

function takeSample(stage: Stage): Sample {
  const { world, view } = stage.run;
  const { circles, collisions, kineticEnergy, potentialEnergy } = world.stats();
  setText("circles", formatCount(circles));
  const total = kineticEnergy + potentialEnergy - potentialAtFloor(stage);
  return { time: world.time, collisions, kinetic: kineticEnergy, total, ...view.stats() };
}

function showRates(recent: Sample[], isPaused: boolean): void {
  const [first, last] = [recent[0], recent[recent.length - 1]];
  const mean = (name: keyof Sample): number =>
    recent.reduce((sum, sample) => sum + sample[name], 0) / recent.length;
  const rate = (last.collisions - first.collisions) / (last.time - first.time) || 0;
  setText("collisions", formatCount(rate));
  setText("milliseconds", mean("stepMilliseconds").toFixed(2));
  setText("total", formatQuantity(last.total));
  // What is left of a pile's motion is rounding, and would show as a flicker of tiny numbers.
  setText("kinetic", formatQuantity(last.kinetic > 1e-9 * Math.abs(last.total) ? last.kinetic : 0));
  const isSlowed = !isPaused && mean("pace") < NOTICEABLE_PACE;
  setText("pace", isSlowed ? `Slowed to ${Math.ceil(100 * mean("pace"))}%` : "");
}

/** Gives the function that takes a sample and shows it. */
export function setUpReadouts(stage: Stage): () => void {
  let samples: Sample[] = [];
  stage.addEventListener("open", () => (samples = []));
  plotMaxwellBoltzmann();
  return () => {
    const { world, view, exhibit } = stage.run;
    // While time stands still, so does the plot.
    if (samples.at(-1)?.time === world.time) samples.pop();
    samples = [...samples.slice(1 - PLOTTED_SAMPLES), takeSample(stage)];
    showRates(samples.slice(-AVERAGED_SAMPLES), view.paused);
    plotEnergy(samples, PLOTTED_SAMPLES);
    if (exhibit.panel === "speeds-panel") plotSpeeds(world.arrays());
  };
}
