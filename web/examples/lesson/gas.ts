/**
 * Argon under a piston. Nothing here adds heat: the piston's own hits do the work. Lengths are in
 * ångströms, and energies are in kelvins, that is, in units of Boltzmann's constant.
 */

import { type Circle, createWorld, type World } from "carom";
import type { FixedShape } from "carom/canvas";
import { clamp, secondsFor } from "../common/maths.ts";
import { show, themed } from "../common/page.ts";
import { fillDisc } from "../common/paint.ts";
import { mountGame } from "../common/view.ts";
import { Graph, type Reading } from "./graph.ts";
import { addPause } from "./pause.ts";

const [SIDE, FLOOR, PISTON_START] = [170, -200, 160];
const [ACROSS, R, SPEED] = [20, 1.8, 200];
const COUNT = ACROSS ** 2;
/** Slow beside the molecules, so that the gas stays near equilibrium. */
const PISTON_SPEED = 30;
/** In two dimensions, it is the mean kinetic energy. */
const START_TEMPERATURE = 300;
const MASS = (2 * START_TEMPERATURE) / SPEED ** 2;
const SECONDS_A_READING = 1;
/** Boltzmann's constant, 1.380649e-23 J/K, for each 1e-20 m², in millinewtons a metre. */
const PRESSURE_UNIT = 1.380649;

const areaUnder = (piston: number): number => 2 * SIDE * (piston - FLOOR);
const toReading = (area: number, pressure: number): Reading => [
  area / 100,
  pressure * PRESSURE_UNIT,
];

/**
 * Hard discs that cover a share φ of the area have PA = NkT / (1 − φ)², nearly. If no heat leaves,
 * the piston's work makes T grow as φ / (1 − φ) × e^(1 / (1 − φ)).
 */
function theory(stroke: number, isInsulated: boolean): Reading[] {
  const covered = (area: number): number => (COUNT * Math.PI * R * R) / area;
  const warmth = (phi: number): number => (phi / (1 - phi)) * Math.exp(1 / (1 - phi));
  return Array.from({ length: 41 }, (_, i) => {
    const area = areaUnder(PISTON_START - (stroke * i) / 40);
    const gain = isInsulated ? warmth(covered(area)) / warmth(covered(areaUnder(PISTON_START))) : 1;
    return toReading(area, (COUNT * START_TEMPERATURE * gain) / area / (1 - covered(area)) ** 2);
  });
}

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

  const graph = new Graph(section.querySelector("svg")!, {
    insulated: theory(Number(push.max), true),
    cooled: theory(Number(push.max), false),
  });

  // Sums since the last reading. A pressure is a mean over that time, so the rest must be too.
  const none = { impulse: 0, seconds: 0, piston: 0, energy: 0 };
  let sums = { ...none };
  world.on("hit", (hit) => (sums.impulse += hit.impulse), { id: walls });
  function reset(): void {
    for (const { id } of world.circles()) world.remove(id);
    world.set(piston, { cy: PISTON_START, vy: 0 });
    addMolecules(world);
    push.valueAsNumber = 0;
    sums = { ...none };
    graph.clear();
    for (const gauge of ["pressure", "ratio"]) show(gauge, "–");
  }
  function measurePressure(dt: number): void {
    if (sums.seconds >= SECONDS_A_READING) {
      const [cy, energy] = [sums.piston / sums.seconds, sums.energy / sums.seconds];
      const pressure = sums.impulse / sums.seconds / (2 * SIDE + 2 * (cy - FLOOR));
      const reading = toReading(Math.round(areaUnder(cy)), pressure);
      show("pressure", `${reading[1].toFixed(2)} mN/m`);
      show("ratio", ((pressure * areaUnder(cy)) / energy).toFixed(2));
      graph.add(reading);
      sums = { ...none };
    }
    sums.seconds += dt;
    sums.piston += dt * world.get(piston).cy;
    sums.energy += dt * world.stats().kineticEnergy;
  }
  function readGauges(): void {
    show("area", `${(areaUnder(world.get(piston).cy) / 100).toFixed(0)} nm²`);
    show("temperature", `${(world.stats().kineticEnergy / COUNT).toFixed(0)} K`);
  }

  const view = mountGame(section.querySelector("canvas")!, world, {
    bounds: { x1: -200, y1: -220, x2: 200, y2: 220 },
    drawCircle: drawMolecule,
    drawFixed: drawMetal,
    beforeStep: measurePressure,
    afterDraw: readGauges,
  });
  push.addEventListener("input", () => {
    const cy = PISTON_START - push.valueAsNumber;
    world.moveTo(piston, { cy }, secondsFor(cy - world.get(piston).cy, PISTON_SPEED));
  });
  addPause(section, view);
  section.querySelector("[data-restart]")!.addEventListener("click", reset);
  reset();
  return world;
}
