import type { World } from "carom";
import type { ViewOptions } from "./options.ts";
import { FRAME_SECONDS } from "./pacer.ts";
import type { View } from "./view-types.ts";

/** The view for a DOM that cannot draw, such as jsdom. It has no frames, but `step` works. */
export function idleView<Options extends ViewOptions>(
  world: World,
  options: Options,
): View<Options> {
  let [isPaused, isDestroyed] = [false, false];
  return {
    options,
    pointer: null,
    get paused() {
      return isPaused;
    },
    pause: () => void (isPaused = true),
    play: () => void (isPaused = false),
    step() {
      isPaused = true;
      if (isDestroyed) return;
      options.beforeStep?.(FRAME_SECONDS);
      world.step(FRAME_SECONDS);
    },
    redraw: () => undefined,
    toWorld: () => ({ x: NaN, y: NaN }),
    toPage: () => ({ x: NaN, y: NaN, clientX: NaN, clientY: NaN }),
    shapeAt: () => null,
    stats: () => ({ stepMilliseconds: 0, pace: 1 }),
    destroy: () => void (isDestroyed = true),
  };
}
