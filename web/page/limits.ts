/**
 * What the page takes on. The engine takes far more, but the page steps and draws on the thread
 * that also answers the visitor, so it refuses a scene of which one frame could take seconds.
 */

import type {
  Bounds,
  Circle,
  CircleFields,
  FixedCircle,
  FixedPolygon,
  FixedPolygonFields,
  Link,
  PairForce,
  Scene,
  Vector,
  World,
} from "carom";
import { formatCount } from "./dom.ts";
import { farEndOf } from "./edit/link-ends.ts";
import { centreOf, distance, ORIGIN, spanOf, verticesOf } from "./geometry.ts";

export const MAX_FILE_BYTES = 48 * 2 ** 20;
/** The world's `maxCollisionsPerStep` is lowered to this, so that a step gives up in time. */
export const MAX_COLLISIONS_PER_STEP = 500_000;
/** A scene is written to storage at each edit, and browsers give a page about 5 MB there. */
export const MAX_KEPT_CIRCLES = 20_000;

const MAX_CIRCLES = 120_000;
/** Circles that pass through each other may all come to one place, where each tries every other. */
const MAX_LAYERED_CIRCLES = 3000;
const MAX_FIXED_PIECES = 30_000;
const MAX_LINKS = 30_000;
/** Every attractor and every zone is tried on every circle, several times in a frame. */
const MAX_FORCE_PAIRS = 500_000;
/** Every pair of charges is summed eight times in a frame. */
const MAX_CHARGES = 2000;
/** Each different label and picture is drawn or decoded by itself. */
const MAX_LABEL_CHARACTERS = 50_000;
const MAX_PICTURES = 500;
/** Each overlap is a contact to solve or a pair to ease apart, in every frame. */
const MAX_OVERLAPS = 1_000_000;
/** Drawing takes time in proportion to the outlines' length, here in widths of the canvas. */
const MAX_OUTLINES = 2000;
/** A solver follows each circle from cell to cell, and a cell is about as wide as a circle. */
const MAX_RADII_A_FRAME = 10_000_000;
/** An edge that turns is followed in small turns, each tried on the circles that it may reach. */
const MAX_SWEPT_RADII_A_FRAME = 30_000;
/** The tutorial's solver tries every circle against everything, in every frame. */
const MAX_TUTORIAL_PAIRS = 20_000_000;

function checkAtMost(count: number, limit: number, what: string): void {
  if (count <= limit) return;
  throw new RangeError(
    `it has ${formatCount(count)} ${what}; the page takes ${formatCount(limit)}`,
  );
}

function sum<Item>(items: readonly Item[], measure: (item: Item) => number): number {
  return items.reduce((total, item) => total + measure(item), 0);
}

function countVertices(polygons: readonly FixedPolygonFields[]): number {
  return sum(polygons, ({ x }) => x.length);
}

function countFixedPieces(world: World): number {
  return world.fixedCircles().length + countVertices(world.fixedPolygons());
}

export function checkCharges(circles: readonly CircleFields[]): void {
  checkAtMost(circles.filter(({ charge }) => charge).length, MAX_CHARGES, "charged circles");
}

/** Before the engine spends memory on it. `parseScene` has given the lists their usual names. */
export function checkSize(scene: Scene): void {
  const {
    circles = [],
    fixedCircles = [],
    fixedPolygons = [],
    links = [],
    attractors = [],
  } = scene;
  const pieces = fixedCircles.length + countVertices(fixedPolygons);
  checkAtMost(circles.length, MAX_CIRCLES, "circles");
  const sharedBits = circles.reduce((bits, { group = 1, mask = ~0 }) => bits & group & mask, ~0);
  if (!sharedBits) checkAtMost(circles.length, MAX_LAYERED_CIRCLES, "circles in separate layers");
  checkAtMost(pieces, MAX_FIXED_PIECES, "fixed circles and vertices");
  checkAtMost(links.length, MAX_LINKS, "links");
  if (scene.pairForce) checkCharges(circles);

  const zones = [...fixedCircles, ...fixedPolygons].filter(
    ({ gravity, damping, table }) => (gravity ?? damping ?? table) !== undefined,
  );
  const forces = attractors.length + sum(zones, (zone) => ("x" in zone ? zone.x.length : 1));
  const what = "pairs of a circle and an attractor or an edge of a zone";
  checkAtMost(forces * circles.length, MAX_FORCE_PAIRS, what);

  const characters = sum(circles, ({ label = "" }) => label.length);
  checkAtMost(characters, MAX_LABEL_CHARACTERS, "characters of labels");
  const pictures = new Set(circles.flatMap(({ image }) => image ?? []));
  checkAtMost(pictures.size, MAX_PICTURES, "different pictures");
}

export function checkSuitsTutorial(world: World): void {
  const { circles } = world.stats();
  const pairs = circles * (circles / 2 + 2 * countFixedPieces(world));
  checkAtMost(pairs, MAX_TUTORIAL_PAIRS, "pairs for the tutorial solver to try in each frame");
}

