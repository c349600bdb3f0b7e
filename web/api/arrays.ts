import { checked, doubles, engine, listStart } from "./engine.ts";
import type { CircleArrays } from "./types.ts";

const columns = ["id", "cx", "cy", "r", "vx", "vy", "angle"] as const;

type Column = Uint32Array | Float64Array;

/** Copies the circles out of wasm memory, whose views would be emptied when it grows. */
export class ArrayReader {
  #arrays?: CircleArrays;
  /** Each column's storage, which is kept while the count changes. */
  readonly #buffers: ArrayBuffer[] = [];
  readonly #sources: Column[] = [];

  read(where: string, world: number): CircleArrays {
    const count = checked(where, engine.arrays(world));
    if (this.#arrays?.count !== count) this.#arrays = this.#allocate(count);
    const heap = doubles();
    const start = listStart();
    for (let index = 0; index < columns.length && count > 0; index++) {
      const address = heap[start + index];
      if (this.#sources[index]?.length !== count || this.#sources[index].byteOffset !== address) {
        this.#sources[index] = view(index, heap.buffer, address, count);
      }
      this.#arrays[columns[index]].set(this.#sources[index]);
    }
    return this.#arrays;
  }

  #allocate(count: number): CircleArrays {
    const views = columns.map((name, index) => {
      const room = this.#buffers[index]?.byteLength ?? -1;
      if (room < 8 * count) this.#buffers[index] = new ArrayBuffer(Math.max(8 * count, 2 * room));
      return [name, view(index, this.#buffers[index], 0, count)];
    });
    return { count, ...Object.fromEntries(views) } as CircleArrays;
  }
}

function view(column: number, buffer: ArrayBuffer, offset: number, count: number): Column {
  return new (columns[column] === "id" ? Uint32Array : Float64Array)(buffer, offset, count);
}
