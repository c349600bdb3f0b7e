/** The <carom-world> element: a canvas, a view and a world of its own. */

import { createWorld, type Scene, type World } from "carom";
import { parseScene } from "carom/scene";
import { boundsFor } from "./framing.ts";
import { type Bounds, checkOptions, liveOptions, type ViewOptions } from "./options.ts";
import { tutorialBounds, tutorialScene } from "./tutorial-scene.ts";
import { mount, type View } from "./view.ts";

export interface CaromWorldElement extends HTMLElement {
  /** These five are its attributes. */
  src: string;
  debug: boolean;
  axes: boolean;
  interactive: boolean;
  /** Frames the scene once, with `boundsFor`, unless `bounds` are given. */
  fit: boolean;
  /** Gives the world once it runs, or the reason why it cannot. Each new load has a new promise. */
  readonly ready: Promise<World>;
  /** `null` until `ready`, and again after the element leaves the page, which disposes of it. */
  readonly world: World | null;
  readonly view: View | null;
  /** Those of `mount`. Assign an object, or to one field. They outlast a change of `src`. */
  options: ViewOptions;
}

declare global {
  interface HTMLElementTagNameMap {
    "carom-world": CaromWorldElement;
  }
}

const TAG = "carom-world";
const FLAGS = ["debug", "axes", "interactive"] as const;
const ATTRIBUTES = ["src", "fit", ...FLAGS] as const;

const STYLE = `
:host { display: block; position: relative; width: 400px; max-width: 100%; aspect-ratio: 1 }
:host([hidden]) { display: none }
canvas { position: absolute; inset: 0; width: 100%; height: 100% }
p { position: absolute; inset: 0 0 auto; max-height: 100%; box-sizing: border-box; margin: 0;
  padding: 0.75em; overflow: auto; overflow-wrap: anywhere; font: 14px/1.4 system-ui, sans-serif;
  color: #8c1d18; background: #fdf0ef }
p:empty { padding: 0 }`;

async function fetchScene(src: string, signal: AbortSignal): Promise<Scene> {
  const response = await fetch(src, { signal }).catch((error: unknown) => {
    if (new URL(src, document.baseURI).protocol !== "file:") throw error;
    throw new Error("browsers do not fetch from file://, so put the page on a server");
  });
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  return parseScene(new Uint8Array(await response.arrayBuffer()));
}

function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

/** A promise that is settled from outside. Nobody need wait for it, even if it fails. */
class Outcome {
  isSettled = false;
  resolve!: (world: World) => void;
  reject!: (error: unknown) => void;
  readonly promise = new Promise<World>((resolve, reject) => {
    Object.assign(this, { resolve, reject });
  });

  constructor() {
    this.promise.catch(() => undefined);
  }
}