function checkOverlaps(world: World): void {
  let overlaps = 0;
  for (const { cx, cy, r } of world.circles()) {
    overlaps += world.queryCircle(cx, cy, r).length - 1;
    if (overlaps <= MAX_OVERLAPS) continue;
    throw new RangeError(`its shapes overlap in more than ${formatCount(MAX_OVERLAPS)} places`);
  }
}

/** What is out of view is not drawn, so no piece counts for more than the view can hold of it. */
function checkOutlines(world: World, width: number): void {
  const ring = ({ r = 0 }): number => 2 * Math.PI * Math.min(r / width, 1);
  const line = (a: Vector, b: Vector): number => Math.min(distance(a, b) / width, 2);
  const centre = (id: number): Vector => centreOf(world.poseOf(id));
  const length =
    sum([...world.fixedCircles(), ...world.attractors()], ring) +
    sum(world.fixedPolygons().map(verticesOf), (ends) =>
      sum([...ends.keys()].slice(1), (i) => line(ends[i - 1], ends[i])),
    ) +
    sum(world.links(), (link) => line(centre(link.a), farEndOf(world, link)));
  checkAtMost(length, MAX_OUTLINES, "canvas widths of outline to draw");
}

/** The farthest that a fixed shape reaches from its centre. */
function reachOf(shape: FixedCircle | FixedPolygon): number {
  if (shape.kind === "fixedCircle") return shape.r;
  return shape.x.reduce((most, x, i) => Math.max(most, Math.hypot(x, shape.y[i])), shape.r);
}

/** How fast a link's move may haul its circle. */
function haulOf({ x = 0, y = 0, length, move }: Link): number {
  if (!move) return 0;
  const to = { x, y, length, ...move };
  return (distance({ x, y }, to) + Math.abs(to.length - length)) / Math.max(move.seconds, 1 / 60);
}

/** The most that these charges can accelerate a circle by, from where they are. */
function pairPullOn(circle: Circle, charged: readonly Circle[], force: PairForce): number {
  const field = sum(charged, (other) => {
    const away = Math.max(circle.r, Math.hypot(other.cx - circle.cx, other.cy - circle.cy));
    return other === circle ? 0 : Math.abs(other.charge) * away ** force.power;
  });
  return (Math.abs(force.strength * circle.charge) * field) / circle.m;
}

/** Counts whatever can speed a circle up within a frame: forces, springs, and walls that hit it. */
function checkTravel(world: World): void {
  const [circles, attractors] = [world.circles(), world.attractors()];
  const fixed = [...world.fixedCircles(), ...world.fixedPolygons()];
  const size = ({ x, y }: Vector): number => Math.hypot(x, y);
  let [gravity, wallSpeed, swept] = [size(world.settings.gravity), 0, 0];
  for (const shape of fixed) {
    const rim = Math.abs(shape.spin) * reachOf(shape);
    const { vx, vy, kick, surfaceSpeed } = shape;
    gravity = Math.max(gravity, size(shape.gravity ?? ORIGIN));
    wallSpeed = Math.max(wallSpeed, Math.hypot(vx, vy) + rim + kick + Math.abs(surfaceSpeed));
    swept += rim * (shape.kind === "fixedPolygon" ? shape.x.length : 1);
  }
  for (const link of world.links()) wallSpeed = Math.max(wallSpeed, haulOf(link));
  const { table, pairForce } = world.settings;
  const charged = circles.filter(({ charge }) => charge);
  const radii = sum(circles, (circle) => {
    const { r, vx, vy, ax, ay, gravityScale, spinX, spinY, puck, inertia = 0.4 } = circle;
    const pull = sum(attractors, (attractor) => {
      const away = Math.max(r, distance(centreOf(circle), centreOf(attractor)));
      return Math.abs(attractor.strength) * away ** attractor.power;
    });
    const pairPull = pairForce && circle.charge ? pairPullOn(circle, charged, pairForce) : 0;
    const acceleration = gravity * Math.abs(gravityScale) + Math.hypot(ax, ay) + pull + pairPull;
    // The cloth turns a share of a ball's roll into speed: 2/7 for a solid sphere.
    const roll = table && !puck ? (inertia / (1 + inertia)) * r * Math.hypot(spinX, spinY) : 0;
    return (Math.hypot(vx, vy) + roll + wallSpeed + acceleration / 60) / r;
  });
  checkAtMost(radii / 60, MAX_RADII_A_FRAME, "radii for its circles to travel in a frame");
  const smallest = circles.reduce((least, { r }) => Math.min(least, r), Infinity);
  const what = "radii for its turning edges to sweep in a frame";
  checkAtMost(swept / smallest / 60, MAX_SWEPT_RADII_A_FRAME, what);
}

/** Before its first frame. `views` are those that it may be seen through. */
export function checkWorkload(world: World, views: Bounds[]): void {
  if (world.settings.solver === "tutorial") checkSuitsTutorial(world);
  checkOutlines(world, Math.min(...views.map(spanOf)));
  checkTravel(world);
  checkOverlaps(world);
}
