/** Which way up each ball on a table lies. The engine keeps only spins, so they are summed here. */

import type { CircleArrays, World } from "carom";

/** A direction, with z up from the table. */
export type Axis = readonly [x: number, y: number, z: number];

interface Attitude {
  /** The ball's own three axes. */
  axes: readonly Axis[];
  /** As they were when it was last drawn. */
  time: number;
  angle: number;
  spinX: number;
  spinY: number;
}

const UPRIGHT: readonly Axis[] = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

const attitudesByWorld = new WeakMap<World, Map<number, Attitude>>();

/** Rodrigues's formula, for a turn about the given vector by its length. */
function turned(axes: readonly Axis[], turn: Axis): readonly Axis[] {
  const angle = Math.hypot(...turn);
  if (angle === 0 || !Number.isFinite(angle)) return axes;
  const [u, v, w] = turn.map((part) => part / angle);
  const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
  return axes.map(([x, y, z]): Axis => {
    const along = (u * x + v * y + w * z) * (1 - cos);
    return [
      x * cos + (v * z - w * y) * sin + u * along,
      y * cos + (w * x - u * z) * sin + v * along,
      z * cos + (u * y - v * x) * sin + w * along,
    ];
  });
}

/** The attitudes of one frame. They go by the world's time, so all its views agree. */
export class Attitudes {
  readonly #known: Map<number, Attitude>;
  readonly #circles: CircleArrays;
  readonly #time: number;

  constructor(world: World, circles: CircleArrays) {
    const known = attitudesByWorld.get(world) ?? new Map<number, Attitude>();
    attitudesByWorld.set(world, known);
    if (known.size > 2 * circles.count) {
      for (const id of known.keys()) if (!world.has(id)) known.delete(id);
    }
    [this.#known, this.#circles, this.#time] = [known, circles, world.time];
  }

  /** Of the circle at this place in the arrays. */
  axesOf(index: number): readonly Axis[] {
    const [circles, time] = [this.#circles, this.#time];
    const [id, angle] = [circles.id[index], circles.angle[index]];
    const [spinX, spinY] = [circles.spinX[index], circles.spinY[index]];
    const last = this.#known.get(id) ?? { axes: UPRIGHT, time, angle: 0, spinX, spinY };
    // Spin changes steadily within a slide or a roll, so the mean of both ends is its mean.
    const half = (time - last.time) / 2;
    const roll: Axis = [(last.spinX + spinX) * half, (last.spinY + spinY) * half, 0];
    const axes = turned(turned(last.axes, roll), [0, 0, angle - last.angle]);
    this.#known.set(id, { axes, time, angle, spinX, spinY });
    return axes;
  }
}
