/** What all views share: the frame loop, which ties pacing, input and walls to what is shown. */

import type { Item, Vector, World } from "carom";
import { type Change, tieOf } from "../api/tie.ts";
import type { Camera } from "./camera.ts";
import { Hand, type HandHost } from "./hand.ts";
import type { ViewOptions } from "./options.ts";
import { FRAME_SECONDS, Pacer } from "./pacer.ts";
import type { Purpose } from "./pick.ts";
import type { ClientPoint, Placement } from "./placement.ts";
import { Stillness } from "./stillness.ts";
import type { PagePoint, View } from "./view-types.ts";
import { Walls } from "./walls.ts";

/** It asks for frames only while there is something to step or to show. */
export abstract class Runner<Options extends ViewOptions> implements HandHost {
  abstract readonly options: Options;
  readonly hasElements: boolean;
  protected readonly world: World;
  protected readonly hand: Hand;
  protected readonly walls: Walls;
  protected readonly stillness: Stillness;
  protected isPaused = false;
  protected isDestroyed = false;
  readonly #pacer = new Pacer();
  readonly #observer: IntersectionObserver;
  #frameRequest: number | null = null;
  #stepMilliseconds = 0;
  #isOnScreen = true;
  /** Showing threw, and would throw again in every frame. */
  #isBroken = false;
  #isInFrame = false;
  /** What is shown is out of date. */
  #isStale = true;
  #isUnfinished = false;
  /** The world has been stepped, here or elsewhere, since it was last looked at. */
  #hasStepped = false;

  constructor(element: HTMLElement, world: World, hasElements: boolean) {
    this.hasElements = hasElements;
    this.world = tieOf(world).world;
    this.hand = new Hand(element, this.world, this);
    this.walls = new Walls(this.world);
    this.stillness = new Stillness(this.world);
    this.#observer = new IntersectionObserver((entries) => {
      this.#isOnScreen = entries[entries.length - 1].isIntersecting;
      if (this.#isOnScreen) this.noteAppearance();
      this.refresh();
    });
    this.#observer.observe(element);
    document.addEventListener("visibilitychange", this.refresh);
    tieOf(world).watchers.add(this.#noteChange);
    this.#schedule();
  }

  abstract camera(): Camera;
  abstract itemAt(event: ClientPoint, purpose: Purpose): Item | null;
  abstract notePointer(): void;
  protected abstract noteAppearance(): void;
  protected abstract placement(): Placement;
  /** Catches up with the size that the page has given it. */
  protected abstract fit(): void;
  /** Shows the world as it is. Gives whether to be called in the next frame, with news or none. */
  protected abstract show(hasNews: boolean): boolean;
  /** Hands the page back. */
  protected abstract release(): void;

  /** The public face. It is closures, which work through any Proxy, such as Vue's. */
  view(): View<Options> {
    const isPaused = (): boolean => this.isPaused;
    const { hand } = this;
    return {
      options: this.options,
      get paused() {
        return isPaused();
      },
      get pointer() {
        return hand.position;
      },
      pause: () => {
        this.#pause();
        this.refresh();
      },
      play: () => this.#play(),
      step: () => this.step(),
      redraw: this.refresh,
      toWorld: (event) => this.toWorld(event),
      toPage: (point) => this.#toPage(point),
      shapeAt: (event) => this.itemAt(event, "query")?.id ?? null,
      stats: () => ({ stepMilliseconds: this.#stepMilliseconds, pace: this.#pacer.pace }),
      destroy: () => this.#destroy(),
    };
  }

  toWorld(event: ClientPoint): Vector {
    const { x, y } = this.placement().toBox(event);
    return this.camera().toWorld(x, y);
  }

  guard(action: () => void): void {
    try {
      action();
    } catch (error) {
      this.#fail(error);
    }
  }

  /** Has the world shown again, in the next frame. */
  protected readonly refresh = (): void => {
    this.#isStale = true;
    this.#schedule();
  };

  /** Whether time should pass. The user's own logic may wake a world at any step. */
  protected wantsSteps(): boolean {
    return !this.stillness.isAsleep || this.options.beforeStep !== undefined;
  }

  /** Whether the steps since the last frame may have changed what is shown. */
  protected showsSteps(): boolean {
    return !this.stillness.isAsleep;
  }

  protected step(): void {
    this.#pause();
    if (!this.isDestroyed) this.#advance(FRAME_SECONDS);
  }

  protected prepareStep(): void {
    this.keepWalls();
    this.hand.steady();
  }

  protected keepWalls(): void {
    const { walls } = this.options;
    if (!walls) return this.walls.remove();
    this.fit();
    this.walls.keep(walls === "open", this.camera().visible);
  }

  #pause(): void {
    this.isPaused = true;
    this.#pacer.rest();
  }

  #play(): void {
    this.isPaused = this.#isBroken = false;
    this.refresh();
  }

