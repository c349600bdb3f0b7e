/** The keyboard: shortcuts anywhere on the page, and the keys of the canvas. */

import type { Vector } from "carom";
import { byId } from "../dom.ts";
import type { Stage } from "../stage.ts";
import type { Workbench } from "../workbench.ts";
import { duplicate, nudge, remove } from "./actions.ts";
import type { Editor } from "./editor.ts";
import { ORIGIN, plus } from "../geometry.ts";
import { gridStep } from "./grid.ts";
import { listItems } from "./items.ts";
import { TOOLS } from "./tools.ts";
import { pan } from "./zoom.ts";

const ARROWS: Partial<Record<string, Vector>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};
/** In steps of the grid. */
const PAN_STEPS = 5;

/** How far an arrow key moves a thing: a step of the grid, or with Alt a tenth of one. */
export function arrowStep(stage: Stage, { key, altKey }: KeyboardEvent): Vector | undefined {
  const arrow = ARROWS[key];
  return arrow && plus(ORIGIN, arrow, gridStep(stage) / (altKey ? 10 : 1));
}

function press(id: string): void {
  byId(id, HTMLButtonElement).click();
}

function selectNext(stage: Stage, by: 1 | -1): void {
  const [items, id] = [listItems(stage.run.world), stage.selected?.id];
  const at = items.findIndex((item) => item.id === id);
  stage.select(items.at(at < 0 && by < 0 ? -1 : (at + by) % items.length)?.id);
}

function chooseNext(editor: Editor, by: 1 | -1): void {
  const names = Object.keys(TOOLS);
  editor.choose(names[(names.indexOf(editor.tool) + by + names.length) % names.length]);
}

type Keys = Partial<Record<string, () => void>>;

export function setUpKeys(bench: Workbench, editor: Editor): void {
  const { stage } = bench;
  const removeSelected = (): void => remove(bench, stage.selected?.id);
  const onCanvas: Keys = {
    Enter: () => editor.pressCrosshair(),
    " ": () => press("play"),
    ".": () => press("step"),
    r: () => press("reset"),
    "+": () => press("zoom-in"),
    "=": () => press("zoom-in"),
    "-": () => press("zoom-out"),
    0: () => press("fit"),
    n: () => selectNext(stage, 1),
    p: () => selectNext(stage, -1),
    t: () => chooseNext(editor, 1),
    T: () => chooseNext(editor, -1),
    Delete: removeSelected,
    Backspace: removeSelected,
  };
  const withControl: Keys = {
    z: () => editor.retreat() || press("undo"),
    Z: () => press("redo"),
    y: () => press("redo"),
    d: () => duplicate(bench),
  };

  const moveBy = (step: Vector, isPan: boolean): void => {
    const item = editor.tool === "grab" && stage.selected;
    if (isPan) pan(bench, step, PAN_STEPS);
    else if (item) nudge(bench, item, step);
    else editor.moveCrosshair(step);
  };
  const actionFor = (event: KeyboardEvent): (() => void) | undefined => {
    const target = event.target as Element;
    // A form's autofill sends events with no key.
    if (!event.key) return undefined;
    // A letter's case goes by Shift alone, whatever Caps Lock says.
    const letter = event.shiftKey ? event.key.toUpperCase() : event.key.toLowerCase();
    const key = event.key.length === 1 ? letter : event.key;
    // Text that is being typed has its own undo.
    if (event.defaultPrevented || target.closest(".typed, dialog")) return undefined;
    if (key === "Escape") return () => editor.escape();
    if (event.ctrlKey || event.metaKey) {
      if (event.altKey || (key === "d" && !stage.selected)) return undefined;
      return withControl[key];
    }
    if (!target.closest("#frame")) return undefined;
    const step = arrowStep(stage, event);
    return step ? () => moveBy(step, event.shiftKey) : onCanvas[key];
  };
  document.addEventListener("keydown", (event) => {
    const action = actionFor(event);
    if (!action) return;
    event.preventDefault();
    action();
  });
}
