/** Feeds the chosen tool from the pointer, or from a crosshair that the arrow keys move. */

import type { Vector } from "carom";
import type { Frame } from "carom/canvas";
import { radios, setText } from "./dom.ts";
import { attempt } from "./notice.ts";
import { SLATE } from "./scenes/parts.ts";
import type { Stage } from "./stage.ts";
import { drawingTools, type Sketch } from "./tools.ts";

const HINTS: Record<string, string> = {
  grab: "Grab and throw a circle, or drag a fixed shape.",
  circle: "Press to add a circle; drag to size it.",
  fixedCircle: "Press to add a fixed circle; drag to size it.",
  segment: "Drag from one end to the other.",
  polygon: "Press each corner, then the first to close it or the last to leave it open.",
  erase: "Press a shape to delete it.",
};
const FOLLOW_HINT = "Move the pointer, or a finger, over the canvas.";

const ARROWS: Partial<Record<string, Vector>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: 1 },
  ArrowDown: { x: 0, y: -1 },
};
/** The crosshair moves this share of the canvas at a time. */
const ARROW_STEP = 1 / 32;

interface ClientPoint {
  clientX: number;
  clientY: number;
}

export class Editor {
  readonly #stage: Stage;
  #tool = "grab";
  #sketch: Sketch | undefined;
  /** The pointer that is down, if one is. */
  #pointerId: number | undefined;
  /** From the canvas's centre, in shares of its size. Shown only while the keyboard is in use. */
  #crosshair: Vector | undefined;
  #pixel = 1;

  constructor(stage: Stage) {
    this.#stage = stage;
    const { canvas } = stage;
    canvas.addEventListener("pointerdown", this.#onDown);
    canvas.addEventListener("pointermove", this.#onMove);
    canvas.addEventListener("pointerup", this.#onUp);
    canvas.addEventListener("pointercancel", this.#cancel);
    canvas.addEventListener("keydown", this.#onKey);
    canvas.addEventListener("blur", () => (this.#crosshair = undefined));
    document.addEventListener("keydown", ({ key }) => {
      if (key === "Escape") this.#cancel();
    });
    for (const input of radios("tool")) {
      input.addEventListener("change", () => {
        this.#choose(input.value);
      });
    }
    stage.addEventListener("open", () => {
      this.#choose("grab");
    });
    stage.painters.push(this.#paint);
  }

  #choose(tool: string): void {
    const stage = this.#stage;
    this.#tool = tool;
    this.#cancel();
    for (const input of radios("tool")) input.checked = input.value === tool;
    stage.setPointerFree(tool === "grab");
    stage.canvas.dataset.tool = tool;
    setText("hint", tool === "grab" && stage.run.behaviour.follow ? FOLLOW_HINT : HINTS[tool]);
  }

  #press(point: ClientPoint): void {
    const { world, view } = this.#stage.run;
    if (this.#tool === "erase") {
      const id = view.shapeAt(point);
      if (id !== null) world.remove(id);
    } else this.#sketch ??= drawingTools[this.#tool]?.(world, view.toWorld(point), this.#pixel);
  }

  #release(point: ClientPoint): void {
    const sketch = this.#sketch;
    if (!sketch) return;
    this.#sketch = undefined;
    void attempt("Cannot add that", () => {
      if (!sketch.release(this.#stage.run.view.toWorld(point))) this.#sketch = sketch;
    });
  }

  #onScreen({ x, y }: Vector): ClientPoint {
    const { left, top, width, height } = this.#stage.canvas.getBoundingClientRect();
    return { clientX: left + (0.5 + x) * width, clientY: top + (0.5 - y) * height };
  }

  readonly #cancel = (): void => {
    this.#sketch = this.#pointerId = undefined;
  };

  readonly #onDown = (event: PointerEvent): void => {
    this.#crosshair = undefined;
    if (this.#tool === "grab" || event.button !== 0 || !event.isPrimary) return;
    this.#pointerId = event.pointerId;
    this.#stage.canvas.setPointerCapture(event.pointerId);
    this.#press(event);
  };

  readonly #onMove = (event: PointerEvent): void => {
    if (event.pointerId === this.#pointerId && this.#tool === "erase") this.#press(event);
  };

  readonly #onUp = (event: PointerEvent): void => {
    if (event.pointerId !== this.#pointerId) return;
    this.#pointerId = undefined;
    this.#release(event);
  };

  readonly #onKey = (event: KeyboardEvent): void => {
    const arrow = ARROWS[event.key];
    if (this.#tool === "grab" || (!arrow && event.key !== "Enter")) return;
    event.preventDefault();
    const { x, y } = this.#crosshair ?? { x: 0, y: 0 };
    const move = (from: number, by = 0): number =>
      Math.min(0.5, Math.max(-0.5, from + by * ARROW_STEP));
    this.#crosshair = { x: move(x, arrow?.x), y: move(y, arrow?.y) };
    if (arrow) return;
    this.#press(this.#onScreen(this.#crosshair));
    this.#release(this.#onScreen(this.#crosshair));
  };

  readonly #paint = (context: CanvasRenderingContext2D, { pixel }: Frame): void => {
    const { view } = this.#stage.run;
    const crosshair = this.#crosshair && view.toWorld(this.#onScreen(this.#crosshair));
    this.#pixel = pixel;
    context.strokeStyle = SLATE;
    context.beginPath();
    this.#sketch?.trace(context, crosshair ?? view.pointer);
    if (crosshair) {
      context.rect(crosshair.x - 8 * pixel, crosshair.y, 16 * pixel, 0);
      context.rect(crosshair.x, crosshair.y - 8 * pixel, 0, 16 * pixel);
    }
    context.stroke();
  };
}
