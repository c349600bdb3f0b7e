/** The room that all of a world's mechanisms need, as they strike each other and are struck. */

import type { Bounds, Circle, Shape, Vector, World } from "carom";
import { along } from "./lens.ts";
import type { FixedShape } from "./options.ts";
import { cornersOf, encloses, Extent, isClosed } from "./outline.ts";
import { sceneryOf } from "./scenery.ts";
import { energyOf, type Gravity, Swing } from "./swing.ts";
import { centreOf, mechanismsOf } from "./tethers.ts";

interface Wall {
  shape: FixedShape;
  extent: Extent;
}

interface Swinger {
  swing: Swing;
  /** The bits that any of its circles has. */
  group: number;
  mask: number;
  /** The smallest closed wall that it is inside. */
  cage: Wall | undefined;
  extent: Extent;
  pool?: Pool;
}

/** Mechanisms within each other's reach. Any one of them may come by the energy of all. */
interface Pool {
  members: Set<Swinger>;
  strikers: Set<Circle>;
  energy: number;
  isDriven: boolean;
}

type Filter = Pick<Shape, "group" | "mask">;

function canMeet(a: Filter, b: Filter): boolean {
  return Boolean(a.group & b.mask && b.group & a.mask);
}

function overlap(a: Bounds, b: Bounds): boolean {
  return a.x1 <= b.x2 && b.x1 <= a.x2 && a.y1 <= b.y2 && b.y1 <= a.y2;
}

function rangeOf(bounds: Bounds, direction: Vector): [low: number, high: number] {
  const places = cornersOf(bounds).map((corner) => along(direction, corner));
  return [Math.min(...places), Math.max(...places)];
}

class Swings {
  readonly swingers: readonly Swinger[];
  readonly #world: World;
  readonly #gravity: Gravity;
  readonly #walls: readonly Wall[];
  readonly #cages: readonly Wall[];
  readonly #free: readonly { circle: Circle; cage: Wall | undefined }[];

  constructor(world: World, circles: readonly Circle[]) {
    const { x, y } = world.settings.gravity;
    const strength = Math.hypot(x, y);
    const up = strength ? { x: -x / strength, y: -y / strength } : { x: 0, y: 1 };
    this.#world = world;
    this.#gravity = { strength, up };
    this.#walls = sceneryOf(world).shapes.map((shape) => ({ shape, extent: new Extent([shape]) }));
    this.#cages = this.#walls
      .filter(({ shape }) => isClosed(shape) && !(shape.sensor || shape.solid || shape.oneWay))
      .sort((a, b) => a.extent.x2 - a.extent.x1 - (b.extent.x2 - b.extent.x1));
    this.swingers = mechanismsOf(world, circles).map((mechanism) => {
      const swing = new Swing(mechanism, this.#gravity);
      return {
        swing,
        group: swing.circles.reduce((bits, { group }) => bits | group, 0),
        mask: swing.circles.reduce((bits, { mask }) => bits | mask, 0),
        cage: this.#cageOf(swing.circles),
        extent: new Extent(swing.circles),
      };
    });
    const tethered = new Set(this.swingers.flatMap(({ swing }) => swing.circles));
    const free = tethered.size ? circles.filter((circle) => !tethered.has(circle)) : [];
    this.#free = free.map((circle) => ({ circle, cage: this.#cageOf([circle]) }));
    for (const swinger of this.swingers) if (!swinger.pool) this.#spreadFrom(swinger);
  }

  #cageOf(circles: readonly Circle[]): Wall | undefined {
    const held = new Extent(circles);
    return this.#cages.find(
      ({ shape, extent }) =>
        overlap(extent, held) &&
        circles.every((circle) => canMeet(circle, shape) && encloses(shape, centreOf(circle))),
    );
  }

  /** Grows a pool until none of its members can reach anything more. */
  #spreadFrom(first: Swinger): void {
    const pool: Pool = {
      members: new Set(),
      strikers: new Set(),
      energy: 0,
      isDriven: this.#gravity.strength === 0,
    };
    const join = (swinger: Swinger): void => {
      swinger.pool = pool;
      pool.members.add(swinger);
      pool.energy += swinger.swing.energy;
    };
    const progress = (): number => pool.members.size + pool.strikers.size + Number(pool.isDriven);
    join(first);
    for (let before = 0; before < progress();) {
      before = progress();
      for (const member of pool.members) {
        member.extent = member.swing.extent(pool.energy, pool.isDriven);
        if (member.cage) member.extent.clip(member.cage.extent);
        const near = this.#walls.filter(
          ({ shape, extent }) => canMeet(member, shape) && overlap(member.extent, extent),
        );
        pool.isDriven ||= this.#isDriven(member, near);
        this.#addStrikers(pool, member, near);
        for (const other of this.swingers) {
          if (other.pool === pool || !overlap(member.extent, other.extent)) continue;
          if (canMeet(member, other)) for (const each of other.pool?.members ?? [other]) join(each);
        }
      }
    }
  }

  /** Whether anything but the world's gravity does work on it. */
  #isDriven({ swing, group }: Swinger, near: readonly Wall[]): boolean {
    const { pairForce } = this.#world.settings;
    return (
      swing.isShaken ||
      swing.circles.some((c) => c.gravityScale !== 1 || c.ax || c.ay || (c.charge && pairForce)) ||
      sceneryOf(this.#world).attractors.some(({ mask }) => mask & group) ||
      near.some(({ shape }) => isLively(shape))
    );
  }

  /** The free circles that are over it, on their way to it, or over a ramp that leads to it. */
  #addStrikers(pool: Pool, member: Swinger, near: readonly Wall[]): void {
    const { up } = this.#gravity;
    const across = { x: up.y, y: -up.x };
    const [floor] = rangeOf(member.extent, up);
    const ramps = near.filter(({ shape }) => !shape.sensor).map(({ extent }) => extent);
    const ranges = [member.extent, ...ramps].map((extent) => rangeOf(extent, across));
    for (const { circle, cage } of this.#free) {
      if (cage !== member.cage || pool.strikers.has(circle) || !canMeet(member, circle)) continue;
      const place = along(across, centreOf(circle));
      const speed = along(across, { x: circle.vx, y: circle.vy });
      const isComing = ranges.some(
        ([low, high]) =>
          (place + circle.r >= low || speed > 0) && (place - circle.r <= high || speed < 0),
      );
      const energy = energyOf(circle, this.#gravity, floor - circle.r);
      if (!isComing || energy <= 0) continue;
      pool.strikers.add(circle);
      pool.energy += energy;
    }
  }
}

function isLively(shape: FixedShape): boolean {
  const { sensor, gravity, vx, vy, spin, kick, surfaceSpeed, restitution = 0 } = shape;
  return Boolean(sensor ? gravity : vx || vy || spin || kick || surfaceSpeed || restitution > 1);
}

/** A rectangle for each mechanism, which holds it wherever it swings. */
export function swingsOf(world: World, circles: readonly Circle[]): Bounds[] {
  return new Swings(world, circles).swingers.map(({ extent }) => extent);
}
