/** A Galton board. Beads pass through each other among the pegs, and pile up in the bins. */

import { createWorld, type World } from "carom";
import { clamp } from "../common/maths.ts";
import { show } from "../common/page.ts";
import { mountGame } from "../common/view.ts";
import { addPause } from "./pause.ts";

const [BINS, PITCH, ROWS] = [15, 26, 11];
/** The gaps are narrow, so that a bead loses its sideways speed at each row. */
const PEG_RADIUS = 8.5;
/** A bin holds about 150 beads, and the middle one gets about 110. */
const [FLOOR, RIM, TOP] = [-260, -50, 225];
const [BEADS, BEADS_A_SECOND, R] = [500, 30, 3];
/** How much a bead adds to the height of a loose pile, which is about a fifth gaps. */
const HEIGHT_OF_A_BEAD = (Math.PI * R * R) / 0.8 / PITCH;
/** Layers. The board keeps the default group, 1. */
const [BOARD, BEAD] = [1, 2];

const binCentre = (bin: number): number => (bin - (BINS - 1) / 2) * PITCH;

function buildBoard(world: World): void {
  const color = "#8199b8";
  const side = (BINS * PITCH) / 2;
  const x = [-side, -side, side, side];
  world.addFixedPolygon({ x, y: [TOP, FLOOR, FLOOR, TOP], color: "transparent" });
  for (let bin = 0; bin <= BINS; bin++) {
    const x = binCentre(bin - 0.5);
    world.addSegment({ x1: x, y1: FLOOR, x2: x, y2: RIM, color });
  }
  for (let row = 0; row < ROWS; row++) {
    for (let bin = row % 2 ? 0.5 : 1; bin < BINS - 1; bin++) {
      world.addFixedCircle({ cx: binCentre(bin), cy: 185 - 21 * row, r: PEG_RADIUS, color });
    }
  }
  const y = [RIM, FLOOR, FLOOR, RIM];
  world.addFixedPolygon({ x, y, isClosed: true, sensor: true, color: "transparent" });
}

/** By their centres, and with room above the rim, so that the top of a heap counts too. */
function countBins(world: World): number[] {
  const counts = new Array<number>(BINS).fill(0);
  const { count, cx, cy } = world.arrays();
  for (let i = 0; i < count; i++) {
    if (cy[i] < RIM + 4 * R) counts[clamp(Math.floor(cx[i] / PITCH + BINS / 2), 0, BINS - 1)]++;
  }
  return counts;
}

function drawHistogram(context: CanvasRenderingContext2D, counts: number[]): void {
  const sum = (of: (x: number) => number): number =>
    counts.reduce((total, count, bin) => total + count * of(binCentre(bin) / PITCH), 0);
  const landed = sum(() => 1);
  const mean = sum((x) => x) / landed || 0;
  const deviation = Math.sqrt(sum((x) => (x - mean) ** 2) / landed) || 0;
  show("landed", landed);
  show("mean", `${mean.toFixed(2)} bins`);
  show("deviation", `${deviation.toFixed(2)} bins`);

  context.fillStyle = "rgb(0 150 255 / 0.18)";
  counts.forEach((count, bin) => {
    context.fillRect(binCentre(bin - 0.5), FLOOR, PITCH, count * HEIGHT_OF_A_BEAD);
  });
  for (let x = -BINS / 2; deviation > 0 && x <= BINS / 2; x += 0.1) {
    const density = Math.exp(-(((x - mean) / deviation) ** 2) / 2) / Math.sqrt(2 * Math.PI);
    context.lineTo(x * PITCH, FLOOR + (landed * HEIGHT_OF_A_BEAD * density) / deviation);
  }
  Object.assign(context, { strokeStyle: "#ff9600", lineWidth: 2.5 });
  context.stroke();
}

export async function startGalton(section: HTMLElement): Promise<World> {
  const world = await createWorld({ gravity: { x: 0, y: -900 }, restitution: 0.4 });
  let pouredSince = 0;
  buildBoard(world);
  world.on("enter", ({ circle }) => world.set(circle, { mask: BOARD | BEAD }));
  const view = mountGame(section.querySelector("canvas")!, world, {
    bounds: { x1: -200, y1: FLOOR - 5, x2: 200, y2: 220 },
    beforeStep() {
      const due = Math.min(BEADS, (world.time - pouredSince) * BEADS_A_SECOND);
      for (let count = world.stats().circles; count < due; count++) {
        const cx = 8 * (Math.random() - 0.5);
        world.addCircle({ cx, cy: TOP - 10, r: R, group: BEAD, mask: BOARD, color: "#0096ff" });
      }
    },
    afterDraw: (context) => drawHistogram(context, countBins(world)),
  });
  addPause(section, view);
  section.querySelector("[data-restart]")!.addEventListener("click", () => {
    for (const { id } of world.circles()) world.remove(id);
    pouredSince = world.time;
  });
  return world;
}