  #toPage(point: Vector): PagePoint {
    const { clientX, clientY } = this.placement().toWindow(this.camera().toPixels(point));
    return { x: clientX, y: clientY, clientX, clientY };
  }

  #destroy(): void {
    if (this.isDestroyed) return;
    this.isDestroyed = true;
    this.#schedule();
    this.#observer.disconnect();
    document.removeEventListener("visibilitychange", this.refresh);
    tieOf(this.world).watchers.delete(this.#noteChange);
    this.hand.release();
    this.walls.remove();
    this.release();
  }

  readonly #noteChange = (change: Change): void => {
    if (change === "edit") this.stillness.disturb();
    else this.#hasStepped = true;
    this.#isStale ||= change === "edit";
    if (this.#frameRequest === null) this.#schedule();
  };

  #isRunning(): boolean {
    if (this.isPaused || !this.wantsSteps()) return false;
    // With no size there are no walls yet, and the circles would get away.
    const { width, height } = this.camera();
    return !this.options.walls || width * height > 0;
  }

  /** Asks for a frame if one is wanted, and withdraws the request if not. */
  #schedule(): void {
    if (this.#isInFrame) return;
    const canShow = this.#isOnScreen && !document.hidden && !this.#isBroken && !this.isDestroyed;
    const isBehind = this.#isStale || this.#isUnfinished || this.#hasStepped;
    if (canShow && (isBehind || this.hand.isTaking || this.#isRunning())) {
      this.#frameRequest ??= requestAnimationFrame(this.#onFrame);
      return;
    }
    if (this.#frameRequest !== null) cancelAnimationFrame(this.#frameRequest);
    this.#frameRequest = null;
    this.#pacer.rest();
  }

  readonly #onFrame = (now: number): void => {
    this.#frameRequest = null;
    this.#isInFrame = true;
    try {
      this.#runFrame(now);
    } catch (error) {
      this.#isBroken = true;
      this.#fail(error);
    } finally {
      this.#isInFrame = false;
      this.#schedule();
    }
  };

  #runFrame(now: number): void {
    this.fit();
    if (this.#isRunning()) {
      const dt = this.#pacer.advance(now, this.options.speed ?? 1);
      if (dt > 0) this.#advance(dt);
    } else this.#pacer.rest();
    if (!this.isDestroyed) this.hand.pull();
    if (this.isDestroyed) return;
    if (this.#hasStepped) {
      this.#hasStepped = false;
      this.stillness.observe();
      this.#isStale ||= this.showsSteps();
    }
    if (!this.#isStale && !this.#isUnfinished) return;
    const hasNews = this.#isStale;
    this.keepWalls();
    this.#isStale = false;
    this.#isUnfinished = this.show(hasNews);
  }

  #advance(dt: number): void {
    this.guard(() => {
      this.options.beforeStep?.(dt);
      if (this.isDestroyed) return;
      this.prepareStep();
      const start = performance.now();
      this.world.step(dt);
      this.#stepMilliseconds = performance.now() - start;
      this.#pacer.record(this.#stepMilliseconds);
      if (!this.isDestroyed) this.hand.steady();
    });
  }

  #fail(error: unknown): void {
    this.#pause();
    (this.options.onError ?? console.error)(error);
  }
}
