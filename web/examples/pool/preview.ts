/** What a shot will do, found by playing it on a clone. */

import type { Vector, World } from "carom";
import { distance } from "./lines.ts";
import { isAtRest, play, type Shot } from "./shot.ts";
import { ballsOf, cueBallOf, R } from "./table.ts";

/** In metres. The whole of each path would leave the player nothing to judge. */
const [BEFORE_CONTACT, AFTER_CONTACT, OBJECT_BALL] = [2.6, 0.8, 0.45];
const TICK = 1 / 60;

export interface Preview {
  /** The cue ball's path. */
  path: Vector[];
  /** The first ball that it hits: where the cue ball is then, and that ball's path. */
  contact: { number: number; ghost: Vector; path: Vector[] } | null;
}

/** A path that ends when it has run its length. */
class Trail {
  readonly points: Vector[];

  constructor(
    start: Vector,
    public length: number,
  ) {
    this.points = [start];
  }

  add(to: Vector): void {
    const from = this.points.at(-1)!;
    const way = distance(from, to);
    if (this.length <= 0 || way === 0) return;
    const share = Math.min(1, this.length / way);
    this.points.push({ x: from.x + share * (to.x - from.x), y: from.y + share * (to.y - from.y) });
    this.length -= way;
  }
}

export function previewOf(world: World, shot: Shot): Preview {
  const [cue, balls] = [cueBallOf(world)!, ballsOf(world)];
  const trail = new Trail(cue, BEFORE_CONTACT);
  const trails = new Map([[cue.id, trail]]);
  const preview: Preview = { path: trail.points, contact: null };
  const future = world.clone();
  // Hits fall between ticks, and are the paths' corners.
  future.on("hit", ({ a, b, x, y, nx, ny }) => {
    trails.get(a)?.add({ x: x + nx * R, y: y + ny * R });
    trails.get(b)?.add({ x: x - nx * R, y: y - ny * R });
    const struck = balls.find(({ id }) => id === (a === cue.id ? b : b === cue.id ? a : 0));
    if (!struck || preview.contact || trail.length <= 0) return;
    const onward = new Trail(struck, OBJECT_BALL);
    trails.set(struck.id, onward);
    trail.length = AFTER_CONTACT;
    preview.contact = { number: struck.number, ghost: trail.points.at(-1)!, path: onward.points };
  });
  play(future, shot);
  while (!isAtRest(future) && [...trails.values()].some(({ length }) => length > 0)) {
    future.step(TICK);
    for (const [id, path] of trails) {
      const pose = future.has(id) ? future.poseOf(id) : null;
      if (pose) path.add({ x: pose.cx, y: pose.cy });
      else path.length = 0;
    }
  }
  future.dispose();
  return preview;
}
