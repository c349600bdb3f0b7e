/** Decides how far each frame steps: real time, unless that would starve the page. */

export const FRAME_SECONDS = 1 / 60;

/** A longer gap between frames is a stall, and is not made up for. */
const MAX_FRAME_SECONDS = 1 / 15;
/** What a step may take of a frame. The rest is for drawing and for the page's own controls. */
const BUDGET_MILLISECONDS = 12;
/** At full pace, one slow step this short is likelier a garbage collection than a trend. */
const MAX_HICCUP_MILLISECONDS = 60;
/** Part of a step's cost does not shrink with `dt`, so the pace needs a floor. */
const MIN_PACE = 1 / 256;
/** The pace falls quickly and recovers gently, so that it settles just under the budget. */
const STEEPEST_FALL = 0.25;
const STEEPEST_RISE = 1.25;

export class Pacer {
  /** The share of the wanted speed that the budget allows. */
  pace = 1;
  #lastFrame: number | undefined;
  #wasOverBudget = false;
  #idleUntil = 0;

  /** The seconds to step in the frame at `now`, in milliseconds. It may be 0. */
  advance(now: number, speed: number): number {
    const elapsed = (now - (this.#lastFrame ?? now)) / 1000;
    this.#lastFrame = now;
    if (now < this.#idleUntil) return 0;
    return Math.min(elapsed, MAX_FRAME_SECONDS) * speed * this.pace;
  }

  /** Learns what the last step cost. */
  record(milliseconds: number): void {
    const room = BUDGET_MILLISECONDS / milliseconds;
    const isLong = milliseconds > MAX_HICCUP_MILLISECONDS;
    // A solver's tick cannot be cut short, so after a long one the page has as long to itself.
    if (isLong) this.#idleUntil = (this.#lastFrame ?? -Infinity) + 2 * milliseconds;
    const isHiccup = this.pace === 1 && !this.#wasOverBudget && !isLong;
    this.#wasOverBudget = room < 1;
    if (isHiccup) return;
    const change = Math.min(STEEPEST_RISE, Math.max(STEEPEST_FALL, room));
    this.pace = Math.min(1, Math.max(MIN_PACE, this.pace * change));
  }

  /** Time until the next frame does not count. */
  rest(): void {
    this.#lastFrame = undefined;
  }
}
