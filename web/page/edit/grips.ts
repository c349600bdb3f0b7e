/** Where the selected item can be taken hold of, and what pulling there changes. */

import type { Circle, FixedCircle, FixedPolygon, Item, Vector, World } from "carom";
import { around, bearing, centreOf, distance, minus, ORIGIN, plus } from "../geometry.ts";
import { sweepOf, tidy, turned, verticesOf } from "../geometry.ts";
import type { Snap } from "./grid.ts";
import { placeOf } from "./items.ts";
import { pointOn } from "./link-ends.ts";

/** A velocity's arrow reaches as far as the circle would go in this time. */
const ARROW_SECONDS = 0.5;
/** In CSS pixels: a handle stays this far clear of what must still be pressed. */
const CLEARANCE = 22;
const MAX_CORNERS = 40;

export interface Grip {
  name: string;
  at: Vector;
  /** Where its handle waits, if at `at` it would be in the way. */
  parked?: Vector;
  /** The fields that bring it to this place. */
  pull: (to: Vector, snap: Snap) => object;
}

export function arrowTip(circle: Circle): Vector {
  return plus(centreOf(circle), { x: circle.vx, y: circle.vy }, ARROW_SECONDS);
}

function radiusGrip(centre: Vector, r: number, angle: number): Grip {
  const pull: Grip["pull"] = (to, snap) => ({ r: snap.length(distance(centre, to)) });
  return { name: "Radius", at: around(centre, r, angle), pull };
}

function circleGrips(circle: Circle, pixel: number): Grip[] {
  const [centre, tip] = [centreOf(circle), arrowTip(circle)];
  const heading = circle.vx || circle.vy ? bearing(centre, tip) : Math.PI / 4;
  const clear = circle.r + CLEARANCE * pixel;
  const velocity: Grip = {
    name: "Velocity",
    at: tip,
    parked: distance(centre, tip) < clear ? around(centre, clear, heading) : undefined,
    pull(to, snap) {
      const { x, y } = plus(ORIGIN, snap.point(minus(to, centre)), 1 / ARROW_SECONDS);
      return { vx: x, vy: y };
    },
  };
  if (circle.r < CLEARANCE * pixel) return [velocity];
  return [velocity, radiusGrip(centre, circle.r, heading + Math.PI)];
}

function ringGrips(ring: FixedCircle): Grip[] {
  const [centre, [start, end]] = [centreOf(ring), sweepOf(ring)];
  const radius = radiusGrip(centre, ring.r, (start + end) / 2);
  if (ring.startAngle === undefined) return [radius];
  const tip = (name: string, field: string, angle: number): Grip => ({
    name,
    at: around(centre, ring.r, angle),
    pull: (to, snap) => ({ [field]: snap.angle(bearing(centre, to) - ring.angle) }),
  });
  return [
    radius,
    tip("Start of the arc", "startAngle", start),
    tip("End of the arc", "endAngle", end),
  ];
}

function polygonGrips(polygon: FixedPolygon, pixel: number): Grip[] {
  const [centre, up] = [centreOf(polygon), Math.PI / 2];
  const turn: Grip = {
    name: "Angle",
    at: around(centre, 2 * CLEARANCE * pixel, polygon.angle + up),
    pull: (to, snap) => ({ angle: snap.angle(bearing(centre, to) - up) }),
  };
  if (polygon.x.length > MAX_CORNERS) return [turn];
  const corners = verticesOf(polygon).map((at, i): Grip => ({
    name: `Corner ${i + 1}`,
    at,
    pull(to, snap) {
      const { x, y } = turned(minus(snap.point(to), centre), -polygon.angle);
      return { x: polygon.x.with(i, tidy(x)), y: polygon.y.with(i, tidy(y)) };
    },
  }));
  return [...corners, turn];
}

/** `pixel` is the length of a CSS pixel in the world. */
export function gripsOf(world: World, item: Item, pixel: number): Grip[] {
  if (item.kind === "circle") return circleGrips(item, pixel);
  if (item.kind === "fixedCircle") return item.r < (CLEARANCE * pixel) / 2 ? [] : ringGrips(item);
  if (item.kind === "fixedPolygon") return polygonGrips(item, pixel);
  if (item.kind === "attractor") return item.r ? [radiusGrip(centreOf(item), item.r, 0)] : [];
  const at = placeOf(world, item);
  const pull: Grip["pull"] = (to, snap) => pointOn(world, item.b, snap.point(to));
  return at ? [{ name: "Fixed end", at, pull }] : [];
}
