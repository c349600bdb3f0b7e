import type * as Inner from "#engine";
import { ArrayReader } from "./arrays.ts";
import { attempt, engine } from "./engine.ts";
import { Items } from "./items.ts";
import { Listeners } from "./listeners.ts";
import { WorldSettings } from "./settings.ts";

function free(handles: readonly Inner.ClassHandle[]): void {
  for (const handle of handles) handle.delete();
}

// It watches the listeners' object, which an unsubscribe function keeps alive and may yet use.
const forgotten = new FinalizationRegistry(free);

/** What a world is made of: the C++ one, and all that JavaScript keeps beside it. */
export class Parts {
  readonly inner: Inner.World;
  readonly settings: WorldSettings;
  readonly items: Items;
  readonly listeners: Listeners;
  #arrays: ArrayReader | undefined;
  /** The C++ objects, which no collector frees. */
  readonly #handles: Inner.ClassHandle[];

  constructor(where: string, original?: Parts) {
    const { World } = engine;
    this.inner = attempt(where, () => (original ? new World(original.inner) : new World()));
    this.settings = new WorldSettings(this.inner, original?.settings);
    this.items = new Items(this.inner, original?.items);
    this.listeners = new Listeners(this.inner);
    this.#handles = [this.inner];
    forgotten.register(this.listeners, this.#handles, this.listeners);
  }

  arrays(where: string): ArrayReader {
    if (!this.#arrays) {
      const source = attempt(where, () => new engine.CircleArrays());
      this.#handles.push(source);
      this.#arrays = new ArrayReader(this.inner, source);
    }
    return this.#arrays;
  }

  dispose(): void {
    this.listeners.dropAll();
    forgotten.unregister(this.listeners);
    free(this.#handles);
  }
}
