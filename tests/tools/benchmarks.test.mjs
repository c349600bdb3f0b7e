// The benchmark's own arithmetic, and that each peer is given the scene that Carom is.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { parseCommand } from "../../tools/benchmarks/command.mjs";
import { start } from "../../tools/benchmarks/engines/index.mjs";
import { peers, setUpFor } from "../../tools/benchmarks/peers.mjs";
import { deepestOverlap, quality, shake } from "../../tools/benchmarks/quality.mjs";
import { fillIn } from "../../tools/benchmarks/report.mjs";
import { cliffs, jams, rotors } from "../../tools/benchmarks/scenes.mjs";
import { report } from "../../tools/benchmarks/sections/comparison.mjs";
import { repeat } from "../../tools/benchmarks/timing.mjs";
import { box, workloads } from "../../tools/benchmarks/workloads.mjs";
import { root } from "../support/browser.mjs";
import { temporaryFolder } from "../support/outside.mjs";

function assertNear(actual, expected, tolerance = 1e-12) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);
}

test("names choose the sections, workloads and peers", () => {
  const chosen = (line) => {
    const { sections, workloadNames, peerNames } = parseCommand(line.split(" ").filter(Boolean));
    return [sections.join(), workloadNames.length, peerNames.join()];
  };
  assert.deepEqual(chosen(""), ["comparison,budgets", 13, "box2d"]);
  assert.deepEqual(chosen("gas-1k rapier"), ["comparison", 1, "rapier"]);
  assert.deepEqual(chosen("gas-1k pile-5k alone"), ["comparison", 2, ""]);
  assert.deepEqual(chosen("native gas-1k"), ["native", 1, "box2d"]);
  assert.deepEqual(chosen("comparison --write"), ["comparison", 13, Object.keys(peers).join()]);
  assert.deepEqual(chosen("--against old"), ["comparison,calls", 13, ""]);
  assert.throws(() => chosen("all --against old --write"), /whole sections/);
  assert.throws(() => chosen("gas-1k --write"), /whole sections/);
  assert.throws(() => chosen("--rounds 0"), /positive integer/);
});

