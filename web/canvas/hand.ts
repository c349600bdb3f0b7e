/** Pointer input: where it is, what it hovers over, and what it taps or holds. */

import type { Item, Vector, World } from "carom";
import type { Camera } from "./camera.ts";
import { Grip } from "./grip.ts";
import type { ViewOptions } from "./options.ts";
import { type Purpose, slackOf } from "./pick.ts";
import { isDisposed } from "./scenery.ts";
import type { ClientPoint } from "./placement.ts";

/** A press that stays still for longer takes hold, as a long press does on a phone. */
const MAX_TAP_MILLISECONDS = 500;

/** What the hand needs of its view. */
export interface HandHost {
  readonly options: ViewOptions;
  /** Whether what is pressed is the page's own elements, whose clicks and focus must go on. */
  readonly hasElements: boolean;
  camera(): Camera;
  toWorld(event: ClientPoint): Vector;
  itemAt(event: ClientPoint, purpose: Purpose): Item | null;
  /** Runs what may call the user's code, and reports what that throws. */
  guard(action: () => void): void;
  /** Comes after each event of a pointer. */
  notePointer(): void;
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
  readonly #element: HTMLElement;
  readonly #world: World;
  readonly #host: HandHost;
  readonly #listening = new AbortController();
  readonly #presses = new Map<number, Press>();
  /** The latest event of the pointer, while it is over the view or holds a shape. */
  #latest: PointerEvent | null = null;
  #hasDragged = false;

  constructor(element: HTMLElement, world: World, host: HandHost) {
    this.#element = element;
    this.#world = world;
    this.#host = host;
    const { signal } = this.#listening;
    const handlers = [
      ["pointerdown", this.#onDown],
      ["pointermove", this.#onMove],
      ["pointerup", this.#onUp],
      ["pointercancel", this.#onLost],
      ["lostpointercapture", this.#onCaptureLost],
      ["pointerleave", this.#onLeave],
    ] as const;
    for (const [type, handle] of handlers) {
      const listener = (event: PointerEvent): void => {
        host.guard(() => handle(event));
        host.notePointer();
      };
      element.addEventListener(type, listener, { signal });
      if (!host.hasElements || (type !== "pointermove" && type !== "pointerup")) continue;
      // A quick pointer may be outside before it is captured.
      const fromOutside = (event: PointerEvent): void => {
        const isOurs = this.#presses.has(event.pointerId);
        if (isOurs && !event.composedPath().includes(element)) listener(event);
      };
      element.ownerDocument.addEventListener(type, fromOutside, { signal });
    }
    element.addEventListener("click", this.#swallowAfterDrag, { signal, capture: true });
    // `touch-action: none` would stop all scrolling from the view. A touch's `pointerdown` comes
    // first, so by now we know whether this one is on something to take. An element's `touchstart`
    // is left alone, or a tap would be no click.
    const rivals = host.hasElements ? ["touchmove", "dragstart", "selectstart"] : ["touchstart"];
    for (const type of rivals) {
      element.addEventListener(type, this.#preventWhileTaking, { signal, passive: false });
    }
  }

  /** Whether a pointer is down on something that it may drag. */
  get isTaking(): boolean {
    return [...this.#presses.values()].some(({ grip }) => grip);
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

  /** What is held or could be taken, and the cursor that says so. */
  attention(): { ids: number[]; cursor: string | null } {
    const ids = this.#held()
      .map(({ item }) => item.id)
      .filter((id) => this.#world.has(id));
    let cursor = ids.length > 0 ? "grabbing" : null;
    if (!cursor && this.#latest) {
      const { tapped, taken } = this.#targetsOf(this.#latest);
      if (taken) ids.push(taken.id);
      cursor = taken ? "grab" : tapped && "pointer";
    }
    return { ids, cursor };
  }

  release(): void {
    this.#listening.abort();
    this.#latest = null;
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

  #capture(event: PointerEvent): void {
    // A script's event has no pointer behind it to capture.
    if (event.isTrusted) this.#element.setPointerCapture(event.pointerId);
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
    // Capture would take the click from an element, so there it waits for a drag.
    if (!this.#host.hasElements) {
      this.#capture(event);
      event.preventDefault();
    }
    // Where taps mean nothing, there is no need to wait and see.
    if (!tapped) this.#take(press);
  };

  readonly #onMove = (event: PointerEvent): void => {
    this.#latest = event;
    const press = this.#presses.get(event.pointerId);
    if (!press) return;
    const { down, grip } = press;
    // A context menu keeps the release to itself.
    const isUp = event.isTrusted && event.type === "pointermove" && event.buttons === 0;
    if (isUp && this.#host.hasElements) return this.#end(press);
    grip?.aim(this.#host.toWorld(event), event.timeStamp, this.#host.camera().visible);
    const travel = Math.hypot(event.clientX - down.clientX, event.clientY - down.clientY);
    if (travel <= slackOf(event)) return;
    if (grip && this.#host.hasElements && event.type === "pointermove") this.#capture(event);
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

  /** A finger is at first captured by the element under it, which loses it to the view. */
  readonly #onCaptureLost = (event: PointerEvent): void => {
    if (event.target === this.#element) this.#onLost(event);
  };

  readonly #onLeave = (event: PointerEvent): void => {
    this.#latest = null;
    if (!this.#presses.get(event.pointerId)?.grip) this.#onLost(event);
  };

  /** Or a throw would follow a link. A keyboard's click has no `detail`. */
  readonly #swallowAfterDrag = (event: MouseEvent): void => {
    if (!this.#hasDragged || event.detail === 0) return;
    event.preventDefault();
    event.stopImmediatePropagation();
  };

  readonly #preventWhileTaking = (event: Event): void => {
    if (this.isTaking && event.cancelable) event.preventDefault();
  };
}
