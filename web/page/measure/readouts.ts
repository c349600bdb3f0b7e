/** The live figures and plots. */

import { download, formatCount, onClick, setText } from "../dom.ts";
import { attempt } from "../notice.ts";
import { fileName } from "../project.ts";
import type { Workbench } from "../workbench.ts";
import { setUpArrows } from "./arrows.ts";
import { setUpCharts } from "./charts.ts";
import { writeCsv } from "./csv.ts";
import { ZeroOfHeight } from "./height.ts";
import { Recorder } from "./recorder.ts";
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

export function setUpReadouts(bench: Workbench): void {
  const { stage } = bench;
  const recorder = new Recorder(stage, new ZeroOfHeight(bench));
  let recent: Tally[] = [];
  plotMaxwellBoltzmann();
  setUpCharts(stage, recorder);
  setUpArrows(stage);
  stage.on("start", () => (recent = []));
  stage.on("refresh", () => {
    const { world, view, project } = stage.run;
    const { circles, collisions } = world.stats();
    if (recent.at(-1)?.time === stage.time) recent.pop();
    recent = [...recent.slice(1 - AVERAGED), { time: stage.time, collisions, ...view.stats() }];
    setText("circles", formatCount(circles));
    showRates(recent, view.paused);
    if (project.exhibit.panel === "speeds-panel") plotSpeeds(world.arrays());
  });
  onClick("csv", () => {
    stage.tell("refresh");
    const name = fileName(stage.run.project, "csv");
    void attempt("Cannot save the readings", () => download(name, "text/csv", writeCsv(recorder)));
  });
}
