/** The walls that a view keeps on its own edges. */

import type { Bounds, Circle, FixedPolygon, Vector, World } from "carom";
import { viewWallData } from "../api/fields.ts";
import { Extent, spanOf } from "./outline.ts";
import { isDisposed, sceneryOf } from "./scenery.ts";
import { Squeeze } from "./squeeze.ts";
import { Upset } from "./upset.ts";

/** With no ceiling, the sides go on up for this many times the view's size. */
const HEADROOM = 8;
/** How many places are tried for a circle that is outside. */
const MAX_TRIES = 48;
/** The share of a way, or of a radius, that counts as all of it. */
const NEARLY = 0.99;
/** Multiples of these, less their whole parts, spread evenly over a square (Roberts's R2). */
const SPREAD = { x: 0.7548776662466927, y: 0.5698402909980532 };

/** In every group, so that it meets whatever meets anything. */
const WALL = { group: 0xffffffff, color: "transparent", data: viewWallData };

interface Side {
  x: number[];
  y: number[];
}

/** Two views of one world cannot both have their edges walled: the first does. */
const keepers = new WeakMap<World, Walls>();

/** Left, right, floor and ceiling. */
function sidesOf({ x1, y1, x2, y2 }: Bounds, isOpen: boolean): Side[] {
  const sides = [x1, x2].map((x) => ({ x: [x, x], y: [y1, y2] }));
  for (const y of isOpen ? [y1] : [y1, y2]) sides.push({ x: [x1, x2], y: [y, y] });
  return sides;
}

function standsOn(wall: FixedPolygon, { x, y }: Side): boolean {
  if (wall.cx !== 0 || wall.cy !== 0) return false;
  return [0, 1].every((end) => wall.x[end] === x[end] && wall.y[end] === y[end]);
}

/** The point `share` of the way across the room that `low` to `high` has within `reach` of `near`. */
function within(low: number, high: number, near: number, reach: number, share: number): number {
  if (low >= high) return (low + high) / 2;
  const start = Math.min(high, Math.max(low, near));
  const [from, to] = [Math.max(low, start - reach), Math.min(high, start + reach)];
  return from + share * (to - from);
}

export class Walls {
  readonly #world: World;
  readonly #squeeze: Squeeze;
  readonly #upset: Upset;
  #tries = 0;

  constructor(world: World) {
    this.#world = world;
    this.#squeeze = new Squeeze(world);
    this.#upset = new Upset(world);
  }

  /**
   * Brings the walls to the edges of `visible`, and every circle within them. They are found by
   * their mark and not remembered, as `clear` and `restore` may have changed them.
   */
  keep(isOpen: boolean, visible: Bounds): void {
    const { x1, y1, x2, y2 } = visible;
    const size = spanOf(visible);
    if (!(x2 > x1 && y2 > y1 && size < Infinity)) return;
    if ((keepers.get(this.#world) ?? this) !== this) return;
    keepers.set(this.#world, this);
    const box = { x1, y1, x2, y2: isOpen ? y2 + HEADROOM * size : y2 };
    this.#upset.across(box, () => {
      const jammed = this.#moveTo(box, isOpen);
      this.#gather({ ...box, y2: isOpen ? Infinity : y2 }, jammed, size);
      this.#squeeze.relieve(box);
    });
  }

  remove(): void {
    if (keepers.get(this.#world) !== this) return;
    keepers.delete(this.#world);
    if (!isDisposed(this.#world)) this.#stand([]);
  }

  /** Puts each of these circles in a free place within `box`. */
  rehouse(ids: readonly number[], box: Bounds, size = spanOf(box)): void {
    for (const id of ids) {
      const circle = this.#world.get(id, "circle");
      if (circle.group === 0 || circle.mask === 0) continue;
      const { x, y } = this.#placeFor(circle, box, size);
      this.#world.set(id, { cx: x, cy: y });
    }
  }

  /** A sweep stops at a jam. The walls go the rest of the way regardless, and this gives which. */
  #moveTo(box: Bounds, isOpen: boolean): boolean[] {
    const sides = sidesOf(box, isOpen);
    const { walls } = sceneryOf(this.#world);
    const canSweep = walls.length === sides.length;
    if (canSweep && walls.every((wall, i) => standsOn(wall, sides[i]))) return [];
    this.#squeeze.begin(canSweep);
    const jammed = canSweep ? this.#sweep(walls, box, isOpen) : sides.map(() => !walls.length);
    this.#stand(sides);
    return jammed;
  }

  #sweep(walls: readonly FixedPolygon[], box: Bounds, isOpen: boolean): boolean[] {
    // The sides that give room go first.
    const both = new Extent(walls);
    both.include({ x: box.x1, y: box.y1 });
    both.include({ x: box.x2, y: box.y2 });
    this.#stand(sidesOf(both, isOpen));
    const ways = [
      [box.x1 - both.x1, 0],
      [box.x2 - both.x2, 0],
      [0, box.y1 - both.y1],
      [0, box.y2 - both.y2],
    ];
    return walls.map(({ id }, i) => {
      const [x, y] = ways[i];
      const { cx, cy } = this.#world.dragTo(id, x, y);
      return Math.hypot(cx, cy) < NEARLY * Math.hypot(x, y);
    });
  }

  #stand(sides: readonly Side[]): void {
    const { walls } = sceneryOf(this.#world);
    for (const { id } of walls.slice(sides.length)) this.#world.remove(id);
    for (const [i, side] of sides.entries()) {
      if (i < walls.length) this.#world.set(walls[i].id, { ...side, cx: 0, cy: 0 });
      else this.#world.addFixedPolygon({ ...side, ...WALL });
    }
  }

  /**
   * Fetches each circle whose centre is outside, and each that a jammed side has cut into. Left to
   * be eased, a straight row between two walls would stay squashed, as nothing tells it to buckle.
   */
  #gather(box: Bounds, jammed: readonly boolean[], size: number): void {
    const { count, id, cx, cy, r } = this.#world.arrays();
    const [left, right, floor, ceiling] = [0, 1, 2, 3].map((side) => (jammed[side] ? NEARLY : 0));
    const strays: number[] = [];
    for (let i = 0; i < count; i++) {
      const isBetween = cx[i] - left * r[i] > box.x1 && cx[i] + right * r[i] < box.x2;
      const isLevel = cy[i] - floor * r[i] > box.y1 && cy[i] + ceiling * r[i] < box.y2;
      if (!(isBetween && isLevel)) strays.push(id[i]);
    }
    this.rehouse(strays, box, size);
  }

  /** A free place near where it is, looking ever farther, or else the least crowded one tried. */
  #placeFor({ id, cx, cy, r }: Circle, box: Bounds, size: number): Vector {
    let best = { x: cx, y: cy, crowd: Infinity };
    for (let i = 0; i < MAX_TRIES && best.crowd > 0; i++) {
      const reach = r * ((HEADROOM * size) / r) ** (i / MAX_TRIES);
      this.#tries++;
      const x = within(box.x1 + r, box.x2 - r, cx, reach, (this.#tries * SPREAD.x) % 1);
      const y = within(box.y1 + r, box.y2 - r, cy, reach, (this.#tries * SPREAD.y) % 1);
      const crowd = this.#world
        .queryCircle(x, y, NEARLY * r)
        .filter((other) => other !== id).length;
      if (crowd < best.crowd) best = { x, y, crowd };
    }
    return best;
  }
}
