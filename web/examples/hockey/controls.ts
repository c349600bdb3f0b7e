/** Where the players want their mallets, by keys, mouse or fingers. */

import type { Vector } from "carom";
import type { View } from "carom/canvas";
import { watchKeys } from "../common/keys.ts";
import { clamp } from "../common/maths.ts";
import { endOf, LENGTH, TICK, WIDTH } from "./game.ts";

const KEY_SPEED = 480;

export class Controls {
  targets: Vector[] = [];
  readonly #keys = watchKeys({
    ...{ left0: ["ArrowLeft"], right0: ["ArrowRight"], up0: ["ArrowUp"], down0: ["ArrowDown"] },
    ...{ left1: ["KeyA"], right1: ["KeyD"], up1: ["KeyW"], down1: ["KeyS"] },
  });
  /** By player: the finger or pen that holds the mallet, until it lifts. */
  readonly #holders: (number | undefined)[] = [];

  /** The first two canvases and views are Blue's and Red's. */
  constructor(
    readonly canvases: HTMLCanvasElement[],
    readonly views: View[],
    readonly isForTwo: () => boolean,
  ) {
    for (const type of ["pointerdown", "pointermove"] as const) {
      addEventListener(type, (event) => this.#follow(event));
    }
    for (const type of ["pointerup", "pointercancel"] as const) {
      addEventListener(type, ({ pointerId }) => {
        const player = this.#holders.indexOf(pointerId);
        if (player >= 0) this.#holders[player] = undefined;
      });
    }
    for (const slider of document.querySelectorAll("[type=range]")) lendKeys(slider, canvases[0]);
  }

  reset(): void {
    this.targets = [0, 1].map((player) => ({ x: 0, y: 200 * endOf(player) }));
  }

  /** Rounded, so that a hand at rest gives the same input again, and the guess at it is right. */
  inputOf(player: 0 | 1): Vector {
    const [keys, end, stride] = [this.#keys, endOf(player), KEY_SPEED * TICK];
    let { x, y } = this.targets[player];
    x = clamp(x + stride * (keys[`right${player}`] - keys[`left${player}`]), -WIDTH, WIDTH);
    y += stride * (keys[`up${player}`] - keys[`down${player}`]);
    y = end * clamp(end * y, 0, LENGTH);
    this.targets[player] = { x, y };
    return { x: Math.round(x), y: Math.round(y) };
  }

  #follow(event: PointerEvent): void {
    const table = this.canvases.slice(0, 2).indexOf(event.target as HTMLCanvasElement);
    if (event.pointerType === "mouse") {
      // It has the mallet of the table that it is on. Alone, it steers even when it overshoots.
      const player = this.isForTwo() ? table : 0;
      if (player >= 0) this.targets[player] = this.views[player].toWorld(event);
      return;
    }
    if (table < 0 || (table > 0 && !this.isForTwo())) return;
    const point = this.views[table].toWorld(event);
    if (event.type === "pointerdown") {
      this.#holders[Number(this.isForTwo() && point.y > 0)] ??= event.pointerId;
    }
    const player = this.#holders.indexOf(event.pointerId);
    if (player >= 0) this.targets[player] = point;
  }
}

/** A slider hands the arrows back to the game, unless it is being set by them. */
function lendKeys(slider: Element, canvas: HTMLCanvasElement): void {
  let isByKeys = false;
  slider.addEventListener("keydown", () => (isByKeys = true));
  for (const type of ["pointerdown", "blur"])
    slider.addEventListener(type, () => (isByKeys = false));
  for (const type of ["pointerup", "click", "change"]) {
    slider.addEventListener(type, () => isByKeys || canvas.focus({ preventScroll: true }));
  }
}
