/** The pinball table's shapes. The field is centred on x = 0, with the plunger's lane to its right. */

import type { FixedPolygonFields, Settings, World } from "carom";

export const R = 9;
/** The field's half width, the lane's outer wall, and the height at which the dome begins. */
export const [FIELD, OUTER, SHOULDER] = [185, 212, 520];
export const DOME = { cx: (OUTER - FIELD) / 2, cy: SHOULDER, r: (OUTER + FIELD) / 2 };
export const PLUNGER = { cx: (FIELD + OUTER) / 2 + 1, cy: 100, travel: 55 };
/** A flipper's angles are those of the left one. */
export const FLIPPER = { cx: 73, cy: 80, length: 58, r: 6, down: -0.52, up: 0.45 };
export const BOUNDS = { x1: -FIELD - 8, y1: 0, x2: OUTER + 8, y2: SHOULDER + DOME.r + 8 };
export const COLORS = {
  cyan: "#35e0ff",
  pink: "#ff4fa3",
  gold: "#ffc53d",
  green: "#4df5a0",
  violet: "#b47cff",
};

export const settings: Partial<Settings> = {
  gravity: { x: 0, y: -850 },
  restitution: 0.4,
  friction: 0.03,
};

/** The ids of the parts that the rules speak of. Pairs are left, then right. */
export interface Table {
  flippers: number[];
  slings: number[];
  bumpers: number[];
  targets: number[];
  rollovers: number[];
  plunger: number;
  orbit: number;
  drain: number;
}

type Point = [x: number, y: number];

export function buildTable(world: World): Table {
  const color = COLORS.cyan;
  const rail = (points: Point[], fields?: Partial<FixedPolygonFields>): number => {
    const [x, y] = [points.map(([x]) => x), points.map(([, y]) => y)];
    return world.addFixedPolygon({ x, y, r: 2, color, ...fields });
  };
  /** Builds what is given for the right side on both. */
  const pair = (points: Point[], fields?: Partial<FixedPolygonFields>): number[] =>
    [-1, 1].map((side) =>
      rail(
        points.map(([x, y]) => [side * x, y]),
        fields,
      ),
    );
  const sensor = (cx: number, cy: number): number =>
    world.addFixedCircle({ cx, cy, r: 5, sensor: true });

  world.addFixedCircle({ ...DOME, startAngle: 0, endAngle: Math.PI, color });
  rail(
    [
      [-FIELD, SHOULDER],
      [-FIELD, -60],
      [OUTER, -60],
      [OUTER, SHOULDER],
    ],
    { r: 0 },
  );
  rail([
    [FIELD, -60],
    [FIELD, 480],
  ]);
  // The gate lets a ball up out of the plunger's lane, and turns one that comes down to the field.
  rail(
    [
      [FIELD, 480],
      [OUTER, 512],
    ],
    { oneWay: true, color: COLORS.gold },
  );

  // The orbit runs between the dome and two arcs. Between those, a slow ball drops into the lanes.
  const inner = { ...DOME, r: DOME.r - 36, color };
  const lip = Math.acos(54 / inner.r);
  world.addFixedCircle({ ...inner, startAngle: 0.25, endAngle: lip });
  world.addFixedCircle({ ...inner, startAngle: Math.PI - lip, endAngle: Math.PI + 0.25 });
  const laneTop = SHOULDER + inner.r * Math.sin(lip);
  for (const x of [-54, -18, 18, 54]) {
    rail(
      [
        [DOME.cx + x, laneTop],
        [DOME.cx + x, laneTop - 32],
      ],
      { r: 3 },
    );
  }

  // Cheeks turn a ball from the orbit towards the flippers, and shelter the outlanes.
  pair(
    [
      [FIELD, 440],
      [178, 375],
      [146, 296],
      [FIELD, 232],
    ],
    { isClosed: true, restitution: 0.2 },
  );
  // An inlane's floor runs on into its flipper, at the same slope.
  const inlane = FLIPPER.cy + (155 - FLIPPER.cx) * Math.tan(-FLIPPER.down);
  const guide: Point[] = [
    [155, 222],
    [155, inlane],
    [FLIPPER.cx, FLIPPER.cy],
  ];
  pair(guide, { r: FLIPPER.r, restitution: 0.1, color: "#5a3bd6" });
  pair(
    [
      [116, 212],
      [116, 146],
      [84, 127],
    ],
    { isClosed: true, r: 4 },
  );
  rail(
    [
      [40, 452],
      [112, 410],
      [100, 446],
    ],
    { isClosed: true, r: 3 },
  );

  const { cx, cy, length, r, down } = FLIPPER;
  const rubber = { r, restitution: 0.15, friction: 0.15, color: COLORS.gold };
  return {
    flippers: [-1, 1].map((side) =>
      rail(
        [
          [0, 0],
          [-side * length, 0],
        ],
        { ...rubber, cx: side * cx, cy, angle: -side * down },
      ),
    ),
    // Each is centred on its middle, which is where it lights up.
    slings: [-1, 1].map((side) =>
      rail(
        [
          [12 * side, 31.5],
          [-12 * side, -31.5],
        ],
        { cx: 97 * side, cy: 168.5, r: 4, kick: 330, color: COLORS.pink },
      ),
    ),
    bumpers: [
      { cx: -42, cy: 578, color: COLORS.pink },
      { cx: 66, cy: 578, color: COLORS.cyan },
      { cx: -12, cy: 500, color: COLORS.gold },
    ].map((bumper) => world.addFixedCircle({ ...bumper, r: 23, kick: 380 })),
    targets: [0, 1, 2].map((i) => {
      const place = { cx: 47 + 24 * i, cy: 437 - 14 * i, angle: -Math.atan2(14, 24) };
      return rail(
        [
          [-8, 0],
          [8, 0],
        ],
        { ...place, r: 4, color: COLORS.green },
      );
    }),
    rollovers: [-36, 0, 36].map((x) => sensor(DOME.cx + x, laneTop - 20)),
    plunger: rail(
      [
        [-9, 0],
        [9, 0],
      ],
      { cx: PLUNGER.cx, cy: PLUNGER.cy, r: 3, restitution: 0 },
    ),
    orbit: sensor(18 - FIELD, SHOULDER),
    drain: rail(
      [
        [-FIELD, -2 * R],
        [FIELD, -2 * R],
      ],
      { sensor: true },
    ),
  };
}
