import type { World } from "carom";
import { FRAME_SECONDS } from "../canvas/pacer.ts";
import { Stillness } from "../canvas/stillness.ts";

/** A world that is driven never rests, and is shown as it is after this long. */
const MAX_SECONDS = 10;
/** Per second. It stops what would roll or drift for ever. */
const DAMPING = 1;

/** Runs a world to where it comes to rest, all at once. Gives whether it got there. */
export function settle(world: World, beforeStep: () => void): boolean {
  const { restitution, damping, stopSpeed } = world.settings;
  const stillness = new Stillness(world);
  world.configure({
    restitution: 0,
    damping: Math.max(damping, DAMPING),
    stopSpeed: Math.max(stopSpeed, 1),
  });
  try {
    for (let time = 0; time < MAX_SECONDS && !stillness.isAsleep; time += FRAME_SECONDS) {
      beforeStep();
      world.step(FRAME_SECONDS);
      stillness.observe();
    }
  } finally {
    world.configure({ restitution, damping, stopSpeed });
  }
  return stillness.isAsleep;
}
