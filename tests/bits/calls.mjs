// A long, chaotic run for each solver, as a list of calls that any platform can replay.

import { Random } from "../../tools/fuzz/random.mjs";

/** For each solver, the settings that it goes through: gravity, restitution, friction, damping. */
const phases = {
  auto: [
    [0, 0, 1, 0, 0],
    [0, -300, 0.5, 0.2, 0],
    [20, -100, 1, 0, 0],
  ],
  exact: [
    [0, 0, 1, 0, 0],
    [10, -60, 1, 0, 0],
    [0, 0, 0.97, 0.1, 0.05],
    [0, -20, 1, 0, 0.02],
  ],
  contact: [
    [0, -300, 0.3, 0.3, 0],
    [0, 0, 1, 0, 0],
    [200, 50, 0.8, 0.1, 0.4],
  ],
  tutorial: [[0, 0, 1, 0, 0]],
};

export const solvers = Object.keys(phases);

/** 60 rounds of an edit and 50 steps: about a minute of 150 circles among pegs and polygons. */
export function callsFor(solver) {
  const random = new Random(1);
  const within = (most) => most * (2 * random.next() - 1);
  const calls = [];
  const circles = [];
  let lastId = 0;
  const add = (...call) => calls.push(call) && ++lastId;
  const addCircle = (r) =>
    circles.push(add("circle", within(130), within(130), r, within(120), within(120)));

  add("ring", 0, 0, 200, 0, 0, 0);
  const peg = add("ring", 30, -150, 20, 0, 0, 0);
  add("polygon", 140, 10, 90, 40, 60, -10, 110, -40);
  add("polygon", -90, 60, -150, 0, -90, -60);
  for (let count = 0; count < 150; count++) addCircle(count === 0 ? 30 : 5 + within(2));
  if (solver !== "tutorial") {
    add("ring", -100, 100, 10, 3, -2, 0);
    add("ring", 0, -80, 50, 0, 0, 1);
  }

  const edits = [
    () => addCircle(6),
    () => calls.push(["push", random.among(circles), within(3e4), within(3e4)]),
    () => calls.push(["drag", random.among([peg, ...circles.slice(0, 2)]), within(90), within(90)]),
    () => calls.push(["resize", random.among(circles), 7 + within(3)]),
    () => calls.push(["remove", ...circles.splice(2 + random.below(100), 1)]),
  ];
  for (let round = 0; round < 60; round++) {
    const settings = phases[solver][Math.floor(round / 6) % phases[solver].length];
    calls.push(["configure", solvers.indexOf(solver), ...settings]);
    edits[round % edits.length]();
    for (let step = 0; step < 50; step++) calls.push(["step", random.among([1, 1, 0.4, 2]) / 60]);
    calls.push(["record"]);
  }
  return calls;
}

/** Gives the records as bytes in base64. A page runs this too, so it uses nothing from outside. */
export async function replay({ library, calls, names }) {
  const world = await (await import(library)).createWorld();
  const numbers = [];
  for (const type of ["hit", "enter", "leave"]) {
    world.on(type, ({ time, impulse = 0 }) => numbers.push(time, impulse));
  }
  const actions = {
    configure: (solver, x, y, restitution, friction, damping) =>
      world.configure({ solver: names[solver], gravity: { x, y }, restitution, friction, damping }),
    circle: (cx, cy, r, vx, vy) => world.addCircle({ cx, cy, r, vx, vy }),
    ring: (cx, cy, r, vx, vy, isSensor) =>
      world.addFixedCircle({ cx, cy, r, vx, vy, sensor: isSensor === 1 }),
    polygon(...pairs) {
      const [x, y] = [0, 1].map((axis) => pairs.filter((_, index) => index % 2 === axis));
      world.addFixedPolygon({ x, y, isClosed: true });
    },
    resize: (id, r) => world.set(id, { r }),
    remove: (id) => world.remove(id),
    push: (id, x, y) => world.applyImpulse(id, x, y),
    drag: (id, x, y) => world.dragTo(id, x, y),
    step: (dt) => world.step(dt),
    record() {
      for (const { cx, cy, vx, vy, angle, spin } of world.circles()) {
        numbers.push(cx, cy, vx, vy, angle, spin);
      }
      const { kineticEnergy, collisions } = world.stats();
      numbers.push(world.time, kineticEnergy, collisions);
    },
  };
  for (const [name, ...values] of calls) actions[name](...values);
  const bytes = new Uint8Array(new Float64Array(numbers).buffer);
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}
