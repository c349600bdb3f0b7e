/** Pointer input: where it is, what it hovers over, and what it holds. */

import type { Vector, World } from "carom";
import type { Camera } from "./camera.ts";
import { Grip } from "./grip.ts";
import type { ViewOptions } from "./options.ts";
import { traceShape } from "./pen.ts";
import type { ClientPoint } from "./surface.ts";

const HALO_COLOR = "rgb(0 150 255 / 0.25)";
const HALO_WIDTH = 8;

/** What the hand needs of its view. */
export interface HandHost {
  readonly options: ViewOptions;
  camera(): Camera;
  toWorld(event: ClientPoint): Vector;
  shapeAt(event: ClientPoint): number | null;
}

export class Hand {
  readonly #canvas: HTMLCanvasElement;
  readonly #world: World;
  readonly #host: HandHost;
  readonly #listening = new AbortController();
  readonly #grips = new Map<number, Grip>();
  /** The latest event of the pointer, while it is over the canvas or holds a shape. */
  #latest: PointerEvent | null = null;
  /** The owner's cursor, while ours stands in for it. */
  #ownCursor: string | null = null;

  constructor(canvas: HTMLCanvasElement, world: World, host: HandHost) {
    this.#canvas = canvas;
    this.#world = world;
    this.#host = host;
    const { signal } = this.#listening;
    canvas.addEventListener("pointerdown", this.#onDown, { signal });
    canvas.addEventListener("pointermove", this.#onMove, { signal });
    canvas.addEventListener("pointerup", this.#onUp, { signal });
    canvas.addEventListener("pointercancel", this.#onLost, { signal });
    canvas.addEventListener("lostpointercapture", this.#onLost, { signal });
    canvas.addEventListener("pointerleave", () => (this.#latest = null), { signal });
    // `touch-action: none` would stop all scrolling from the canvas. A touch's `pointerdown` comes
    // before its `touchstart`, so by now we know whether this one took a shape.
    canvas.addEventListener("touchstart", this.#keepFromScrolling, { signal, passive: false });
  }

  get position(): Vector | null {
    return this.#latest && this.#host.toWorld(this.#latest);
  }

  /** Brings held shapes to their pointers. */
  pull(): void {
    if (!this.#host.options.interactive) this.#grips.clear();
    for (const grip of this.#grips.values()) grip.pull();
  }

  steady(): void {
    for (const grip of this.#grips.values()) grip.steady();
  }

  /** Shows what is held, or else what could be taken, by a halo and by the cursor. */
  highlight(context: CanvasRenderingContext2D, camera: Camera): void {
    const held = [...this.#grips.values()].map(({ id }) => id).filter((id) => this.#world.has(id));
    const isHovering = this.#host.options.interactive && held.length === 0;
    const hovered = isHovering && this.#latest ? this.#host.shapeAt(this.#latest) : null;
    this.#showCursor(held.length > 0 ? "grabbing" : hovered === null ? null : "grab");
    context.save();
    context.strokeStyle = HALO_COLOR;
    context.lineWidth = HALO_WIDTH;
    context.lineCap = "round";
    for (const id of hovered === null ? held : [hovered]) {
      traceShape(context, camera, this.#world.get(id));
      context.stroke();
    }
    context.restore();
  }

  release(): void {
    this.#listening.abort();
    this.#grips.clear();
    this.#latest = null;
    this.#showCursor(null);
  }

  #showCursor(cursor: string | null): void {
    const { style } = this.#canvas;
    if (cursor) {
      this.#ownCursor ??= style.cursor;
      style.cursor = cursor;
    } else if (this.#ownCursor !== null) {
      style.cursor = this.#ownCursor;
      this.#ownCursor = null;
    }
  }

  readonly #onDown = (event: PointerEvent): void => {
    this.#latest = event;
    if (!this.#host.options.interactive || event.button !== 0) return;
    const id = this.#host.shapeAt(event);
    if (id === null || [...this.#grips.values()].some((grip) => grip.id === id)) return;
    const at = this.#host.toWorld(event);
    this.#grips.set(event.pointerId, new Grip(this.#world, id, at, event.timeStamp));
    // A script's event has no pointer behind it to capture.
    if (event.isTrusted) this.#canvas.setPointerCapture(event.pointerId);
    event.preventDefault();
  };

  readonly #onMove = (event: PointerEvent): void => {
    this.#latest = event;
    const grip = this.#grips.get(event.pointerId);
    grip?.aim(this.#host.toWorld(event), event.timeStamp, this.#host.camera().visible);
  };

  readonly #onUp = (event: PointerEvent): void => {
    this.#onMove(event);
    const grip = this.#grips.get(event.pointerId);
    this.#grips.delete(event.pointerId);
    grip?.pull();
    grip?.fling(this.#host.options.speed ?? 1);
  };

  readonly #onLost = (event: PointerEvent): void => {
    this.#grips.delete(event.pointerId);
  };

  readonly #keepFromScrolling = (event: TouchEvent): void => {
    if (this.#grips.size > 0 && event.cancelable) event.preventDefault();
  };
}
