// Scenes that break a simple grid, each in turns with a plain gas of as many circles.

import { frame, withWorlds } from "../engines/carom.mjs";
import { figure, progress, table, times, whole } from "../report.mjs";
import { cliffs } from "../scenes.mjs";
import { inTurns, meanWhenWarm } from "../timing.mjs";
import { workloads } from "../workloads.mjs";

function compare([world, plain], beforeStep) {
  const actions = [() => (beforeStep?.(world), frame(world)), () => frame(plain)];
  const [frames, plainFrames] = inTurns(actions, { patience: 20_000 });
  const { circles, collisions } = world.stats();
  return {
    circles: whole(circles),
    "collisions a frame": whole(collisions / frames.length),
    "ms a frame": figure(meanWhenWarm(frames)),
    "over `gas-10k`'s": times(meanWhenWarm(frames) / meanWhenWarm(plainFrames)),
  };
}

export async function measure({ wants }) {
  const rows = [];
  for (const name of Object.keys(cliffs).filter(wants)) {
    progress(name);
    const { scene, beforeStep } = cliffs[name]();
    const scenes = [scene, workloads["gas-10k"]()];
    rows.push({ scene: name, ...(await withWorlds(scenes, (pair) => compare(pair, beforeStep))) });
  }
  return { text: table(rows) };
}
