// Cost should grow as the job does: each case at its usual size, and at ten times that.

import { frame, freshLibrary, withWorlds } from "../engines/carom.mjs";
import { figure, progress, table, times, whole } from "../report.mjs";
import { inTurns, mean, time } from "../timing.mjs";
import { gas, net, pile, rope } from "../workloads.mjs";

const range = (length, make) => Array.from({ length }, (_, index) => make(index));

function regular(vertices, radius) {
  const along = (wave) => range(vertices, (at) => radius * wave((2 * Math.PI * at) / vertices));
  return { x: along(Math.cos), y: along(Math.sin), isClosed: true };
}

const thinGas = () => gas({ side: 45, packing: 0.1 });

function hanging(beads) {
  const scene = rope({ beads });
  const circles = scene.circles.map(({ cx, r }) => ({ cx: 0, cy: -cx, r, vx: (10 * cx) / beads }));
  return { ...scene, circles };
}

const stepped = {
  "attractors that reach none of 2,025 circles": {
    size: 20,
    make: (count) => ({
      ...thinGas(),
      attractors: range(count, (at) => ({ cx: -1e4 - 100 * at, cy: 0, strength: 100, r: 40 })),
    }),
  },
  "vertices of a zone among 2,025 circles": {
    size: 64,
    make(count) {
      const scene = thinGas();
      scene.fixedPolygons.push({ ...regular(count, 350), sensor: true, damping: 0.1 });
      return scene;
    },
  },
  "charged circles": {
    size: 50,
    make(count) {
      const scene = gas({ side: Math.ceil(Math.sqrt(count)), packing: 0.1 });
      const circles = scene.circles.slice(0, count).map((circle) => ({ ...circle, charge: 1 }));
      return { ...scene, circles, pairForce: { strength: -1e6 } };
    },
  },
  "links of a swinging chain": { size: 100, make: hanging },
};

/** Each has its hand as its first circle, or its last. */
const dragged = {
  "circles of a pile": {
    size: 400,
    hand: -1,
    make(count) {
      const scene = pile({ columns: count / 10, rows: 10 });
      scene.circles.push({ cx: 0, cy: 50, r: 12 });
      return scene;
    },
    way: (at) => [100 * Math.sin(at / 20), -Math.min(at, 50)],
  },
  "links of a chain": {
    size: 100,
    hand: -1,
    make: hanging,
    way: (at) => [100 * Math.sin(at / 20), at],
  },
  "beads of a cloth": {
    size: 196,
    hand: 0,
    make: (count) => net({ side: Math.round(Math.sqrt(count)) }),
    way: (at) => [50 * Math.sin(at / 20), at / 2],
  },
};

const bothSizes = ({ size, make }) => [make(size), make(10 * size)];

function stepRow(worlds) {
  const actions = worlds.map((world) => () => frame(world));
  const [usual, larger] = inTurns(actions, { calls: 120, turn: 10 }).map(mean);
  return {
    "ms a frame": figure(usual),
    "with ten times as many": figure(larger),
    ratio: times(larger / usual),
  };
}

function dragCell(world, { hand, way }) {
  world.step(1);
  const { id, cx, cy } = world.circles().at(hand);
  let [dragging, stepping] = [0, 0];
  for (let at = 0; at < 90; at++) {
    const [x, y] = way(at);
    dragging += time(() => world.dragTo(id, cx + x, cy + y));
    stepping += time(() => frame(world));
  }
  return `${figure(dragging / 90)} ms, ${figure(dragging / stepping)} steps`;
}

async function turningPolygonBytes(vertices) {
  const { createWorld, memoryBytes } = await freshLibrary();
  const world = await createWorld();
  world.addFixedPolygon({ ...regular(vertices, 400), spin: 1 });
  world.addCircle({ cx: 0, cy: 0, r: 10 });
  frame(world);
  return `${figure(memoryBytes() / 1e6)} MB with ${whole(vertices)} vertices`;
}

export async function measure({ wants }) {
  const [steps, drags] = [[], []];
  for (const [name, job] of Object.entries(stepped).filter(([name]) => wants(name))) {
    progress(name);
    steps.push({ scene: `${job.size} ${name}`, ...(await withWorlds(bothSizes(job), stepRow)) });
  }
  for (const [name, job] of Object.entries(dragged).filter(([name]) => wants(name))) {
    progress(name);
    const [usual, larger] = await withWorlds(bothSizes(job), (worlds) =>
      worlds.map((world) => dragCell(world, job)),
    );
    drags.push({ among: `${job.size} ${name}`, "a drag": usual, "with ten times as many": larger });
  }
  const parts = [steps, drags].filter((rows) => rows.length > 0).map(table);
  if (wants("turning polygon")) {
    const [usual, larger] = [await turningPolygonBytes(200), await turningPolygonBytes(2000)];
    parts.push(`A world that starts with a turning polygon takes ${usual}, and ${larger}.`);
  }
  return { text: parts.join("\n\n") };
}
