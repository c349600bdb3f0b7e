import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld, memoryBytes } from "../../dist/carom.js";

const ball = { cx: 0, cy: 0, r: 1 };
const centre = { cx: 0, cy: 0, strength: 1 };

/** Circles 1 and 2, segment 3, link 4 and attractor 5. */
const start = () =>
  createWorld({
    circles: [ball, { ...ball, cx: 5 }],
    fixedPolygons: [{ x: [5, 6], y: [5, 6] }],
    links: [{ a: 0, b: 1, color: "red" }],
    attractors: [centre],
  });

const refusals = [
  [(w) => w.set(1, { label: 8 }), /^TypeError: set: label must be a string, got 8$/],
  [(w) => w.set(1, { kick: 1 }), /^TypeError: set: unknown field "kick"/],
  [(w) => w.set(3, { gravity: { y: 1 } }), /^TypeError: set: gravity.x must be a number/],
  [(w) => w.set(3, { move: { cx: 1 } }), /^TypeError: set: move.seconds must be a number/],
  [(w) => w.set(3, { move: { x: 1, seconds: 1 } }), /"move.x", did you mean "move.cx"/],
  [(w) => w.addFixedCircle({ ...ball, startAngle: 1 }), /^RangeError: .*startAngle.*endAngle/],
  [(w) => w.configure({ bounds: { x1: 0, y1: 0, x2: 1 } }), /^TypeError: .*bounds.y2 must be/],
  [
    (w) => w.configure({ friction: 1, bounds: { x1: 1, y1: 0, x2: 1, y2: 1 } }),
    /^RangeError: configure: bounds must have finite sides that are not 0/,
  ],
  [
    (w) => w.configure({ friction: -1, bounds: { x1: 0, y1: 0, x2: 1, y2: 1 } }),
    /^RangeError: configure: friction must/,
  ],
  [(w) => w.configure({ solver: "contact" }), /one of "auto", "exact", "tutorial", got "contact"$/],
  [(w) => w.configure({ solver: "tutorial" }), /"tutorial" solver cannot honour/],
  [(w) => w.addLink({ b: 1 }), /^TypeError: addLink: a must be a number, got undefined$/],
  [(w) => w.addLink({ a: 1, x: 0 }), /^TypeError: addLink: a link needs b, or x and y$/],
  [(w) => w.addLink({ a: 1, b: 2, y: 0 }), /^TypeError: addLink: .*not both$/],
  [(w) => w.addLink({ a: 1, b: 1 }), /^RangeError: addLink: /],
  [(w) => w.addLink({ a: 1, b: 2.5 }), /^RangeError: addLink: there is no shape with id 2.5$/],
  [
    (w) => w.addLink({ a: 1, b: 4 }),
    /^RangeError: addLink: b must be the id of a circle or a fixed shape, got 4$/,
  ],
  [(w) => w.addLink({ a: 1, b: 2, type: "chain" }), /type must be one of "rod", "rope", "spring"/],
  [(w) => w.set(4, { b: undefined, color: "blue" }), /^TypeError: set: a link needs b/],
  [(w) => w.set(4, { damping: 1 }), /unknown field "damping", did you mean "dampingRatio"/],
  [(w) => w.set(4, { x: 1 }), /^TypeError: set: .*not both$/],
  [(w) => w.get(4, "attractor"), /^RangeError: get: .*id 4 is not an attractor$/],
  [(w) => w.addAttractor({ cx: 0, cy: 0 }), /^TypeError: addAttractor: strength must be/],
  [(w) => w.set(5, { power: 2 }), /^RangeError: set: power must .*got 2$/],
  [(w) => w.moveTo(1, { cx: 1 }, 1), /^RangeError: moveTo: .*id 1 is not a fixed/],
  [(w) => w.moveTo(3, { x: 1 }, 1), /^TypeError: moveTo: unknown field "x", did you mean "cx"/],
  [(w) => w.moveTo(3, { cx: 1 }), /^TypeError: moveTo: seconds must be a number/],
  [(w) => w.moveTo(3, { cx: 1 }, -1), /^RangeError: moveTo: .*seconds must/],
  [(w) => w.touching(9), /^RangeError: touching: there is no shape with id 9$/],
  [(w) => w.queryPoint(0, 0, { kind: "link" }), /^RangeError: queryPoint: kind must be one of/],
  [(w) => w.setArrays({ vx: [1] }), /^RangeError: setArrays: .*vx/],
  [(w) => w.setArrays({ vx: [1, "2"] }), /^TypeError: setArrays: vx\[1\] must be a number/],
  [(w) => w.setArrays({ vx: [1, 2], r: [1, 0] }), /^RangeError: setArrays: .*r.* must .*got 0$/],
  [
    (w) => w.setArrays({ id: [1, 3], vx: [1, 2] }),
    /^RangeError: setArrays: .*id 3 is not a circle/,
  ],
  [(w) => w.setArrays({ id: [2 ** 32 + 1], vx: [1] }), /there is no shape with id 4294967297$/],
  [(w) => w.setArrays({ vx: 1 }), /^TypeError: setArrays: vx must be an array of numbers/],
  [(w) => w.restore({}), /^TypeError: restore: the snapshot must be a Uint8Array, got an object$/],
];

