/** Feeds the chosen tool from the pointer, or from a crosshair that the arrow keys move. */

import type { Vector } from "carom";
import type { Frame } from "carom/canvas";
import { byId, setText } from "../dom.ts";
import { blank } from "../scenes/first-steps.ts";
import { SLATE } from "../scenes/parts.ts";
import type { Stage } from "../stage.ts";
import type { Workbench } from "../workbench.ts";
import { add, takeHold } from "./actions.ts";
import { minus, plus } from "../geometry.ts";
import { type ClientPoint, erasing, type Gesture, grabbing, panning, pinchOf } from "./gestures.ts";
import { Snap } from "./grid.ts";
import { Sketch } from "./sketch.ts";
import { setUpToolbox, showExtraTools, showTool } from "./toolbox.ts";
import { TOOLS } from "./tools.ts";
import { pan, zoom } from "./zoom.ts";

const FOLLOW_HINT = "Move the pointer, or a finger, over the canvas.";
const MIDDLE_BUTTON = 1;
/** Two fingers move and zoom the view. */
const PINCH: Gesture = {};

export class Editor {
  readonly #bench: Workbench;
  readonly #stage: Stage;
  #tool = "grab";
  #sketch: Sketch | undefined;
  #gesture: Gesture | undefined;
  /** The latest event of each pointer that is down. */
  readonly #pointers = new Map<number, PointerEvent>();
  /** In the world. It is there from the first arrow key until the pointer is used. */
  #crosshair: Vector | undefined;

