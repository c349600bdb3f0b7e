import type { StylePins } from "../canvas/style-pins.ts";
import type { StyleWatch } from "../canvas/style-watch.ts";

/** In CSS pixels: more than the corner of a turned ball's box sticks out. */
const CLEARANCE = 64;

/**
 * The box of a turned ball reaches past the walls, which would make the page scroll. So the
 * container is clipped at its sides, and at its floor unless the page goes on below.
 */
export function confineOverflow(
  container: HTMLElement,
  pins: StylePins,
  hasWalls: boolean,
  styles: StyleWatch,
): void {
  const { body, documentElement } = container.ownerDocument;
  // The overflow of these is the window's own.
  if (container === body || container === documentElement) return;
  const { overflowX, overflowY } = getComputedStyle(container);
  const below =
    documentElement.getBoundingClientRect().bottom - container.getBoundingClientRect().bottom;
  styles.quietly(() => {
    if (overflowX === "visible") pins.set("overflow-x", "clip");
    if (hasWalls && below >= CLEARANCE) pins.remove("overflow-y");
    else if (overflowY === "visible") pins.set("overflow-y", "clip");
  });
}
