// A long, chaotic run for each solver, as a list of calls that any platform can replay. A call is a
// name and an object of numbers, flags and lists of numbers.

import { Random } from "../../tools/fuzz/random.mjs";

const plain = { gx: 0, gy: 0, restitution: 1, friction: 0, damping: 0, rollingResistance: 0 };

/** For each solver, the settings that it goes through. */
const phases = {
  auto: [
    {},
    { gy: -300, restitution: 0.5, friction: 0.2, rollingResistance: 0.05 },
    { gx: 20 },
    { g: 200, restitution: 0.9, friction: 0.1 },
    { gx: 200, gy: 50, restitution: 0.8, friction: 0.1, damping: 0.4 },
  ],
  exact: [
    {},
    { gx: 10, gy: -60 },
    { g: 100, gx: 30 },
    { restitution: 0.97, friction: 0.1, damping: 0.05 },
  ],
  tutorial: [{}],
};

export const solvers = Object.keys(phases);

/** Every field that the tutorial lacks. Gives the ids that later edits need. */
function addMachinery(add, circles) {
  add("ring", { cx: -100, cy: 100, r: 10, vx: 3, vy: -2, kick: 20 });
  add("ring", { cx: 0, cy: -80, r: 50, sensor: true, gx: 40, gy: 90, damping: 0.5 });
  add("ring", { cx: 60, cy: 100, r: 35, spin: -1.3, startAngle: 0.4, endAngle: 4, friction: 1 });
  add("polygon", { x: [-30, 30], y: [0, 0], cx: -40, cy: -120, angle: 1, spin: 2.1, r: 3 });
  add("polygon", { x: [70, 150], y: [-70, -60], oneWay: true, surfaceSpeed: -50, friction: 0.5 });
  add("ring", { cx: 90, cy: 0, r: 60, sensor: true, sliding: 0.7 });
  add("circle", { cx: -60, cy: 150, r: 6, vx: 90, puck: true });
  for (const cx of [-120, 120])
    add("circle", { cx, cy: 120, r: 7, charge: cx, inertia: 0.9, motorTorque: 1e5 });
  add("circle", { cx: 0, cy: 170, r: 6, ax: 30, ay: -10, gravityScale: -0.5, damping: 0.2 });
  for (const power of [-2, -1, 0, 1]) {
    add("attractor", {
      cx: 40 * power,
      cy: 0,
      strength: [45e3, 1500, 50, 2][power + 2],
      power,
      r: 40,
    });
  }
  const [, , a, b, c, d] = circles;
  add("link", { a, b, type: 0 });
  add("link", { a: b, b: c, type: 2, length: 30, hertz: 1.5, dampingRatio: 0.1 });
  return {
    tether: add("link", { a: d, x: 0, y: 0, type: 1, length: 120 }),
    flipper: add("polygon", { x: [0, 50], y: [0, 0], cx: -150, cy: -40, r: 2 }),
  };
}

/** Two halves, each of 15 rounds of an edit and 25 steps: 100 circles among pegs and polygons. */
export function callsFor(solver) {
  const random = new Random(1);
  const within = (most) => most * (2 * random.next() - 1);
  const calls = [];
  const circles = [];
  let lastId = 0;
  const call = (name, fields = {}) => calls.push([name, fields]);
  const add = (name, fields) => call(name, fields) && ++lastId;
  const addCircle = (r) =>
    circles.push(
      add("circle", { cx: within(130), cy: within(130), r, vx: within(120), vy: within(120) }),
    );

  add("ring", { cx: 0, cy: 0, r: 200 });
  const peg = add("ring", { cx: 30, cy: -150, r: 20 });
  add("polygon", { x: [140, 90, 60, 110], y: [10, 40, -10, -40], isClosed: true });
  add("polygon", { x: [-90, -150, -90], y: [60, 0, -60], isClosed: true });
  for (let count = 0; count < 100; count++) addCircle(count === 0 ? 30 : 5 + within(2));

  const edits = [
    () => addCircle(6),
    () => call("push", { id: random.among(circles), x: within(3e4), y: within(3e4) }),
    () =>
      call("drag", {
        id: random.among([peg, ...circles.slice(0, 4)]),
        x: within(90),
        y: within(90),
      }),
    () =>
      call("setArrays", { id: circles.slice(20, 22), r: [7 + within(3), 5], vx: [within(99), 0] }),
    () => call("remove", { id: circles.splice(6 + random.below(80), 1)[0] }),
  ];
  if (solver !== "tutorial") {
    const { tether, flipper } = addMachinery(add, circles);
    edits.push(
      () => call("moveTo", { id: flipper, cx: within(90), angle: within(3), seconds: 1.7 }),
      () => call("anchor", { id: tether, x: within(50) }),
    );
  }

  return [0, 15].map((first) => {
    for (let round = first; round < first + 15; round++) {
      const settings = phases[solver][Math.floor(round / 4) % phases[solver].length];
      call("configure", { solver: solvers.indexOf(solver), ...plain, ...settings });
      edits[round % edits.length]();
      for (let step = 0; step < 25; step++) call("step", { dt: random.among([1, 1, 0.4, 2]) / 60 });
      call("record");
    }
    return calls.splice(0);
  });
}

/** Gives the records as bytes in base64. A page runs this too, so it uses nothing from outside. */
export async function replay({ library, calls, names }) {
  const world = await (await import(library)).createWorld();
  let numbers = [];
  for (const type of ["hit", "enter", "leave", "blocked"]) {
    world.on(type, ({ time, impulse = 0 }) => numbers.push(time, impulse));
  }
  const withGravity = ({ gx, gy, ...fields }) =>
    gx === undefined ? fields : { ...fields, gravity: { x: gx, y: gy } };
  const actions = {
    configure: ({ g, ...fields }) =>
      world.configure({
        ...withGravity(fields),
        solver: names[fields.solver],
        table: g && { g },
        pairForce: g && { strength: g },
      }),
    circle: (fields) => world.addCircle(fields),
    ring: ({ sliding, ...fields }) =>
      world.addFixedCircle({ ...withGravity(fields), table: sliding && { sliding } }),
    polygon: (fields) => world.addFixedPolygon(fields),
    link: (fields) => world.addLink({ ...fields, type: ["rod", "rope", "spring"][fields.type] }),
    attractor: (fields) => world.addAttractor(fields),
    anchor: ({ id, x }) => world.set(id, { x }),
    setArrays: (columns) => world.setArrays(columns),
    moveTo: ({ id, seconds, ...target }) => world.moveTo(id, target, seconds),
    remove: ({ id }) => world.remove(id),
    push: ({ id, x, y }) => world.applyImpulse(id, x, y),
    drag: ({ id, x, y }) => world.dragTo(id, x, y),
    step: ({ dt }) => world.step(dt),
    restore: ({ bytes }) => world.restore(Uint8Array.from(bytes)),
    save: () => (numbers = [...world.snapshot()]),
    record() {
      numbers.push(...Array.from(world.hash(), (digit) => digit.charCodeAt(0)));
      for (const { id, cx, cy, vx, vy, angle, spin } of world.circles()) {
        numbers.push(world.touching(id).length, cx, cy, vx, vy, angle, spin);
      }
      const { kineticEnergy, potentialEnergy, collisions } = world.stats();
      numbers.push(world.time, kineticEnergy, potentialEnergy, collisions);
    },
  };
  for (const [name, fields] of calls) actions[name](fields);
  const bytes = new Uint8Array(new Float64Array(numbers).buffer);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
