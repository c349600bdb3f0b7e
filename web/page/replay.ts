/** Carries an edit of the running world over to the start, which takes nothing else from the run. */

import type { World } from "carom";

/** Ids are never used twice, so this uses one up. */
function takeId(world: World): number {
  const id = world.addCircle({ cx: 0, cy: 0, r: 1 });
  world.remove(id);
  return id;
}

/** The id that the next addition will get. */
function nextIdOf(world: World): number {
  const copy = world.clone();
  try {
    return takeId(copy);
  } finally {
    copy.dispose();
  }
}

/**
 * A copy of `start` with the change made. If that adds an item, it gets `newId`, its id in the
 * running world, where the console may have used ids of its own. Throws if it cannot be made.
 */
export function replayed(start: World, change: (world: World) => unknown, newId?: number): World {
  const copy = start.clone();
  try {
    if (newId !== undefined) for (let id = nextIdOf(start); id < newId; id++) takeId(copy);
    change(copy);
    return copy;
  } catch (error) {
    copy.dispose();
    throw error;
  }
}
