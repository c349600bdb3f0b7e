// Carom beside its peers, on the same workloads, in turns in one process.

import { chart } from "../chart.mjs";
import { start, warmUp } from "../engines/index.mjs";
import { frameSeconds } from "../engines/scene.mjs";
import { peers, setUpFor, versionOf } from "../peers.mjs";
import { quality } from "../quality.mjs";
import { figure, percent, progress, table, times } from "../report.mjs";
import { inTurns, lastFrame, mean, meanWhenWarm, median } from "../timing.mjs";
import { workloads } from "../workloads.mjs";

const carom = { name: "carom", label: "Carom", patience: Infinity, playsEveryRound: true };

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

async function compare(workload, chosen, usualRounds) {
  const scene = workloads[workload]();
  // A game's scene is over too soon to time, so every engine plays it in many fresh worlds.
  const isSmall = scene.circles.length < 1000;
  const rounds = isSmall ? 7 * usualRounds : usualRounds;
  const all = chosen.map((engine) => ({ ...setUpFor(engine, workload), rounds: [], ratios: [] }));
  for (let round = 1; round <= rounds; round++) {
    const entrants = all.filter(({ playsEveryRound }) => playsEveryRound || isSmall || round === 1);
    await playRound(scene, entrants, `${workload}, round ${round} of ${rounds}`);
  }
  const results = all
    .filter((entrant) => entrant.rounds.length > 0)
    .map((entrant) => ({ ...entrant, ms: median(entrant.rounds), ratio: median(entrant.ratios) }));
  return { workload, results };
}

function rowsOf({ workload, results }) {
  return results.map((result, index) => {
    const { label, ms, ratio, frames, physics } = result;
    return {
      workload,
      engine: frames < lastFrame ? `${label}, stopped at frame ${frames}` : label,
      "ms a frame": figure(ms),
      "over Carom's": index === 0 ? "" : times(ratio),
      "energy kept": percent(physics.energyKept),
      "rms speed": physics.rmsSpeed.toFixed(2),
      "deepest overlap": percent(physics.overlap),
      escaped: physics.escaped,
      ...(physics.stretch !== undefined && { stretch: percent(physics.stretch) }),
    };
  });
}

/** A row for each workload, and a column for each engine. */
function byWorkload(comparisons, cellOf) {
  return table(
    comparisons.map(({ workload, results }) => ({
      workload: `\`${workload}\``,
      ...Object.fromEntries(results.map(cellOf)),
    })),
  );
}

const markOf = ({ frames }) => (frames < lastFrame ? " †" : "");

function speedCell(result, index) {
  if (index === 0) return ["Carom, ms a frame", figure(result.ms)];
  return [result.label, times(result.ratio) + markOf(result)];
}

function qualityCell(result) {
  const { energyKept, overlap, stretch, escaped } = result.physics;
  const shares = [energyKept, overlap, stretch].filter((share) => share !== undefined);
  const cell = shares.map((share) => (100 * share).toFixed(1)).join(" / ");
  return [result.label, cell + (escaped > 0 ? `, ${escaped} out` : "") + markOf(result)];
}

/** The `text` is the `places` of docs/performance.md, and then every figure behind them. */
export function report(comparisons) {
  const entrants = comparisons.flatMap(({ results }) => results).filter(({ npm }) => npm);
  const versions = [...new Set(entrants.map((peer) => `${peer.npm} ${versionOf(peer)}`))].join(
    ", ",
  );
  const places = {
    comparison: byWorkload(comparisons, speedCell) + (versions && `\n\nVersions: ${versions}.`),
    quality: byWorkload(comparisons, qualityCell),
  };
  const text = [
    places.comparison,
    "Energy kept / deepest overlap / worst stretch, in per cent. † marks a run that was stopped early.",
    places.quality,
    table(comparisons.flatMap(rowsOf)),
  ].join("\n\n");
  return { text, places, chart: chart(comparisons, versions) };
}

export async function measure({ workloadNames, peerNames, rounds, other }) {
  const chosen = [carom, ...peerNames.map((name) => ({ name, ...peers[name] }))];
  if (other) chosen.splice(1, 0, { ...carom, label: "the other build", library: other });
  for (const peer of chosen.slice(1)) await warmUp(peer);
  const comparisons = [];
  for (const workload of workloadNames) comparisons.push(await compare(workload, chosen, rounds));
  return report(comparisons);
}
