/** The <carom-world> element: a world of its own, shown on a canvas or by its children. */

import { type Bounds, createWorld, type Scene, type World } from "carom";
import { boundsFor } from "../canvas/framing.ts";
import { checkOptions, liveOptions, type ViewOptions } from "../canvas/options.ts";
import type { View } from "../canvas/view-types.ts";
import { mount } from "../canvas/view.ts";
import { type ElementsOptions, mountElements } from "../dom/index.ts";
import {
  attributeOf,
  givenValue,
  mistakesOf,
  NAMES,
  OPTIONS,
  reflectAttributes,
} from "./attributes.ts";
import { ballsOptions, misfitsOf } from "./balls.ts";
import { DEFER } from "./hydration.ts";
import { Outcome } from "./outcome.ts";
import { Shadow } from "./shadow.ts";
import { childrenParsed, inlineScriptOf, sceneOf } from "./source.ts";
import type { CaromWorldElement } from "./types.ts";

const TAG = "carom-world";

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** Registers the element, unless there is no DOM or another copy of the library has done so. */
export function defineElement(): void {
  if (typeof customElements === "undefined" || customElements.get(TAG)) return;

  class CaromWorld extends HTMLElement implements CaromWorldElement {
    static readonly observedAttributes = [...NAMES.map(attributeOf), DEFER];

    declare src: string;
    declare balls: string;
    declare obstacles: string;
    declare debug: boolean;
    declare axes: boolean;
    declare upright: boolean;
    declare imageFit: "cover" | "contain";
    declare interactive: boolean | "circles";
    declare fit: boolean;
    declare paused: boolean;
    declare walls: boolean | "open";
    declare width: number | string | null;
    declare height: number | string | null;

    static {
      reflectAttributes(this.prototype);
    }

    readonly #shadow = new Shadow(this);
    #scene: Scene | null = null;
    /** The child <script> that the present load read. */
    #inlineHtml: string | undefined;
    #options = this.#watch({});
    #outcome = new Outcome();
    /** Stands from the start of a load until its world is dropped. */
    #load: AbortController | null = null;
    #world: World | null = null;
    #view: View | null = null;
    #fitted: Bounds | null = null;
    /** What the last view of this world was, when the element was moved. */
    #wasPaused: boolean | undefined;

    constructor() {
      super();
      // What was assigned before this class was defined would hide its accessor.
      for (const name of [...NAMES, "options", "scene"] as const) {
        if (!Object.hasOwn(this, name)) continue;
        const early = this[name];
        Reflect.deleteProperty(this, name);
        Reflect.set(this, name, early);
      }
      // While an element is upgraded, no callback tells of the attributes that it sets.
      Object.assign(this.#options, this.#optionsOfAttributes());
      this.#showAttributes();
      new MutationObserver(() => {
        if (inlineScriptOf(this)?.outerHTML !== this.#inlineHtml) this.#reload();
      }).observe(this, {
        childList: true,
        subtree: true,
        characterData: true,
        attributeFilter: ["type"],
      });
    }

    get scene(): Scene | null {
      return this.#scene;
    }

    set scene(scene: Scene | null | undefined) {
      if (!scene && !this.#scene) return;
      this.#scene = scene || null;
      this.#reload();
    }

    get ready(): Promise<World> {
      return this.#outcome.promise;
    }

    get world(): World | null {
      return this.#world;
    }

    get view(): View | null {
      return this.#view;
    }

    get options(): ViewOptions {
      return this.#options;
    }

    set options(given: ViewOptions | null | undefined) {
      const options = given || {};
      checkOptions(TAG, options);
      this.#options = this.#watch({ ...this.#optionsOfAttributes(), ...options });
      this.#passOptions();
    }

    reset(): Promise<World> {
      this.#reload();
      return this.ready;
    }

    connectedCallback(): void {
      if (this.#world) this.#mount(this.#world);
      else void this.#start();
    }

    disconnectedCallback(): void {
      this.#unmount();
      // An element that is only being moved is back before this runs, and keeps its world.
      queueMicrotask(() => {
        if (!this.isConnected) this.#drop();
      });
    }

    attributeChangedCallback(name: string, before: string | null, now: string | null): void {
      this.#showAttributes();
      const option = OPTIONS.find((known) => attributeOf(known) === name);
      if (option) Reflect.set(this.#options, option, givenValue(this, option));
      else if (name === "fit") this.#passOptions();
      else if (name === "paused") this.#setPaused(this.paused);
      else if (name === DEFER) void this.#start();
      else if (name === "balls" || name === "obstacles" || (name === "src" && !this.#scene)) {
        if (before !== now) this.#reload();
      }
    }

    #showAttributes(): void {
      this.#shadow.showChildren(this.hasAttribute("balls"));
      this.#shadow.resize(this);
      this.#showMistakes();
    }

    #showMistakes(): void {
      this.#shadow.showMistakes([...mistakesOf(this), ...misfitsOf(this, this.#options)]);
    }

    #optionsOfAttributes(): ViewOptions {
      const entries = OPTIONS.map((name) => [name, givenValue(this, name)] as const);
      return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
    }

    #setPaused(isPaused: boolean): void {
      this.#wasPaused = isPaused;
      if (isPaused) this.#view?.pause();
      else this.#view?.play();
    }

    #watch(options: ViewOptions): ViewOptions {
      return liveOptions(TAG, options, () => {
        this.#passOptions();
      });
    }

    readonly #onError = (error: unknown): void => {
      this.#shadow.showFailure(messageOf(error));
      console.error(error);
    };

    #viewOptions(world: World): ViewOptions & ElementsOptions {
      const options = { ...this.#options };
      options.onError ??= this.#onError;
      if (this.balls) return ballsOptions(this, options);
      if (this.fit) options.bounds ??= this.#fitted ??= boundsFor(world, { tight: true });
      return options;
    }

    #passOptions(): void {
      this.#showMistakes();
      if (!this.#view || !this.#world) return;
      const [{ options }, wanted] = [this.#view, this.#viewOptions(this.#world)];
      for (const name of Object.keys({ ...options, ...wanted }) as (keyof ViewOptions)[]) {
        if (options[name] !== wanted[name]) Reflect.set(options, name, wanted[name]);
      }
    }

    #reload(): void {
      if (!this.#load) return;
      this.#drop();
      void this.#start();
    }

    async #start(): Promise<void> {
      if (this.#load || !this.isConnected || this.hasAttribute(DEFER)) return;
      const { signal } = (this.#load = new AbortController());
      const name = (!this.#scene && this.src) || "the scene";
      try {
        await childrenParsed(this);
        if (signal.aborted) return;
        this.#inlineHtml = inlineScriptOf(this)?.outerHTML;
        const world = await createWorld(await sceneOf(this, signal));
        if (signal.aborted) {
          world.dispose();
          return;
        }
        this.#world = world;
        if (this.isConnected) this.#mount(world);
        this.#outcome.resolve(world);
      } catch (error) {
        if (signal.aborted) return;
        this.#shadow.showFailure(`Cannot show ${name}: ${messageOf(error)}`);
        this.#outcome.reject(error);
      }
      this.#outcome.isSettled = true;
    }

    #mount(world: World): void {
      if (this.#view) return;
      const options = this.#viewOptions(world);
      const view = this.balls
        ? mountElements(this, world, options)
        : mount(this.#shadow.canvas, world, options);
      // The page may call `play` on the view itself, and the error that paused it is then over.
      const play = view.play.bind(view);
      view.play = () => {
        this.#shadow.showFailure("");
        play();
      };
      if (this.#wasPaused ?? this.paused) view.pause();
      this.#view = view;
    }

    #unmount(): void {
      this.#wasPaused = this.#view?.paused;
      this.#view?.destroy();
      this.#view = null;
    }

    #drop(): void {
      this.#load?.abort();
      this.#unmount();
      this.#world?.dispose();
      this.#load = this.#world = this.#fitted = null;
      this.#wasPaused = undefined;
      this.#shadow.wipe();
      // Whoever waits for a load that was overtaken gets the next one.
      if (this.#outcome.isSettled) this.#outcome = new Outcome();
    }
  }

  customElements.define(TAG, CaromWorld);
}
