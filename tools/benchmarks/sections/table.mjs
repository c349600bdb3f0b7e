// A break, played to rest on a table, beside the same seconds in Box2D with damping for a cloth.

import { library } from "../engines/carom.mjs";
import { start, warmUp } from "../engines/index.mjs";
import { frameSeconds } from "../engines/scene.mjs";
import { peers } from "../peers.mjs";
import { figure, progress, table, times } from "../report.mjs";
import { median, repeat, time } from "../timing.mjs";
import { box, random } from "../workloads.mjs";

const rounds = 101;

/** In centimetres, on a table of nine feet. */
function rack(seed) {
  const [next, r] = [random(seed), 2.8575];
  const pitch = r * 1.001;
  const circles = [{ cx: -63.5, cy: next() - 0.5, r, vx: 800 }];
  for (let row = 0; row < 5; row++) {
    for (let place = 0; place <= row; place++) {
      circles.push({ cx: 63.5 + row * Math.sqrt(3) * pitch, cy: (2 * place - row) * pitch, r });
    }
  }
  const cushions = { ...box(127, 63.5), restitution: 0.85, friction: 0.2 };
  return { restitution: 0.95, friction: 0.06, circles, fixedPolygons: [cushions] };
}

async function play(seed, box2d) {
  const world = await library.createWorld({ ...rack(seed), table: { g: 981 } });
  const [probe, atOnce] = [world.clone(), world.clone()];
  let frames = 0;
  for (; probe.stats().kineticEnergy > 0; frames++) probe.step(frameSeconds);
  // This much damping brings its balls to rest in about as long.
  const peer = await start(box2d, { ...rack(seed), damping: 0.7 });
  const costs = {
    frames,
    whole: time(() => atOnce.step(frames * frameSeconds)),
    framed: time(() => repeat(frames, () => world.step(frameSeconds))),
    peer: time(() => repeat(frames, peer.step)),
  };
  for (const each of [world, probe, atOnce, peer]) each.dispose();
  return costs;
}

export async function measure() {
  progress("table");
  const box2d = { name: "box2d", ...peers.box2d };
  await warmUp(box2d);
  const runs = [];
  for (let seed = 1; seed <= rounds; seed++) runs.push(await play(7919 * seed, box2d));
  const row = (name, cost) => ({
    [`a break of ${figure(median(runs.map(({ frames }) => frames * frameSeconds)))} s`]: name,
    "Carom, ms": figure(median(runs.map(cost))),
    "Box2D v3": times(median(runs.map((run) => run.peer / cost(run)))),
  });
  const rows = [
    row("in one step", ({ whole }) => whole),
    row("frame by frame", ({ framed }) => framed),
  ];
  return { text: table(rows) };
}
