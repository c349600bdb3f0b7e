// Carom beside its peers, on the same workloads, in turns in one process.

import { chart } from "../chart.mjs";
import { start, warmUp } from "../engines/index.mjs";
import { frameSeconds } from "../engines/scene.mjs";
import { peers, targets } from "../peers.mjs";
import { quality } from "../quality.mjs";
import { atLeast, figure, percent, progress, table, times } from "../report.mjs";
import { inTurns, lastFrame, mean, meanWhenWarm, median } from "../timing.mjs";
import { workloads } from "../workloads.mjs";

const carom = { name: "carom", label: "Carom", patience: Infinity, playsEveryRound: true };

/** This build may take a tenth longer than the one that it is timed against. */
const leastOverAnotherBuild = 1 / 1.1;

/** An earlier build refuses a workload that needs what it lacks, and then sits it out. */
async function join(entrant, scene) {
  try {
    return [{ entrant, ...(await start(entrant, scene)) }];
  } catch (error) {
    if (!entrant.library) throw error;
    return [];
  }
}

async function playRound(scene, entrants, stage) {
  const runs = [];
  for (const entrant of entrants) runs.push(...(await join(entrant, scene)));
  const onTurn = (index, done) => {
    progress(stage, `frame ${done} of ${lastFrame}: ${runs[index].entrant.label}`);
    // Otherwise one engine's garbage is collected on the next one's time.
    globalThis.gc?.({ type: "minor" });
  };
  const patience = runs.map(({ entrant }) => entrant.patience);
  const steps = runs.map((run) => run.step);
  // Under gravity the work is in the fall, so all frames count.
  const meanOf = scene.gravity ? mean : meanWhenWarm;
  inTurns(steps, { onTurn, patience }).forEach((frames, index, [caromsFrames]) => {
    const { entrant, read, dispose } = runs[index];
    entrant.rounds.push(meanOf(frames));
    entrant.ratios.push(meanOf(frames) / meanOf(caromsFrames.slice(0, frames.length)));
    entrant.frames ??= frames.length;
    entrant.physics ??= quality(scene, read(), frames.length * frameSeconds);
    dispose?.();
  });
}

async function compare(workload, chosen, rounds) {
  const scene = workloads[workload]();
  const all = chosen.map((engine) => ({ ...engine, rounds: [], ratios: [] }));
  for (let round = 1; round <= rounds; round++) {
    const entrants = all.filter(({ playsEveryRound }) => playsEveryRound || round === 1);
    await playRound(scene, entrants, `${workload}, round ${round} of ${rounds}`);
  }
  const results = all
    .filter((entrant) => entrant.rounds.length > 0)
    .map((entrant) => ({ ...entrant, ms: median(entrant.rounds), ratio: median(entrant.ratios) }));
  return { workload, results };
}

function targetFor({ name, library }, workload) {
  if (library) return leastOverAnotherBuild;
  return name === "box2d" ? (targets[workload] ?? 1) : 1;
}

function rowsOf({ workload, results }) {
  return results.map((result, index) => {
    const { label, ms, ratio, frames, physics } = result;
    return {
      workload,
      engine: frames < lastFrame ? `${label}, stopped at frame ${frames}` : label,
      "ms a frame": figure(ms),
      "over Carom's": index === 0 ? "" : times(ratio),
      target: index === 0 ? "" : atLeast(ratio, targetFor(result, workload)),
      "energy kept": percent(physics.energyKept),
      "rms speed": physics.rmsSpeed.toFixed(2),
      "deepest overlap": percent(physics.overlap),
      escaped: physics.escaped,
      ...(physics.stretch !== undefined && { stretch: percent(physics.stretch) }),
    };
  });
}

function headline(comparisons) {
  const ratios = comparisons.flatMap(({ results }) =>
    results.filter(({ name }) => name === "box2d").map(({ ratio }) => ratio),
  );
  if (ratios.length < 2) return "";
  const [least, most] = [Math.min, Math.max].map((pick) => figure(pick(...ratios)));
  return `Over these ${ratios.length} workloads, Carom is ${least} to ${most} times as fast as Box2D v3.\n\n`;
}

export async function measure({ workloadNames, peerNames, rounds, other }) {
  const chosen = [carom, ...peerNames.map((name) => ({ name, ...peers[name] }))];
  if (other) chosen.splice(1, 0, { ...carom, label: "the other build", library: other });
  for (const peer of chosen.slice(1)) await warmUp(peer);
  const comparisons = [];
  for (const workload of workloadNames) comparisons.push(await compare(workload, chosen, rounds));
  return {
    text: headline(comparisons) + table(comparisons.flatMap(rowsOf)),
    chart: chart(comparisons),
  };
}
