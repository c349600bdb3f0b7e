/** Pointer input: where it is, what it hovers over, and what it taps or holds. */

import type { Item, Vector, World } from "carom";
import type { Camera } from "./camera.ts";
import { Grip } from "./grip.ts";
import { Cursor, drawHalos } from "./highlight.ts";
import type { ViewOptions } from "./options.ts";
import { type Purpose, slackOf } from "./pick.ts";
import { isDisposed } from "./scenery.ts";
import type { ClientPoint } from "./surface.ts";

/** A press that stays still for longer takes hold, as a long press does on a phone. */
const MAX_TAP_MILLISECONDS = 500;

/** What the hand needs of its view. */
export interface HandHost {
  readonly options: ViewOptions;
  camera(): Camera;
  toWorld(event: ClientPoint): Vector;
  itemAt(event: ClientPoint, purpose: Purpose): Item | null;
  /** Runs what may call the user's code, and reports what that throws. */
  guard(action: () => void): void;
}

/** One pointer, from going down on something to coming up. */
interface Press {
  readonly down: PointerEvent;
  readonly since: number;
  /** What a tap would name, and what a drag would take. */
  readonly tapped: Item | null;
  readonly grip: Grip | null;
  isTap: boolean;
  isHeld: boolean;
}

export class Hand {
  readonly #canvas: HTMLCanvasElement;
  readonly #world: World;
  readonly #host: HandHost;
  readonly #cursor: Cursor;
  readonly #listening = new AbortController();
  readonly #presses = new Map<number, Press>();
  /** The latest event of the pointer, while it is over the canvas or holds a shape. */
  #latest: PointerEvent | null = null;
  #hasDragged = false;