async function assertRefused(call, message) {
  const world = await start();
  const before = world.snapshot();
  assert.throws(
    () => call(world),
    (error) => (assert.match(String(error), message), true),
    String(call),
  );
  assert.deepEqual(world.snapshot(), before, String(call));
}

test("a wrong call names its cause and changes nothing", async () => {
  for (const [call, message] of refusals) await assertRefused(call, message);
});

test("every number is refused where it is not finite", async () => {
  const fieldsOf = {
    1: "ax ay gravityScale damping rollingResistance",
    3: "angle spin r kick surfaceSpeed damping rollingResistance",
    4: "length hertz dampingRatio",
    5: "cx cy strength power r",
  };
  for (const [id, fields] of Object.entries(fieldsOf)) {
    for (const field of fields.split(" ")) {
      for (const value of [NaN, -Infinity]) {
        const message = new RegExp(`^RangeError: set: ${field} must .*got ${value}$`);
        await assertRefused((world) => world.set(Number(id), { [field]: value }), message);
      }
    }
  }
});

test("a scene's links and order are checked by their place", async () => {
  const circles = [ball, ball];
  const faults = [
    [
      { circles, links: [{ a: 0, b: 2 }] },
      "links[0]: b must be a place in circles, from 0 to 1, got 2",
    ],
    [
      { links: [{ a: 0, x: 0, y: 0 }] },
      "links[0]: a must be a place in circles, and there are none, got 0",
    ],
    [{ circles, links: [null] }, "links[0]: the link must be an object, got null"],
    [{ attractors: {} }, "createWorld: attractors must be an array, got an object"],
    [
      { fixedCircles: [{ ...ball, after: 1 }] },
      "fixedCircles[0]: after must be a number of fixedPolygons, from 0 to 0, got 1",
    ],
  ];
  for (const [scene, message] of faults) await assert.rejects(createWorld(scene), { message });
});

test("a scene or a snapshot that is still in its wrapper is refused as that", async () => {
  const bytes = (await start()).snapshot();
  const wrapped = {
    Promise: Promise.resolve(bytes),
    Response: new Response(bytes),
    Blob: new Blob([bytes]),
    File: new File([bytes], "saved"),
  };
  for (const [name, wrapper] of Object.entries(wrapped)) {
    await assert.rejects(createWorld(wrapper), new RegExp(`^TypeError: .*got a ${name}; await`));
  }
});

test("refusals leak neither memory nor stack", async () => {
  const world = await start();
  const polygon = { x: new Float64Array(100), y: new Float64Array(100), friction: -1 };
  const before = memoryBytes();
  // Their vertices alone would take 8 MB.
  for (let round = 0; round < 5000; round++) {
    assert.throws(() => world.addFixedPolygon(polygon), /friction must/);
  }
  assert.ok(memoryBytes() - before < 1e6);
});
