// A disturbance of a sleeping pile should cost what it disturbs.

import { withWorlds } from "../engines/carom.mjs";
import { figure, percent, progress, table, whole } from "../report.mjs";
import { mean, time } from "../timing.mjs";
import { workloads } from "../workloads.mjs";

const mostFramesToSleep = 3000;

const topmost = (world) => world.circles().reduce((a, b) => (a.cy > b.cy ? a : b));

const disturbances = {
  nothing() {},
  "a circle on top is nudged"(world) {
    const { id, m } = topmost(world);
    world.applyImpulse(id, 20 * m, 0);
  },
  "a circle is dropped on it"(world) {
    world.addCircle({ cx: 0, cy: topmost(world).cy + 40, r: 5 });
  },
};

const movingIn = (world) => world.circles().filter(({ vx, vy }) => vx !== 0 || vy !== 0).length;

function rowsFor([pile], wants) {
  const settling = [];
  do settling.push(time(() => pile.step()));
  while (pile.stats().kineticEnergy > 0 && settling.length < mostFramesToSleep);
  const awake = mean(settling.slice(30, 90));
  const rows = Object.keys(disturbances)
    .filter(wants)
    .map((name) => {
      const world = pile.clone();
      disturbances[name](world);
      let moving = 0;
      const frames = Array.from({ length: 120 }, () => {
        moving = Math.max(moving, movingIn(world));
        return time(() => world.step());
      });
      world.dispose();
      return {
        disturbance: name,
        "most circles moving": whole(moving),
        "ms a frame": figure(mean(frames)),
        "of the falling pile's": percent(mean(frames) / awake),
      };
    });
  const state = settling.length < mostFramesToSleep ? "is asleep" : "is still awake";
  return `\`pile-5k\` ${state} at frame ${whole(settling.length)}.\n\n${table(rows)}`;
}

export async function measure({ wants }) {
  progress("waking");
  return { text: await withWorlds([workloads["pile-5k"]()], (worlds) => rowsFor(worlds, wants)) };
}
