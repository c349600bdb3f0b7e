/** Keeps from the tools what was not meant for them: a double click's second press, and a swipe. */

import type { Editor } from "./editor.ts";
import { isFar } from "./gestures.ts";
import { TOOLS } from "./tools.ts";

const DOUBLE_CLICK_MILLISECONDS = 500;
/** In CSS pixels, how near the two presses are. */
const DOUBLE_CLICK_REACH = { mouse: 4, touch: 16 };
/** A finger that rests this long before it moves is sizing a shape. Sooner, it is a swipe. */
const HOLD_MILLISECONDS = 250;

function isRepeat(last: PointerEvent, next: PointerEvent): boolean {
  const reach = DOUBLE_CLICK_REACH[next.pointerType === "touch" ? "touch" : "mouse"];
  const isSoon = next.timeStamp - last.timeStamp < DOUBLE_CLICK_MILLISECONDS;
  return isSoon && !isFar(last, next, reach);
}

export function setUpStrayPresses(canvas: HTMLCanvasElement, editor: Editor): void {
  let last: { press: PointerEvent; tool: string } | undefined;
  /** The press of a finger that has not yet shown what it is for, or that is swiping. */
  let finger: { press: PointerEvent; isSwipe: boolean } | undefined;
  // The window hears each event before the editor does.
  const first = { capture: true };

  const onDown = (press: PointerEvent): void => {
    finger = undefined;
    if (press.target !== canvas || !press.isPrimary || press.button !== 0) return;
    const { tool } = editor;
    const addsAtOnce = TOOLS[tool].takes === "point";
    const isSecond = last?.tool === tool && isRepeat(last.press, press);
    if (isSecond && (addsAtOnce || tool === "erase")) press.stopPropagation();
    else if (addsAtOnce && press.pointerType === "touch") finger = { press, isSwipe: false };
    last = { press, tool };
  };
  const onMove = (move: PointerEvent): void => {
    if (finger?.press.pointerId !== move.pointerId || finger.isSwipe) return;
    if (move.timeStamp - finger.press.timeStamp >= HOLD_MILLISECONDS) finger = undefined;
    else if (isFar(finger.press, move)) {
      [finger.isSwipe, last] = [true, undefined];
      editor.escape();
    }
  };
  // The editor would keep the page from scrolling.
  const letScroll = (event: Event): void => finger && event.stopPropagation();

  addEventListener("pointerdown", onDown, first);
  addEventListener("pointermove", onMove, first);
  for (const type of ["touchstart", "touchmove"]) addEventListener(type, letScroll, first);
}