  constructor(canvas: HTMLCanvasElement, world: World, host: HandHost) {
    this.#canvas = canvas;
    this.#world = world;
    this.#host = host;
    this.#cursor = new Cursor(canvas);
    const { signal } = this.#listening;
    const handlers = [
      ["pointerdown", this.#onDown],
      ["pointermove", this.#onMove],
      ["pointerup", this.#onUp],
      ["pointercancel", this.#onLost],
      ["lostpointercapture", this.#onLost],
      ["pointerleave", this.#onLeave],
    ] as const;
    for (const [type, handle] of handlers) {
      canvas.addEventListener(type, (event) => host.guard(() => handle(event)), { signal });
    }
    canvas.addEventListener("click", this.#swallowAfterDrag, { signal, capture: true });
    // `touch-action: none` would stop all scrolling from the canvas. A touch's `pointerdown` comes
    // before its `touchstart`, so by now we know whether this one is on something to take.
    canvas.addEventListener("touchstart", this.#keepFromScrolling, { signal, passive: false });
  }

  get position(): Vector | null {
    return this.#latest && this.#host.toWorld(this.#latest);
  }

  /** Brings held shapes to their pointers. */
  pull(): void {
    for (const press of this.#presses.values()) {
      if (press.grip && !this.#host.options.interactive) this.#end(press);
      else if (press.grip && performance.now() - press.since > MAX_TAP_MILLISECONDS) {
        press.isTap = false;
        this.#take(press);
      }
    }
    for (const grip of this.#held()) grip.pull();
  }

  steady(): void {
    for (const grip of this.#held()) grip.steady();
  }

  highlight(context: CanvasRenderingContext2D, camera: Camera): void {
    const ids = this.#held()
      .map(({ item }) => item.id)
      .filter((id) => this.#world.has(id));
    let cursor = ids.length > 0 ? "grabbing" : null;
    if (!cursor && this.#latest) {
      const { tapped, taken } = this.#targetsOf(this.#latest);
      if (taken) ids.push(taken.id);
      cursor = taken ? "grab" : tapped && "pointer";
    }
    this.#cursor.show(cursor);
    drawHalos(context, camera, this.#world, ids);
  }

  release(): void {
    this.#listening.abort();
    this.#latest = null;
    this.#cursor.show(null);
    for (const press of this.#presses.values()) this.#host.guard(() => this.#end(press));
  }

  #held(): Grip[] {
    return [...this.#presses.values()].flatMap(({ grip, isHeld }) => (grip && isHeld ? grip : []));
  }

  #targetsOf(event: PointerEvent): { tapped: Item | null; taken: Item | null } {
    const { interactive, onTap } = this.#host.options;
    return {
      tapped: onTap ? this.#host.itemAt(event, "tap") : null,
      taken: interactive ? this.#host.itemAt(event, "drag") : null,
    };
  }

  /** As it is now, or as it was if it has gone. */
  #current(item: Item): Item {
    return !isDisposed(this.#world) && this.#world.has(item.id) ? this.#world.get(item.id) : item;
  }

  #take(press: Press): void {
    if (press.isHeld || !press.grip || !this.#world.has(press.grip.item.id)) return;
    press.isHeld = true;
    this.#host.options.onGrab?.(this.#current(press.grip.item));
  }

  #end({ down, grip, isHeld }: Press): void {
    if (!this.#presses.delete(down.pointerId)) return;
    if (grip && isHeld) this.#host.options.onRelease?.(this.#current(grip.item));
  }

  readonly #onDown = (event: PointerEvent): void => {
    this.#onLost(event);
    this.#latest = event;
    this.#hasDragged = false;
    if (event.button !== 0) return;
    const { tapped, taken } = this.#targetsOf(event);
    const isFree = taken && [...this.#presses.values()].every((p) => p.grip?.item.id !== taken.id);
    if (!tapped && !isFree) return;
    const at = this.#host.toWorld(event);
    const grip = isFree ? new Grip(this.#world, taken, at, event.timeStamp) : null;
    const since = performance.now();
    const press = { down: event, since, tapped, grip, isTap: true, isHeld: false };
    this.#presses.set(event.pointerId, press);
    if (!grip) return;
    // A script's event has no pointer behind it to capture.
    if (event.isTrusted) this.#canvas.setPointerCapture(event.pointerId);
    event.preventDefault();
    // Where taps mean nothing, there is no need to wait and see.
    if (!tapped) this.#take(press);
  };

  readonly #onMove = (event: PointerEvent): void => {
    this.#latest = event;
    const press = this.#presses.get(event.pointerId);
    if (!press) return;
    const { down, grip } = press;
    grip?.aim(this.#host.toWorld(event), event.timeStamp, this.#host.camera().visible);
    const travel = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
    if (travel <= slackOf(event)) return;
    press.isTap = false;
    this.#hasDragged ||= grip !== null;
    this.#take(press);
  };

  readonly #onUp = (event: PointerEvent): void => {
    this.#onMove(event);
    const press = this.#presses.get(event.pointerId);
    if (!press) return;
    const { grip, tapped, isTap, isHeld } = press;
    if (grip && isHeld) {
      grip.pull();
      if (isTap) grip.giveBack();
      else grip.fling(this.#host.options.speed ?? 1);
    }
    this.#end(press);
    if (isTap && tapped && this.#world.has(tapped.id)) {
      this.#host.options.onTap?.(this.#current(tapped), event);
    }
  };

  readonly #onLost = (event: PointerEvent): void => {
    const press = this.#presses.get(event.pointerId);
    if (press) this.#end(press);
  };

  readonly #onLeave = (event: PointerEvent): void => {
    this.#latest = null;
    if (!this.#presses.get(event.pointerId)?.grip) this.#onLost(event);
  };

  /** Or a throw would follow a link around the canvas. A keyboard's click has no `detail`. */
  readonly #swallowAfterDrag = (event: MouseEvent): void => {
    if (!this.#hasDragged || event.detail === 0) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  readonly #keepFromScrolling = (event: TouchEvent): void => {
    const isTaking = [...this.#presses.values()].some(({ grip }) => grip);
    if (isTaking && event.cancelable) event.preventDefault();
  };
}