test("--write has a place in the docs for every section, and changes only that", () => {
  const page = readFileSync(`${root}docs/performance.md`, "utf8");
  const path = join(temporaryFolder({ page }), "page");
  const sections = [...parseCommand(["all"]).sections, "quality", "machine"];
  fillIn(path, Object.fromEntries(sections.map((name) => [name, `$& of ${name}`])));
  const written = readFileSync(path, "utf8");
  for (const name of sections) assert.ok(written.includes(`-->\n\n$& of ${name}\n\n<!--`), name);
  assert.deepEqual(written.match(/^#.*/gm), page.match(/^#.*/gm));
});

test("the report opens with a row for each workload, and names the versions", () => {
  const physics = { energyKept: 0.5, overlap: 0.25, rmsSpeed: 1, escaped: 0 };
  const carom = { label: "Carom", ms: 2, ratio: 1, frames: 300, physics };
  const peer = { ...carom, ...peers.rapier, ms: 7, ratio: 3.5 };
  const stopped = { ...peer, frames: 40, physics: { ...physics, stretch: 0.1, escaped: 3 } };
  const { text, places, chart } = report([
    { workload: "a", results: [carom, peer] },
    { workload: "b", results: [carom, stopped] },
  ]);
  const rows = (table) => table.replace(/ +/g, " ").match(/^\| [^-].*/gm);
  assert.ok(text.startsWith(places.comparison));
  assert.deepEqual(rows(places.comparison), [
    "| workload | Carom, ms a frame | Rapier |",
    "| `a` | 2 | 3.5× |",
    "| `b` | 2 | 3.5× † |",
  ]);
  assert.equal(rows(places.quality)[2], "| `b` | 50.0 / 25.0 | 50.0 / 25.0 / 10.0, 3 out † |");
  const { packages } = JSON.parse(readFileSync(`${root}package-lock.json`, "utf8"));
  const { version } = packages[`node_modules/${peers.rapier.npm}`];
  for (const each of [text, chart]) assert.ok(each.includes(`rapier2d-compat ${version}`));
});

async function qualityOf(name, workload) {
  const scene = workloads[workload]();
  const run = await start(setUpFor({ name, ...peers[name] }, workload), scene);
  repeat(300, run.step);
  return quality(scene, run.read());
}

test("Rapier's scale lets its ropes hold", async () => {
  assertNear((await qualityOf("rapier", "net-2k")).stretch, 0, 0.15);
});

test("Rapier SIMD's scale keeps a gas from gaining energy", async () => {
  assert.ok((await qualityOf("rapier-simd", "gas-1k")).energyKept <= 1);
});

test("quality counts energy, overlap and escapes", () => {
  const circles = [4, 2, 4].map((r) => ({ cx: 0, cy: 0, r, vx: 10 }));
  const motions = [0, 5, 101].map((cx) => ({ cx, cy: 0, vx: 3, vy: 4 }));
  assert.deepEqual(quality({ circles, fixedPolygons: [box(100)] }, motions), {
    energyKept: ((16 + 4) * 25) / (36 * 100),
    overlap: 0.5,
    escaped: 1,
    rmsSpeed: 5,
  });
});

test("quality follows a box that turns, and measures the worst stretch", () => {
  const circles = [0, 0, 500].map((cx) => ({ cx, cy: 0, r: 1, vx: 1 }));
  const links = [
    { a: 0, b: 1, length: 300 },
    { a: 0, x: 100, y: 0, length: 24 },
  ];
  const scene = { circles, links, fixedPolygons: [{ ...box(100), spin: Math.PI / 8 }] };
  const motions = [{ cx: 130, cy: 0 }, { cx: 90, cy: 90 }, circles[2]];
  const { escaped, stretch } = quality(scene, motions, 2);
  assert.deepEqual([escaped, stretch], [1, 0.25]);
  assert.equal(quality(scene, motions.with(1, { cx: 0, cy: 130 }), 2).escaped, 0);
});

test("steady motion is no shake, and a tremor is", () => {
  const framesOf = (places) => places.map((cx) => [{ cx, cy: 0, r: 10 }]);
  assert.equal(shake(framesOf([0, 3, 6, 9])), 0);
  assertNear(shake(framesOf([0, 1, 0, 1])), 0.2);
});

test("the awkward scenes start with no overlap", () => {
  for (const [name, make] of Object.entries({ ...cliffs, ...jams, rotors })) {
    assert.equal(deepestOverlap(make().scene.circles), 0, name);
  }
});

for (const [name, { label, unit }] of Object.entries(peers)) {
  async function afterOneSecond(scene) {
    const run = await start({ name, unit }, scene);
    repeat(60, run.step);
    return run.read();
  }

  test(`${label} falls as the scene says`, async () => {
    const circles = [{ cx: 0, cy: 0, r: 4, vx: 30 }];
    const scene = { gravity: { x: 0, y: -500 }, circles, fixedPolygons: [box(400)] };
    const [{ cx, cy, vy }] = await afterOneSecond(scene);
    assertNear(cx, 30, 0.01);
    assertNear(cy, -250, 5);
    assertNear(vy, -500, 0.1);
  });

  test(`${label} hangs one circle from a point and another from that`, async () => {
    const ends = await afterOneSecond({
      gravity: { x: 0, y: -500 },
      restitution: 0,
      circles: [-20, -60].map((cy) => ({ cx: 30, cy, r: 4 })),
      fixedPolygons: [box(400)],
      links: [
        { a: 0, x: 30, y: 10, length: 40 },
        { a: 0, b: 1, length: 50 },
      ],
    });
    ends.forEach(({ cx, cy }, index) =>
      assertNear(Math.hypot(cx - 30, cy + 30 + 50 * index), 0, 1),
    );
  });

  // The wall at x = 100 reaches the circle after 0.1 s, and hands it its own speed there, 0.2 × 48.
  test(`${label} turns the drum anticlockwise`, async () => {
    const [{ cx }] = await afterOneSecond({
      restitution: 0,
      circles: [{ cx: 95, cy: 50, r: 4 }],
      fixedPolygons: [{ ...box(100), spin: 0.2 }],
    });
    assertNear(cx, 95 - 0.9 * 0.2 * 48, 2);
  });

  test(`${label} bounces even a slow circle off a wall, a peg and a segment`, async () => {
    const ends = await afterOneSecond({
      circles: [
        { cx: 92, cy: 0, r: 4, vx: 18 },
        { cx: 0, cy: 50, r: 4, vx: 18 },
        { cx: 0, cy: -50, r: 4, vx: 18 },
      ],
      fixedCircles: [{ cx: 13, cy: 50, r: 5 }],
      fixedPolygons: [box(100), { x: [8, 8], y: [-60, -40] }],
    });
    for (const { vx } of ends) assertNear(vx, -18, 0.5);
  });
}