/** Registers the element, unless there is no DOM or another copy of the library has done so. */
export function defineElement(): void {
  if (typeof customElements === "undefined" || customElements.get(TAG)) return;

  class CaromWorld extends HTMLElement implements CaromWorldElement {
    static readonly observedAttributes = ATTRIBUTES;

    declare src: string;
    declare debug: boolean;
    declare axes: boolean;
    declare interactive: boolean;
    declare fit: boolean;

    static {
      for (const name of ATTRIBUTES) {
        Object.defineProperty(this.prototype, name, {
          get(this: CaromWorld) {
            return name === "src" ? (this.getAttribute(name) ?? "") : this.#hasFlag(name);
          },
          set(this: CaromWorld, value: string | boolean | null | undefined) {
            if (value || (value === "" && name !== "src"))
              this.setAttribute(name, value === true ? "" : value);
            else this.removeAttribute(name);
          },
        });
      }
    }

    readonly #canvas = document.createElement("canvas");
    readonly #message = document.createElement("p");
    #options = this.#watch({});
    #outcome = new Outcome();
    /** Stands from the start of a load until its world is dropped. */
    #load: AbortController | null = null;
    #world: World | null = null;
    #view: View | null = null;
    #fitted: Bounds | null = null;
    /** What the last view of this world was, when the element was moved. */
    #wasPaused = false;

    constructor() {
      super();
      // Unlike a <style>, a constructed sheet is allowed under a strict content security policy.
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(STYLE);
      const root = this.attachShadow({ mode: "open" });
      root.adoptedStyleSheets = [sheet];
      this.#message.role = "alert";
      root.append(this.#canvas, this.#message);
      // What was assigned before this class was defined would hide its accessor.
      for (const name of [...ATTRIBUTES, "options"] as const) {
        if (!Object.hasOwn(this, name)) continue;
        const early = this[name];
        Reflect.deleteProperty(this, name);
        Reflect.set(this, name, early);
      }
      // While an element is upgraded, no callback tells of the attributes that it sets.
      for (const name of FLAGS) if (this[name]) this.#options[name] = true;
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

    set options(options: ViewOptions) {
      checkOptions(TAG, options);
      const flags = FLAGS.filter((name) => this.#hasFlag(name)).map((name) => [name, true]);
      this.#options = this.#watch({ ...(Object.fromEntries(flags) as ViewOptions), ...options });
      this.#passOptions();
    }

    connectedCallback(): void {
      if (this.#world) this.#mount(this.#world);
      else if (!this.#load) void this.#start();
    }

    disconnectedCallback(): void {
      this.#unmount();
      // An element that is only being moved is back before this runs, and keeps its world.
      queueMicrotask(() => {
        if (!this.isConnected) this.#drop();
      });
    }

    attributeChangedCallback(name: string, before: string | null, now: string | null): void {
      const flag = FLAGS.find((known) => known === name);
      if (flag) this.#options[flag] = this.#hasFlag(flag);
      else if (name === "fit") this.#passOptions();
      else if (before !== now && this.#load) {
        this.#drop();
        if (this.isConnected) void this.#start();
      }
    }

    /** Some frameworks write `debug="false"` where they mean no attribute. */
    #hasFlag(name: string): boolean {
      return (this.getAttribute(name) ?? "false") !== "false";
    }

    #watch(options: ViewOptions): ViewOptions {
      return liveOptions(TAG, options, () => {
        this.#passOptions();
      });
    }

    #passOptions(): void {
      if (!this.#view || !this.#world) return;
      const { options } = this.#view;
      for (const name of Object.keys(options)) Reflect.deleteProperty(options, name);
      Object.assign(options, this.#options);
      if (this.fit) options.bounds ??= this.#fitted ??= boundsFor(this.#world);
      if (!this.src) options.bounds ??= tutorialBounds;
      options.onError ??= (error) => {
        this.#message.textContent = messageOf(error);
        console.error(error);
      };
    }

    async #start(): Promise<void> {
      const { signal } = (this.#load = new AbortController());
      const src = this.getAttribute("src");
      try {
        const world = await createWorld(src ? await fetchScene(src, signal) : tutorialScene);
        if (signal.aborted) {
          world.dispose();
          return;
        }
        this.#world = world;
        if (this.isConnected) this.#mount(world);
        this.#outcome.resolve(world);
      } catch (error) {
        if (signal.aborted) return;
        this.#message.textContent = `Cannot show ${src ?? "the scene"}: ${messageOf(error)}`;
        this.#outcome.reject(error);
      }
      this.#outcome.isSettled = true;
    }

    #mount(world: World): void {
      this.#view ??= mount(this.#canvas, world);
      if (this.#wasPaused) this.#view.pause();
      this.#passOptions();
    }

    #unmount(): void {
      this.#wasPaused = this.#view?.paused ?? false;
      this.#view?.destroy();
      this.#view = null;
    }

    #drop(): void {
      this.#load?.abort();
      this.#unmount();
      this.#world?.dispose();
      this.#load = this.#world = this.#fitted = null;
      this.#wasPaused = false;
      this.#message.textContent = "";
      this.#canvas.getContext("2d")?.clearRect(0, 0, this.#canvas.width, this.#canvas.height);
      // Whoever waits for a load that was overtaken gets the next one.
      if (this.#outcome.isSettled) this.#outcome = new Outcome();
    }
  }

  customElements.define(TAG, CaromWorld);
}
