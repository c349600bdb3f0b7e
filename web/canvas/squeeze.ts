import type { Bounds, Circle, World } from "carom";

/** Circles that cover more of their box than this cannot get past each other. */
const MAX_COVER = 0.7;
/** An overlap of less than this share of a radius is only a touch. */
const TOUCH = 0.02;
/** Circles that were swept together go on losing energy until they have parted. */
const PARTING_SECONDS = 0.25;
/** As a share of the kinetic energy. */
const NEGLIGIBLE = 1e-3;

function energyOf(world: World): number {
  const { kineticEnergy, potentialEnergy } = world.stats();
  return kineticEnergy + potentialEnergy;
}

function isLossless(world: World, circles: Circle[]): boolean {
  const { restitution, friction, damping, table } = world.settings;
  const keepsEnergy = (circle: Circle): boolean =>
    (circle.restitution ?? restitution) === 1 &&
    (circle.friction ?? friction) === 0 &&
    (circle.damping ?? damping) === 0;
  return !table && circles.every(keepsEnergy);
}

/**
 * Circles with no room cannot move, so a view that is too small would stop a gas for good. This
 * keeps the motion of a world that loses none by itself, and gives it back when there is room.
 */
export class Squeeze {
  readonly #world: World;
  #before: { circles: Circle[]; energy: number } | null = null;
  /** The world's time when walls last pressed on the circles. */
  #pressedAt = -Infinity;

  constructor(world: World) {
    this.#world = world;
  }

  /** Comes before the walls are put up, or with `isSweep` moved. */
  begin(isSweep: boolean): void {
    const world = this.#world;
    if (isSweep) this.#pressedAt = world.time;
    if (this.#before) return;
    const circles = world.circles();
    if (isLossless(world, circles)) this.#before = { circles, energy: energyOf(world) };
  }

  /** Comes once the walls stand round `box`. */
  relieve(box: Bounds): void {
    const [world, before] = [this.#world, this.#before];
    if (!before) return;
    const { count, id } = world.arrays();
    const isSameCrowd =
      count === before.circles.length && before.circles.every((x, i) => x.id === id[i]);
    if (!isSameCrowd) this.#before = null;
    else if (this.#isJammed(box)) this.#pressedAt = world.time;
    else if (Math.abs(world.time - this.#pressedAt) > PARTING_SECONDS) this.#before = null;
    else this.#giveBack(before.circles, before.energy - energyOf(world));
  }

  #giveBack(circles: Circle[], lost: number): void {
    const world = this.#world;
    const { kineticEnergy } = world.stats();
    if (lost <= NEGLIGIBLE * kineticEnergy || !isLossless(world, world.circles())) return;
    // What is left of a motion that was mostly lost is no fair sample of it.
    if (lost > kineticEnergy) {
      return world.setArrays({ vx: circles.map(({ vx }) => vx), vy: circles.map(({ vy }) => vy) });
    }
    const gain = Math.sqrt(1 + lost / kineticEnergy);
    const { vx, vy } = world.arrays();
    world.setArrays({ vx: vx.map((x) => gain * x), vy: vy.map((y) => gain * y) });
  }

  #isJammed({ x1, y1, x2, y2 }: Bounds): boolean {
    const { id, cx, cy, r } = this.#world.arrays();
    const cover = r.reduce((sum, radius) => sum + Math.PI * radius ** 2, 0);
    if (cover > MAX_COVER * (x2 - x1) * (y2 - y1)) return true;
    return id.some((circle, i) => {
      const core = (1 - TOUCH) * r[i];
      const room = Math.min(cx[i] - x1, x2 - cx[i], cy[i] - y1, y2 - cy[i]);
      const near = this.#world.queryCircle(cx[i], cy[i], core, { kind: "circle" });
      return room < core || near.some((other) => other !== circle && this.#meet(circle, other));
    });
  }

  #meet(a: number, b: number): boolean {
    const [first, second] = [this.#world.get(a), this.#world.get(b)];
    return Boolean(first.group & second.mask && second.group & first.mask);
  }
}
