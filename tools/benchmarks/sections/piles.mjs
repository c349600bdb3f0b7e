// How well `pile-5k` has come to rest after six seconds, with several seeds.

import { frame, withWorlds } from "../engines/carom.mjs";
import { quality } from "../quality.mjs";
import { atMost, progress, percent, table, whole } from "../report.mjs";
import { repeat, time } from "../timing.mjs";
import { pile } from "../workloads.mjs";

const seeds = [12345, 1, 2718, 31415, 987654];

function settle(scene, world) {
  const ms = time(() => repeat(360, () => frame(world)));
  const { rmsSpeed, overlap, escaped } = quality(scene, world.circles());
  return {
    "ms in all": whole(ms),
    "rms speed": `${rmsSpeed.toFixed(3)} ${atMost(rmsSpeed, 0.1, String)}`,
    "deepest overlap": `${percent(overlap)} ${atMost(overlap, 0.08, percent)}`,
    escaped,
  };
}

export async function measure({ wants }) {
  const rows = [];
  for (const seed of seeds.filter((seed) => wants(String(seed)))) {
    progress(`pile, seed ${seed}`);
    const scene = pile({ columns: 125, rows: 40, seed });
    rows.push({ seed, ...(await withWorlds([scene], ([world]) => settle(scene, world))) });
  }
  return { text: table(rows) };
}
