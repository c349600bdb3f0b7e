/** Many circles at once, as typed arrays. */

import type * as Inner from "#engine";
import { asFields, asId, checkNumbers } from "./checks.ts";
import { attempt } from "./engine.ts";
import { form, typed } from "./fields.ts";
import type { CircleArrays } from "./types.ts";

const usualColumns = ["id", "cx", "cy", "r", "vx", "vy", "angle"] as const;
/** The engine leaves these empty until a world needs them. */
const tableColumns = ["spinX", "spinY"] as const;
const columns = [...usualColumns, ...tableColumns];
const columnsForm = form(typed("numbers", "id cx cy r vx vy ax ay spinX spinY"));

/** Copies the circles out of wasm memory, whose views would be emptied when it grows. */
export class ArrayReader {
  readonly #world: Inner.World;
  readonly #source: Inner.CircleArrays;
  /** Of the source, which stays in place while the count does. */
  #views: CircleArrays | undefined;
  #arrays: CircleArrays | undefined;
  /** Each column's storage, which is kept while the count changes. */
  readonly #buffers: ArrayBuffer[] = [];

  constructor(world: Inner.World, source: Inner.CircleArrays) {
    this.#world = world;
    this.#source = source;
  }

  read(where: string): CircleArrays {
    const old = this.#views;
    // A fill that fails may have moved some of the columns.
    this.#views = undefined;
    const count = attempt(where, () => this.#source.fill(this.#world));
    const isSame = old?.id.length === count && old.spinX.length === this.#source.spinCount();
    this.#views = isSame ? old : (this.#source.views() as CircleArrays);
    if (this.#arrays?.count !== count) this.#arrays = this.#allocate(count);
    if (count > 0) for (const name of usualColumns) this.#arrays[name].set(this.#views[name]);
    if (this.#views.spinX.length > 0) {
      for (const name of tableColumns) this.#arrays[name].set(this.#views[name]);
    } else if (!isSame) {
      for (const name of tableColumns) this.#arrays[name].fill(0);
    }
    return this.#arrays;
  }

  #allocate(count: number): CircleArrays {
    const views = columns.map((name, index) => {
      const room = this.#buffers[index]?.byteLength ?? -1;
      if (room < 8 * count) this.#buffers[index] = new ArrayBuffer(Math.max(8 * count, 2 * room));
      const Column = name === "id" ? Uint32Array : Float64Array;
      return [name, new Column(this.#buffers[index], 0, count)];
    });
    return { count, ...Object.fromEntries(views) } as CircleArrays;
  }
}

export function setArrays(where: string, world: Inner.World, given: unknown): void {
  const lists = { ...asFields(where, "the columns", given, columnsForm) };
  for (const [name, list] of Object.entries(lists as Record<string, unknown[] | undefined>)) {
    if (list === undefined) continue;
    checkNumbers(where, name, list);
    if (name === "id") for (let index = 0; index < list.length; index++) asId(where, list[index]);
  }
  attempt(where, () => world.setArrays(lists));
}
