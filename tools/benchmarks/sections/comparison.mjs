// Carom beside its peers, on the same workloads, in turns in one process.

import { chart } from "../chart.mjs";
import { start, warmUp } from "../engines/index.mjs";
import { peers, targets } from "../peers.mjs";
import { quality } from "../quality.mjs";
import { atLeast, figure, percent, progress, table, times } from "../report.mjs";
import { inTurns, lastFrame, mean, meanWhenWarm, median, sum } from "../timing.mjs";
import { workloads } from "../workloads.mjs";

const engines = { carom: { label: "Carom" }, ...peers };

/** An engine sits out the later rounds once it has been timed for this long. */
const enoughMilliseconds = 15_000;

async function playRound(scene, entrants, stage) {
  const runs = [];
  for (const entrant of entrants) runs.push(await start(entrant, scene));
  const onTurn = (index, done) => {
    progress(stage, `frame ${done} of ${lastFrame}: ${entrants[index].label}`);
    // Otherwise one engine's garbage is collected on the next one's time.
    globalThis.gc?.({ type: "minor" });
  };
  const steps = runs.map((run) => run.step);
  inTurns(steps, { onTurn }).forEach((frames, index) => {
    const entrant = entrants[index];
    // A pile's work is in its fall, so all of its frames count.
    entrant.rounds.push(scene.gravity ? mean(frames) : meanWhenWarm(frames));
    entrant.spent += sum(frames);
    entrant.frames ??= frames.length;
    entrant.physics ??= quality(scene, runs[index].read());
    runs[index].dispose?.();
  });
}

async function compare(workload, chosen, rounds) {
  const scene = workloads[workload]();
  const all = chosen.map((engine) => ({ ...engine, rounds: [], spent: 0 }));
  for (let round = 1; round <= rounds; round++) {
    const entrants = all.filter(({ spent }) => spent < enoughMilliseconds);
    await playRound(scene, entrants, `${workload}, round ${round} of ${rounds}`);
  }
  return { workload, results: all.map((entrant) => ({ ...entrant, ms: median(entrant.rounds) })) };
}

function rowsOf({ workload, results }) {
  return results.map(({ name, label, ms, frames, physics }) => {
    const ratio = ms / results[0].ms;
    const target = name === "box2d" ? (targets[workload] ?? 1) : 1;
    return {
      workload,
      engine: frames < lastFrame ? `${label}, stopped at frame ${frames}` : label,
      "ms a frame": figure(ms),
      "over Carom's": name === "carom" ? "" : times(ratio),
      target: name === "carom" ? "" : atLeast(ratio, target),
      "energy kept": percent(physics.energyKept),
      "rms speed": physics.rmsSpeed.toFixed(2),
      "deepest overlap": percent(physics.overlap),
      escaped: physics.escaped,
    };
  });
}

export async function measure({ workloadNames, peerNames, rounds }) {
  const chosen = ["carom", ...peerNames].map((name) => ({ name, ...engines[name] }));
  for (const peer of chosen.slice(1)) await warmUp(peer);
  const comparisons = [];
  for (const workload of workloadNames) comparisons.push(await compare(workload, chosen, rounds));
  return { text: table(comparisons.flatMap(rowsOf)), chart: chart(comparisons) };
}
