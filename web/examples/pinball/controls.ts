/** Pinball by keys, thumbs or a mouse. */

import type { View } from "carom/canvas";
import { jolt } from "../common/effects.ts";
import * as Key from "../common/keys.ts";
import type { Pinball } from "./game.ts";

const KEYS = {
  left: [...Key.LEFT, "KeyZ"],
  right: [...Key.RIGHT, "Slash"],
  plunger: [...Key.FIRE, ...Key.DOWN],
  nudgeLeft: ["KeyX"],
  nudgeUp: Key.UP,
  nudgeRight: ["Period"],
};
const NUDGES = { nudgeLeft: -1, nudgeUp: 0, nudgeRight: 1 };

type Control = keyof typeof KEYS;

export function watchControls(game: Pinball, canvas: HTMLCanvasElement, view: View): void {
  /** What each pointer that is down holds. */
  const thumbs = new Map<number, Control>();
  const isHeld = (control: Control): boolean => [...thumbs.values()].includes(control);

  function operate(control: Control, isDown: boolean): void {
    if (control === "left" || control === "right") game.flip(Number(control === "right"), isDown);
    else if (control === "plunger" && isDown) game.pullPlunger();
    else if (control === "plunger") game.releasePlunger();
    else if (isDown && game.nudge(NUDGES[control])) jolt(canvas, 6 * NUDGES[control], -5);
  }

  function lift({ pointerId }: PointerEvent): void {
    const control = thumbs.get(pointerId);
    thumbs.delete(pointerId);
    if (control && !isHeld(control)) operate(control, false);
  }

  Key.watchKeys(KEYS, operate);
  canvas.addEventListener("pointerdown", (event) => {
    const side = view.toWorld(event).x < 0 ? "left" : "right";
    const control = game.awaitsPlunge ? "plunger" : side;
    if (!isHeld(control)) operate(control, true);
    thumbs.set(event.pointerId, control);
    canvas.setPointerCapture(event.pointerId);
  });
  canvas.addEventListener("pointerup", lift);
  canvas.addEventListener("pointercancel", lift);
  // A thumb that holds a flipper up is not asking for a menu.
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());

  for (const control of Object.keys(NUDGES) as Control[]) {
    const button = document.getElementById(control)!;
    // A second finger makes no click, and a key makes only a click.
    button.addEventListener("pointerdown", () => operate(control, true));
    button.addEventListener("click", ({ detail }) => detail === 0 && operate(control, true));
  }
}
