/** Sorts linked circles into mechanisms, and finds the links by which each hangs from a pin. */

import type { Circle, Link, Vector, World } from "carom";
import { distanceBetween, TURN } from "./outline.ts";
import { pinOf } from "./pins.ts";
import { sceneryOf } from "./scenery.ts";

/** For each circle. Enough for a bridge that is held twice at each end. */
const MAX_TETHERS = 4;

/** A link's point. One that moves stays within `play` of (`x`, `y`). */
export interface Pin extends Vector {
  play: number;
  speed: number;
}

/** A link, as a spring. */
export interface Strand {
  length: number;
  /** The stretch for each unit of force: 0 for a rod or a rope. */
  compliance: number;
  /** Its stretch now. */
  stretch: number;
  /** Its stretch with all that it bears hanging still. */
  sag: number;
}

/** A way from a pin to a circle. `length` and `compliance` are those of all its strands. */
export interface Tether {
  bob: Bob;
  pin: Pin;
  strand: Strand;
  above: Tether | undefined;
  /** With the sag. */
  length: number;
  compliance: number;
  /** The least mass for each unit of length. */
  density: number;
}

export interface Bob {
  circle: Circle;
  /** The first has the fewest links, and bears the weight. */
  tethers: Tether[];
  neighbours: { bob: Bob; strand: Strand }[];
  /** Of itself and all that hangs from it. */
  weight: number;
}

/** Circles that are linked to each other and to a pin. Each comes after the one it hangs from. */
export interface Mechanism {
  bobs: Bob[];
  strands: Set<Strand>;
}

export const centreOf = ({ cx, cy }: { cx: number; cy: number }): Vector => ({ x: cx, y: cy });

function wanderingPin(world: World, link: Link, now: Vector): Pin {
  const shape = link.b === undefined ? undefined : world.get(link.b);
  const target = pinOf(world, { ...link, ...link.move }) ?? now;
  const pin = { ...now, play: distanceBetween(now, target), speed: 0 };
  if (link.move && pin.play) pin.speed = pin.play / link.move.seconds;
  if (shape?.kind !== "fixedCircle" && shape?.kind !== "fixedPolygon") return pin;
  const centre = centreOf(shape);
  const arm = shape.spin ? distanceBetween(centre, now) : 0;
  const travel = distanceBetween(centre, centreOf({ ...shape, ...shape.move }));
  return {
    ...(shape.spin ? centre : now),
    play: pin.play + arm + travel,
    speed: pin.speed + arm * Math.abs(shape.spin) + Math.hypot(shape.vx, shape.vy),
  };
}

function strandOf(link: Link, distance: number, mass: number): Strand {
  const stiffness = link.stiffness ?? mass * (TURN * link.hertz) ** 2;
  // A winch may pay out more.
  const length = Math.max(link.length, link.move?.length ?? 0);
  const compliance = link.type === "spring" ? 1 / stiffness : 0;
  return { length, compliance, stretch: distance - length, sag: 0 };
}

/** Every tether, each after the one above it. */
function findTethers(world: World, circles: readonly Circle[]): Tether[] {
  const { gravity } = world.settings;
  const bobs = new Map<number | undefined, Bob>();
  for (const circle of circles) {
    const { id, m, ax, ay, gravityScale } = circle;
    const weight = m * Math.hypot(gravityScale * gravity.x + ax, gravityScale * gravity.y + ay);
    bobs.set(id, { circle, tethers: [], neighbours: [], weight });
  }
  const tethers: Tether[] = [];
  const tie = (bob: Bob, pin: Pin, strand: Strand, above?: Tether): void => {
    const isKnown = bob.tethers.some((other) => distanceBetween(other.pin, pin) === 0);
    if (isKnown || bob.tethers.length === MAX_TETHERS) return;
    const tether = { bob, pin, strand, above, length: 0, compliance: 0, density: Infinity };
    bob.tethers.push(tether);
    tethers.push(tether);
  };
  for (const link of sceneryOf(world).links) {
    const [a, b, pin] = [bobs.get(link.a), bobs.get(link.b), pinOf(world, link)];
    if (a && pin) {
      const distance = distanceBetween(centreOf(a.circle), pin);
      tie(a, wanderingPin(world, link, pin), strandOf(link, distance, a.circle.m));
    } else if (a && b) {
      const distance = distanceBetween(centreOf(a.circle), centreOf(b.circle));
      const strand = strandOf(link, distance, 1 / (1 / a.circle.m + 1 / b.circle.m));
      a.neighbours.push({ bob: b, strand });
      b.neighbours.push({ bob: a, strand });
    }
  }
  // The loop also visits what it adds, so this is a breadth-first search.
  for (const above of tethers) {
    for (const { bob, strand } of above.bob.neighbours) tie(bob, above.pin, strand, above);
  }
  return tethers;
}

function measure(tethers: readonly Tether[]): void {
  for (const tether of tethers.toReversed()) {
    const { bob, strand, above } = tether;
    if (tether !== bob.tethers[0]) continue;
    strand.sag = bob.weight * strand.compliance;
    if (above) above.bob.weight += bob.weight;
  }
  for (const tether of tethers) {
    const { bob, strand, above } = tether;
    tether.length = (above?.length ?? 0) + strand.length + strand.sag;
    tether.compliance = (above?.compliance ?? 0) + strand.compliance;
    const density = bob.circle.m / (strand.length + strand.sag);
    tether.density = Math.min(above?.density ?? Infinity, density);
  }
}

export function mechanismsOf(world: World, circles: readonly Circle[]): Mechanism[] {
  if (sceneryOf(world).links.length === 0) return [];
  const tethers = findTethers(world, circles);
  measure(tethers);
  const mechanisms = new Map<Bob, Mechanism>();
  for (const tether of tethers) {
    const mechanism = mechanisms.get(tether.bob) ?? { bobs: [], strands: new Set() };
    mechanism.strands.add(tether.strand);
    if (tether === tether.bob.tethers[0]) mechanism.bobs.push(tether.bob);
    if (mechanisms.has(tether.bob)) continue;
    const linked = new Set([tether.bob]);
    for (const member of linked) {
      mechanisms.set(member, mechanism);
      for (const { bob, strand } of member.neighbours) {
        linked.add(bob);
        mechanism.strands.add(strand);
      }
    }
  }
  return [...new Set(mechanisms.values())];
}
