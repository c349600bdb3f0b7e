/**
 * Argon under a piston. Nothing here adds heat: the piston's own hits do the work. Lengths are in
 * ångströms, and energies are in kelvins, that is, in units of Boltzmann's constant.
 */

import { type Circle, createWorld, type World } from "carom";
import { type FixedShape, mount } from "carom/canvas";
import { clamp, secondsFor } from "../common/maths.ts";
import { show, themed } from "../common/page.ts";
import { fillDisc } from "../common/paint.ts";

const [SIDE, FLOOR, PISTON_START] = [170, -200, 160];
const [ACROSS, R, SPEED] = [20, 1.8, 200];
const COUNT = ACROSS ** 2;
/** Slow beside the molecules, so that the gas stays near equilibrium. */
const PISTON_SPEED = 30;
/** Gives a mean kinetic energy of 300, which in two dimensions is the temperature. */
const MASS = (2 * 300) / SPEED ** 2;
const SECONDS_A_READING = 1;
/** Boltzmann's constant, 1.380649e-23 J/K, for each 1e-20 m², in millinewtons a metre. */
const PRESSURE_UNIT = 1.380649;

function addMolecules(world: World): void {
  for (let i = 0; i < COUNT; i++) {
    const cx = SIDE * ((2 * (i % ACROSS) + 1) / ACROSS - 1);
    const cy = FLOOR + ((PISTON_START - FLOOR) * (Math.floor(i / ACROSS) + 0.5)) / ACROSS;
    const heading = 2 * Math.PI * Math.random();
    const [vx, vy] = [SPEED * Math.cos(heading), SPEED * Math.sin(heading)];
    world.addCircle({ cx, cy, r: R, m: MASS, vx, vy });
  }
}

/** Blue when slow, orange when fast. */
function drawMolecule(context: CanvasRenderingContext2D, { r, vx, vy }: Circle): void {
  const heat = clamp(Math.hypot(vx, vy) / SPEED - 0.8, 0, 1);
  fillDisc(context, 0, 0, r + 0.5, `rgb(${255 * heat} ${150 - 50 * heat} ${255 * (1 - heat)})`);
}

function drawMetal(context: CanvasRenderingContext2D, { cy, data }: FixedShape): void {
  Object.assign(context, { strokeStyle: themed("soft"), lineWidth: 10, fillStyle: themed("well") });
  if (data === "piston") {
    context.fillStyle = "#8796ad";
    context.fillRect(-SIDE, cy, 2 * SIDE, 18);
    context.fillRect(-9, cy, 18, 400);
  } else {
    context.stroke();
    context.fill();
  }
}

export async function startGas(section: HTMLElement): Promise<World> {
  const world = await createWorld();
  const push = section.querySelector("input")!;
  const y = [PISTON_START + 40, FLOOR, FLOOR, PISTON_START + 40];
  const walls = world.addFixedPolygon({ x: [-SIDE, -SIDE, SIDE, SIDE], y });
  const piston = world.addFixedPolygon({
    x: [-SIDE, SIDE],
    y: [0, 0],
    cy: PISTON_START,
    data: "piston",
  });

  let [impulse, readAt] = [0, 0];
  world.on("hit", (hit) => (impulse += hit.impulse), { id: walls });
  function reset(): void {
    for (const { id } of world.circles()) world.remove(id);
    world.set(piston, { cy: PISTON_START, vy: 0 });
    addMolecules(world);
    [impulse, readAt, push.valueAsNumber] = [0, world.time, 0];
    for (const gauge of ["pressure", "ratio"]) show(gauge, "–");
  }
  function readGauges(): void {
    const height = world.get(piston).cy - FLOOR;
    const [area, temperature] = [2 * SIDE * height, world.stats().kineticEnergy / COUNT];
    show("area", `${(area / 100).toFixed(0)} nm²`);
    show("temperature", `${temperature.toFixed(0)} K`);
    if (world.time - readAt < SECONDS_A_READING) return;
    const pressure = impulse / (world.time - readAt) / (2 * SIDE + 2 * height);
    show("pressure", `${(pressure * PRESSURE_UNIT).toFixed(2)} mN/m`);
    show("ratio", ((pressure * area) / (COUNT * temperature)).toFixed(2));
    [impulse, readAt] = [0, world.time];
  }

  mount(section.querySelector("canvas")!, world, {
    bounds: { x1: -200, y1: -220, x2: 200, y2: 220 },
    drawCircle: drawMolecule,
    drawFixed: drawMetal,
    afterDraw: readGauges,
  });
  push.addEventListener("input", () => {
    const cy = PISTON_START - push.valueAsNumber;
    world.moveTo(piston, { cy }, secondsFor(cy - world.get(piston).cy, PISTON_SPEED));
  });
  section.querySelector("button")!.addEventListener("click", reset);
  reset();
  return world;
}
