/** A cart with driven wheels, on a bridge whose links can break. */

import type { CircleFields, FixedPolygonFields, SceneLink } from "carom";
import type { Exhibit } from "./exhibit.ts";
import { BLUE, HALF, ORANGE, RED, SLATE, walls } from "./parts.ts";

/** The height of the road, and half the width of the gorge. */
const [ROAD, GORGE] = [-50, 100];
const KNOT = { count: 19, r: 4.5, gap: 10 };
const TOWER = 130;
/** The cart loads a link to about three quarters of this. */
const MAX_TENSION = 13_000;
/** The cart turns back when a wheel is this far out. */
const TURNING_POINT = 168;

function bank(side: number): FixedPolygonFields {
  const x = [GORGE, HALF, HALF, GORGE + 25].map((out) => side * out);
  return { x, y: [ROAD, ROAD, -HALF, -HALF], isClosed: true, solid: true, color: SLATE };
}

/** It stands beside the road, so nothing meets it. */
function tower(side: number): FixedPolygonFields {
  return {
    cx: side * (GORGE + 6),
    cy: ROAD,
    x: [0, 0],
    y: [0, TOWER],
    r: 2,
    mask: 0,
    color: SLATE,
  };
}

/** The knots are the scene's first circles, and the banks and towers its first polygons. */
function span(): { knots: CircleFields[]; links: SceneLink[] } {
  const { count, r, gap } = KNOT;
  const cy = ROAD - r;
  const knots = Array.from({ length: count }, (_, i) => {
    return { cx: gap * (i + 1) - GORGE, cy, r, m: 1, fixedRotation: true, color: SLATE };
  });
  // Rods and ropes have no give, so the least jolt would break them.
  const member = {
    type: "spring",
    dampingRatio: 0.5,
    maxTension: MAX_TENSION,
    color: SLATE,
  } as const;
  const plank = { ...member, stiffness: 8000, collide: false };
  const stay = { ...member, stiffness: 2000, x: 0, y: TOWER };
  const links: SceneLink[] = [
    ...knots.slice(1).map((_, a) => ({ a, b: a + 1, ...plank })),
    { a: 0, fixedPolygon: 0, x: -GORGE, y: cy, ...plank },
    { a: count - 1, fixedPolygon: 1, x: GORGE, y: cy, ...plank },
  ];
  for (let a = 2; a < count / 2; a += 3) {
    links.push({ a, fixedPolygon: 2, ...stay }, { a: count - 1 - a, fixedPolygon: 3, ...stay });
  }
  return { knots, links };
}

/** Two wheels on an axle, and a body on four springs. `first` is the place of its first circle. */
function cart(first: number): { parts: CircleFields[]; links: SceneLink[] } {
  const wheel = { cy: ROAD + 14, r: 14, m: 3, motorSpin: -4, motorTorque: 30_000, color: BLUE };
  const body = { cy: ROAD + 50, r: 8, m: 3, color: ORANGE };
  const [rear, front, tail, nose] = [0, 1, 2, 3].map((i) => first + i);
  const spring = { type: "spring", stiffness: 350, dampingRatio: 0.4, color: ORANGE } as const;
  return {
    parts: [
      { ...wheel, cx: -165 },
      { ...wheel, cx: -120 },
      { ...body, cx: -160 },
      { ...body, cx: -125 },
    ],
    links: [
      { a: rear, b: front, color: BLUE },
      { a: tail, b: nose, color: ORANGE },
      ...[rear, front].flatMap((a) => [tail, nose].map((b) => ({ a, b, ...spring }))),
    ],
  };
}

export const bridge: Exhibit = {
  slug: "bridge",
  title: "Cart on a bridge",
  caption: "Links redden as they near breaking: cut a few with Delete, or drop the red boulder.",
  scene() {
    const deck = span();
    const { parts, links } = cart(deck.knots.length);
    const boulder = { cx: 0, cy: 160, r: 22, m: 120, color: RED };
    const shelf = { x: [-24, 0, 24], y: [142, 135, 142], r: 2, color: SLATE };
    return {
      gravity: { x: 0, y: -500 },
      restitution: 0,
      friction: 0.9,
      circles: [...deck.knots, ...parts, boulder],
      fixedPolygons: [bank(-1), bank(1), tower(-1), tower(1), shelf, walls],
      links: [...deck.links, ...links],
    };
  },
  start(world) {
    const ids = world.circles().flatMap(({ id, motorTorque }) => (motorTorque ? id : []));
    return {
      beforeStep() {
        const wheels = ids.filter((id) => world.has(id)).map((id) => world.get(id, "circle"));
        // A wheel that spins clockwise drives to the right.
        const isAtEnd = wheels.some(
          ({ cx, motorSpin }) => -Math.sign(motorSpin) * cx > TURNING_POINT,
        );
        if (isAtEnd)
          for (const { id, motorSpin } of wheels) world.set(id, { motorSpin: -motorSpin });
      },
    };
  },
};