  constructor(bench: Workbench) {
    const { stage } = bench;
    const { canvas } = stage;
    [this.#bench, this.#stage] = [bench, stage];
    setUpToolbox((name) => this.choose(name));
    // The view listens on the canvas itself. The frame hears a press before it, and the rest after.
    const frame = byId("frame", HTMLElement);
    frame.addEventListener("pointerdown", this.#onDown, { capture: true });
    frame.addEventListener("pointermove", this.#onMove);
    frame.addEventListener("pointerup", this.#onUp);
    frame.addEventListener("pointercancel", this.#onUp);
    for (const type of ["touchstart", "touchmove"]) {
      canvas.addEventListener(type, this.#keepFromScrolling, { passive: false });
    }
    stage.on("start", () => (this.#gesture = undefined));
    stage.on("scene", () => {
      this.#sketch = this.#crosshair = undefined;
      this.choose("grab");
      if (stage.run.project.exhibit.slug === blank.slug) showExtraTools(true);
    });
    stage.overlays.push(this.#paint);
  }

  get tool(): string {
    return this.#tool;
  }

  /** A polygon that is half drawn is kept, as an open line. */
  choose(tool: string): void {
    const stage = this.#stage;
    if (this.#sketch?.isUnderWay) this.#finish(this.#sketch);
    this.#sketch = undefined;
    this.#tool = tool;
    showTool(tool);
    stage.isPointerFree = tool === "grab";
    byId("frame", HTMLElement).dataset.tool = tool;
    const isLed = tool === "grab" && stage.run.behaviour.follow;
    setText("hint", isLed ? FOLLOW_HINT : TOOLS[tool].hint);
  }

  /** Gives up what is being drawn, or else the selection. */
  escape(): void {
    if (this.#sketch) this.#sketch = undefined;
    else this.#stage.select(undefined);
  }

  /** Takes back the last point of what is being drawn. Gives whether there was one. */
  retreat(): boolean {
    if (!this.#sketch) return false;
    if (!this.#sketch.retreat()) this.#sketch = undefined;
    return true;
  }

  /** At the edge of the view, the view moves along. */
  moveCrosshair(by: Vector): void {
    const { sight } = this.#stage;
    this.#crosshair = plus(this.#crosshair ?? new Snap(this.#stage).point(sight), by);
    const { x, y } = minus(this.#crosshair, sight);
    const beyond = (offset: number): number =>
      Math.sign(offset) * Math.max(0, Math.abs(offset) - sight.span / 2);
    if (beyond(x) || beyond(y)) pan(this.#bench, { x: beyond(x), y: beyond(y) });
  }

  pressCrosshair(): void {
    const { sight, run } = this.#stage;
    const point = run.view.toPage((this.#crosshair ??= sight));
    if (this.#tool === "grab") this.#stage.select(run.view.shapeAt(point) ?? undefined);
    else this.#useTool(point).end?.(point);
  }

  #useTool(point: ClientPoint): Gesture {
    if (this.#tool === "erase") return erasing(this.#bench, point);
    const { view } = this.#stage.run;
    const isNew = !this.#sketch;
    const sketch = (this.#sketch ??= new Sketch(
      this.#stage,
      TOOLS[this.#tool],
      view.toWorld(point),
    ));
    return {
      end: (at) => {
        if (sketch !== this.#sketch) return;
        if (!at && isNew) this.#sketch = undefined;
        if (at && sketch.release(view.toWorld(at))) this.#finish(sketch);
      },
    };
  }

  #finish(sketch: Sketch): void {
    this.#sketch = undefined;
    add(this.#bench, () => sketch.figure());
  }

  #endGesture(point?: ClientPoint): void {
    const gesture = this.#gesture;
    this.#gesture = undefined;
    gesture?.end?.(point);
  }

  /** The view drags and throws only while the world runs. Paused, shapes are arranged. */
  #shareWithView(): void {
    const { view, behaviour } = this.#stage.run;
    const isPlay = this.#tool === "grab" && !view.paused && !behaviour.follow;
    const interactive = isPlay && this.#gesture !== PINCH;
    // Any assignment has the view drawn again.
    if (view.options.interactive !== interactive) view.options.interactive = interactive;
  }

  readonly #onDown = (event: PointerEvent): void => {
    const { canvas, run } = this.#stage;
    if (event.target !== canvas || event.button > MIDDLE_BUTTON) return;
    // This also takes what was being typed, while its shape is still the selected one.
    canvas.focus({ preventScroll: true });
    this.#crosshair = undefined;
    if (event.isPrimary) this.#pointers.clear();
    this.#pointers.set(event.pointerId, event);
    if (event.isTrusted) canvas.setPointerCapture(event.pointerId);
    this.#endGesture();
    this.#shareWithView();
    if (this.#pointers.size > 1) {
      // Two fingers that each have a shape in a running world are two hands, and no pinch.
      const holds = run.view.options.interactive && run.view.shapeAt(event) !== null;
      this.#gesture = holds ? {} : PINCH;
    } else if (event.button === MIDDLE_BUTTON) {
      event.preventDefault();
      this.#gesture = panning(this.#bench, event);
    } else if (this.#tool === "grab") {
      takeHold(this.#bench);
      this.#gesture = grabbing(this.#bench, event);
    } else this.#gesture = this.#useTool(event);
  };

  readonly #onMove = (event: PointerEvent): void => {
    const pointers = this.#pointers;
    const { canvas, run } = this.#stage;
    canvas.classList.toggle("over-shape", run.view.paused && run.view.shapeAt(event) !== null);
    if (!pointers.has(event.pointerId)) return;
    const before = [...pointers.values()];
    pointers.set(event.pointerId, event);
    if (this.#gesture === PINCH) {
      const [from, to] = [pinchOf(before), pinchOf([...pointers.values()])];
      panning(this.#bench, from).move?.(to);
      zoom(this.#bench, to.spread / from.spread, run.view.toWorld(to));
    } else this.#gesture?.move?.(event);
  };

  readonly #onUp = (event: PointerEvent): void => {
    if (!this.#pointers.delete(event.pointerId)) return;
    this.#endGesture(event.type === "pointerup" ? event : undefined);
  };

  /** A touch's `pointerdown` comes before its `touchstart`, so by now we know what it is for. */
  readonly #keepFromScrolling = (event: Event): void => {
    if (this.#gesture && !this.#gesture.yields && event.cancelable) event.preventDefault();
  };

  readonly #paint = (context: CanvasRenderingContext2D, { pixel }: Frame): void => {
    const { view } = this.#stage.run;
    const crosshair = this.#stage.canvas.matches(":focus") ? this.#crosshair : undefined;
    this.#shareWithView();
    this.#sketch?.paint(context, crosshair ?? view.pointer, pixel);
    if (!crosshair) return;
    context.strokeStyle = SLATE;
    context.lineWidth = 2 * pixel;
    context.beginPath();
    context.rect(crosshair.x - 8 * pixel, crosshair.y, 16 * pixel, 0);
    context.rect(crosshair.x, crosshair.y - 8 * pixel, 0, 16 * pixel);
    context.stroke();
  };
}
