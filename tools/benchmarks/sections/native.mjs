// The same frames in the native build, through Google Benchmark, and in wasm.

import { execFileSync } from "node:child_process";
import { write } from "../../bundler/files.mjs";
import { frame, withWorlds } from "../engines/carom.mjs";
import { figure, progress, table, times } from "../report.mjs";
import { inTurns, meanWhenWarm, median } from "../timing.mjs";
import { workloads } from "../workloads.mjs";

const folder = "build/benchmarks";

/** A workload in the form that native/scene_file.hpp reads. */
function asText({
  gravity,
  restitution = 1,
  friction = 0,
  circles,
  fixedCircles = [],
  fixedPolygons = [],
  links = [],
}) {
  const lines = [
    ["settings", gravity?.x ?? 0, gravity?.y ?? 0, restitution, friction],
    ...circles.map(({ cx, cy, r, vx = 0, vy = 0 }) => ["circle", cx, cy, r, vx, vy]),
    ...fixedCircles.map(({ cx, cy, r }) => ["ring", cx, cy, r]),
    ...fixedPolygons.map(({ x, y, isClosed, spin = 0 }) => [
      "polygon",
      Number(isClosed),
      spin,
      ...x.flatMap((_, index) => [x[index], y[index]]),
    ]),
    ...links.map(({ a, b = -1, x = 0, y = 0, length }) => ["rope", a + 1, b + 1, x, y, length]),
  ];
  return lines.map((words) => `${words.join(" ")}\n`).join("");
}

function runNative(path) {
  const options = ["--benchmark_format=json", "--benchmark_filter=^frame/"];
  const output = execFileSync(`${folder}/carom_benchmarks`, [path, ...options], { stdio: "pipe" });
  return JSON.parse(output).benchmarks[0].real_time;
}

const runWasm = ([world]) => meanWhenWarm(inTurns([() => frame(world)])[0]);

export async function measure({ workloadNames, rounds }) {
  const rows = [];
  for (const workload of workloadNames) {
    progress(`native, ${workload}`);
    const [scene, path] = [workloads[workload](), `${folder}/scenes/${workload}.txt`];
    write(path, asText(scene));
    const runs = [[], []];
    for (let round = 0; round < rounds; round++) {
      runs[0].push(runNative(path));
      runs[1].push(await withWorlds([scene], runWasm));
    }
    const [native, wasm] = runs.map(median);
    rows.push({
      workload,
      "native, ms a frame": figure(native),
      "wasm over native": times(wasm / native),
    });
  }
  return { text: table(rows) };
}
