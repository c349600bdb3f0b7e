import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld } from "../../dist/carom.js";

const gravity = { x: 0, y: -10 };
const bob = { cx: 0, cy: -2, r: 0.1, m: 3 };

test("a link may end on a fixed shape, in a scene too, and goes with it", async () => {
  const world = await createWorld({ circles: [bob], fixedCircles: [{ cx: 9, cy: 9, r: 1 }] });
  const beam = world.addSegment({ x1: -1, y1: 0, x2: 1, y2: 0, cy: 2, angle: Math.PI / 2 });
  const link = world.addLink({ a: 1, b: beam, x: -1, y: 0, color: "red" });
  const { b, x, y, length } = world.get(link);
  assert.deepEqual([b, x, y, length], [beam, -1, 0, 3]);
  const scene = world.toJSON();
  assert.deepEqual(scene.links, [{ a: 0, fixedPolygon: 0, x: -1, y: 0, length: 3, color: "red" }]);
  assert.deepEqual((await createWorld(scene)).toJSON(), scene);
  scene.links[0].b = 0;
  await assert.rejects(createWorld(scene), /only one of b, fixedCircle and fixedPolygon/);
  world.remove(beam);
  assert.deepEqual([world.has(link), world.colorOf(link)], [false, undefined]);
});

test("moveTo reels a link in, until a set of its length replaces that", async () => {
  const world = await createWorld({ gravity, circles: [bob], links: [{ a: 0, x: 0, y: 0 }] });
  world.moveTo(2, { length: 1 }, 2);
  world.step(1);
  const { length, move } = world.get(2);
  assert.deepEqual([length, move], [1.5, { length: 1, seconds: 1 }]);
  assert.ok(Math.abs(world.tensionOf(2) - 30) < 1e-3);
  const [loaded, restored] = [
    await createWorld(world.toJSON()),
    await createWorld(world.snapshot()),
  ];
  world.set(2, { length: 1.5 });
  for (const each of [world, loaded, restored]) each.step(2);
  assert.deepEqual(
    [world, loaded, restored].map((each) => each.get(2).length),
    [1.5, 1, 1],
  );
  assert.throws(() => world.moveTo(2, { cx: 1 }, 1), /unknown field "cx"/);
  assert.throws(() => world.tensionOf(1), /is not a link/);
});

test("a break names its link, to those who listen to that or to its circle", async () => {
  const link = { a: 0, x: 0, y: 0, maxTension: 29, color: "red" };
  const world = await createWorld({ gravity, circles: [bob], links: [link] });
  const heard = [];
  for (const options of [{}, { id: 1 }, { id: 2 }])
    world.on("break", (event) => heard.push(event), options);
  world.step();
  assert.deepEqual(heard, Array(3).fill({ time: 0, link: 2, a: 1 }));
  assert.deepEqual([world.has(2), world.colorOf(2)], [false, undefined]);
});

test("a hit that is dropped has no part, and one that was heard has one", async () => {
  const circles = [{ cx: 0, cy: 0, r: 1, vx: 100 }];
  const fixedPolygons = [-3, 3].map((x) => ({ x: [x, x], y: [-9, 9] }));
  const world = await createWorld({ circles, fixedPolygons });
  const heard = [];
  world.on("hit", ({ a, b }) => (heard.push(`hit ${b}`), world.remove(a)));
  world.on("part", ({ b }) => heard.push(`part ${b}`));
  world.step(0.1);
  world.step(0.1);
  assert.deepEqual(heard, ["hit 3", "part 3"]);
});

test("isBlocked is shown, and is neither set nor saved", async () => {
  const world = await createWorld({ fixedCircles: [{ cx: 0, cy: 0, r: 1, isBlocked: true }] });
  assert.equal(world.get(1).isBlocked, false);
  assert.deepEqual(world.toJSON().fixedCircles, [{ cx: 0, cy: 0, r: 1 }]);
});

test("pairForce has a default power, and wrong values are refused by name", async () => {
  const world = await createWorld({ pairForce: { strength: 2 } });
  assert.deepEqual(world.settings.pairForce, { strength: 2, power: -2 });
  assert.throws(
    () => world.configure({ pairForce: { strength: 1, power: 2 } }),
    /pairForce\.power/,
  );
  assert.throws(() => world.addCircle({ ...bob, inertia: 0 }), /inertia must be/);
  assert.throws(() => world.addSegment({ x1: 0, y1: 0, x2: 1, y2: 0, solid: true }), /solid needs/);
  assert.throws(() => world.configure({ solver: "tutorial" }), /cannot honour pairForce/);
});
