/** The live figures and plots. */

import { byId, chosen, download, formatCount, fromTemplate, onClick, setText } from "../dom.ts";
import { attempt } from "../notice.ts";
import { unlessRounding } from "../geometry.ts";
import { fileName } from "../project.ts";
import type { Stage } from "../stage.ts";
import { drawChart, type Series } from "./chart.ts";
import { writeCsv } from "./csv.ts";
import { type Reading, Recorder, type Sample } from "./recorder.ts";
import { plotMaxwellBoltzmann, plotSpeeds } from "./speeds.ts";

/** Rates are averaged over this many refreshes, so that they can be read. */
const AVERAGED = 10;
/** Above this share of the speed that was asked for, nobody would notice. */
const NOTICEABLE_PACE = 0.85;

interface Tally {
  time: number;
  collisions: number;
  stepMilliseconds: number;
  pace: number;
}

function momentum(name: string, axis: "momentumX" | "momentumY"): Series {
  const read = (sample: Sample): number => {
    const terms = [...sample.circles.values()].map(({ m, vx, vy }) => m * Math.hypot(vx, vy));
    return unlessRounding(sample[axis], Math.max(0, ...terms));
  };
  return { name, read };
}

const WORLD_PLOTS: Record<string, Series[]> = {
  energy: [
    { name: "Total energy", read: ({ total }) => total },
    { name: "Kinetic", read: ({ kinetic, total }) => unlessRounding(kinetic, total) },
  ],
  momentum: [momentum("Momentum x", "momentumX"), momentum("Momentum y", "momentumY")],
};

const CIRCLE_PLOTS: Record<string, Record<string, (reading: Reading) => number>> = {
  position: { x: ({ x }) => x, y: ({ y }) => y },
  velocity: { vx: ({ vx }) => vx, vy: ({ vy }) => vy },
  energy: {
    "Kinetic + mgh": ({ kinetic, potential }) => kinetic + potential,
    Kinetic: ({ kinetic, potential }) => unlessRounding(kinetic, potential),
  },
};

function drawCharts({ selected }: Stage, { samples }: Recorder): void {
  drawChart("world-chart", samples, WORLD_PLOTS[chosen("world-plot") ?? "energy"]);
  byId("circle-plots", HTMLElement).hidden = selected?.kind !== "circle";
  if (selected?.kind !== "circle") return;
  const plots = Object.entries(CIRCLE_PLOTS[chosen("circle-plot") ?? "position"]);
  const series = plots.map(([name, of]) => {
    const read: Series["read"] = ({ circles }) => {
      const reading = circles.get(selected.id);
      return reading && of(reading);
    };
    return { name, read };
  });
  drawChart("circle-chart", samples, series);
}

function showRates(recent: Tally[], isPaused: boolean): void {
  const [first, last] = [recent[0], recent[recent.length - 1]];
  const mean = (name: keyof Tally): number =>
    recent.reduce((sum, tally) => sum + tally[name], 0) / recent.length;
  const rate = (last.collisions - first.collisions) / (last.time - first.time) || 0;
  setText("time", last.time.toFixed(2));
  setText("collisions", formatCount(rate));
  setText("milliseconds", mean("stepMilliseconds").toFixed(2));
  const isSlowed = !isPaused && mean("pace") < NOTICEABLE_PACE;
  setText("pace", isSlowed ? `Slowed to ${Math.ceil(100 * mean("pace"))}%` : "");
}

export function setUpReadouts(stage: Stage): void {
  const recorder = new Recorder(stage);
  let recent: Tally[] = [];
  plotMaxwellBoltzmann();
  for (const id of ["world-chart", "circle-chart"]) {
    byId(id, HTMLElement).append(...fromTemplate("chart-template").children);
  }
  stage.on("start", () => (recent = []));
  stage.on("refresh", () => {
    const { world, view, project } = stage.run;
    const { circles, collisions } = world.stats();
    if (recent.at(-1)?.time === stage.time) recent.pop();
    recent = [...recent.slice(1 - AVERAGED), { time: stage.time, collisions, ...view.stats() }];
    setText("circles", formatCount(circles));
    showRates(recent, view.paused);
    drawCharts(stage, recorder);
    if (project.exhibit.panel === "speeds-panel") plotSpeeds(world.arrays());
  });
  for (const name of ["world-plot", "circle-plot"]) {
    byId(name, HTMLElement).addEventListener("change", () => stage.tell("refresh"));
  }
  onClick("csv", () => {
    stage.tell("refresh");
    const name = fileName(stage.run.project, "csv");
    void attempt("Cannot save the readings", () => download(name, "text/csv", writeCsv(recorder)));
  });
}
