/** A scene on a table, seen from above. */

import type { Circle, CircleFields, FixedPolygonFields, World } from "carom";
import type { Frame } from "carom/canvas";
import type { Exhibit } from "./exhibit.ts";
import { BLUE, GREEN, ORANGE, RED, SLATE, VIOLET } from "./parts.ts";

const R = 14;
const TABLE = { g: 400, sliding: 0.2, rolling: 0.04 };
const ROUGH = { sliding: 0.8, rolling: 0.5 };
const ICE = { sliding: 0.01, rolling: 0.002, spinning: 0.5 };
const CUSHION = { restitution: 0.8, color: GREEN };
/** Each cue ball's speed, where it starts, and how far it goes before it hits. */
const [SPEED, START, GAP] = [200, -128, 80];
/** The `data` of the balls that are set up again. Unlike an id, it outlasts saving. */
const IN_A_LANE = "lane";
const SECONDS_BETWEEN_SHOTS = 1.5;

/** A sliding sphere's rim gains 5/2 of the speed that its centre loses. */
const RIM_GAIN = 2.5 * (SPEED - Math.sqrt(SPEED ** 2 - 2 * TABLE.sliding * TABLE.g * GAP));

/** `rim` is the speed of the cue ball's forward spin, at its surface. */
const LANES = [
  { name: "Stun", effect: "no spin as it hits, so it stops", cy: 142, rim: -RIM_GAIN },
  { name: "Follow", effect: "topspin carries it on", cy: 76, rim: SPEED },
  { name: "Draw", effect: "backspin brings it back", cy: 10, rim: -1.25 * SPEED },
];

function box(x1: number, y1: number, x2: number, y2: number): FixedPolygonFields {
  const [w, h] = [(x2 - x1) / 2, (y2 - y1) / 2];
  return { cx: x1 + w, cy: y1 + h, x: [-w, w, w, -w], y: [-h, -h, h, h], isClosed: true };
}

function laneBalls(): CircleFields[] {
  return LANES.flatMap(({ cy, rim }) => [
    { cx: START, cy, r: R, vx: SPEED, spinY: rim / R, color: ORANGE, data: IN_A_LANE },
    { cx: START + GAP + 2 * R, cy, r: R, color: BLUE, data: IN_A_LANE },
  ]);
}

function rack(cx: number, cy: number): CircleFields[] {
  return [BLUE, RED, VIOLET].flatMap((color, row) =>
    Array.from({ length: row + 1 }, (_, i) => ({
      cx: cx + 25 * row,
      cy: cy + 29 * (i - row / 2),
      r: R,
      color,
    })),
  );
}

/** Plays the shots again once they have come to rest. */
function repeater(world: World): (dt: number) => void {
  let shots: Circle[] | undefined;
  let [places, rested] = ["", 0];
  return (dt) => {
    // Not before the first step, so that edits to the paused scene are repeated too.
    shots ??= world.circles().filter(({ data }) => data === IN_A_LANE);
    const left = shots.filter(({ id }) => world.has(id));
    // By place, since a ball that is being dragged has no velocity.
    const now = JSON.stringify(left.map(({ id }) => world.poseOf(id)));
    [places, rested] = [now, now === places ? rested + dt : 0];
    if (rested < SECONDS_BETWEEN_SHOTS) return;
    for (const { id, cx, cy, vx, vy, spin, spinX, spinY } of left) {
      world.set(id, { cx, cy, vx, vy, spin, spinX, spinY });
    }
    rested = 0;
  };
}

function writeLabels(context: CanvasRenderingContext2D, { write, ink, pixel }: Frame): void {
  // The words are sized in the world, so that they keep to their lanes at any zoom.
  const font = (weight: number): string => `${weight} ${13 / pixel}px system-ui, sans-serif`;
  context.fillStyle = ink;
  for (const { name, effect, cy } of LANES) {
    context.font = font(700);
    write(name, -182, cy + 24);
    context.font = font(400);
    write(effect, -124, cy + 24);
  }
  write("Throw a ball, or the puck", -182, -56);
  context.textAlign = "center";
  write("Rough", 142, 174);
  write("Ice", -20, -166);
}

export const table: Exhibit = {
  slug: "table",
  title: "Stun, follow, draw",
  caption: "One shot with three spins on a table seen from above, and a rack for you to break.",
  scene: () => ({
    table: TABLE,
    circles: [
      ...laneBalls(),
      { cx: -140, cy: -100, r: R, color: ORANGE },
      { cx: -140, cy: -152, r: 18, puck: true, color: SLATE },
      ...rack(80, -114),
    ],
    fixedCircles: [{ cx: -20, cy: -128, r: 54, sensor: true, table: ICE, color: BLUE }],
    fixedPolygons: [
      { ...box(-192, -24, 192, 192), ...CUSHION },
      { ...box(-192, -192, 192, -36), ...CUSHION },
      // It catches the struck balls, which would otherwise come back and spoil the picture.
      { ...box(96, -20, 188, 188), sensor: true, table: ROUGH, color: GREEN },
    ],
  }),
  start: (world) => ({ beforeStep: repeater(world), afterDraw: writeLabels }),
};
