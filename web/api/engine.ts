/** The one wasm module that all worlds live in, and the memory through which it is spoken to. */

import { loadModule } from "./load.ts";

/** The calls of web/bindings/bindings.cpp. Each gives NaN if it failed. */
interface Calls {
  create(original: number): number;
  exchangeAddress(unused: 0): number;
  destroy(world: number): number;
  makeList(world: number, length: number): number;
  store(world: number, id: number, xCount: number): number;
  load(world: number, id: number): number;
  reserve(world: number, count: number): number;
  has(world: number, id: number): number;
  remove(world: number, id: number): number;
  clear(world: number): number;
  ids(world: number, kind: number): number;
  step(world: number, dt: number): number;
  time(world: number): number;
  revision(world: number): number;
  arrays(world: number): number;
  settings(world: number): number;
  configure(world: number): number;
  stats(world: number): number;
  applyImpulse(world: number, id: number, x: number, y: number): number;
  dragTo(world: number, id: number, x: number, y: number): number;
  queryCircle(world: number, ...xyrKindMask: number[]): number;
  queryRect(world: number, ...cornersKindMask: number[]): number;
  cast(world: number, ...xyDxDyRMask: number[]): number;
  watch(world: number, type: number, id: number, isOn: number): number;
  events(world: number): number;
  wasmMemory: WebAssembly.Memory;
}

export let engine: Calls;
let loading: Promise<void> | undefined;
let heap = new Float64Array(0);
/** Where in the heap the list's address and length are, and then the shape record. */
let exchange = 0;

export function startEngine(): Promise<void> {
  loading ??= loadModule().then(
    (module) => {
      engine = module as Calls;
      exchange = engine.exchangeAddress(0) / 8;
    },
    (error: unknown) => {
      loading = undefined;
      throw error;
    },
  );
  return loading;
}

/** The size of the wasm memory that all worlds share. It grows, and never shrinks. */
export function memoryBytes(): number {
  return exchange === 0 ? 0 : engine.wasmMemory.buffer.byteLength;
}

/** The wasm memory, until the next call into the engine. Growth empties the old view. */
export function doubles(): Float64Array<ArrayBuffer> {
  if (heap.length === 0) heap = new Float64Array(engine.wasmMemory.buffer);
  return heap;
}

export function recordStart(): number {
  return exchange + 2;
}

export function listStart(): number {
  return doubles()[exchange] / 8;
}

/** The engine's list of numbers, until the next call into it. */
export function list(): Float64Array {
  const start = listStart();
  return heap.subarray(start, start + heap[exchange + 1]);
}

/** A plain copy of part of the list. */
export function listed(from = 0, to = doubles()[exchange + 1]): number[] {
  const start = listStart();
  const numbers: number[] = [];
  for (let index = from; index < to; index++) numbers.push(heap[start + index]);
  return numbers;
}

/** What went wrong in the call that just failed. */
export function failure(where: string): RangeError {
  const bits = new DataView(new ArrayBuffer(8));
  const message = new TextDecoder()
    .decode(new Uint8Array(list()))
    .replace(/#([\da-f]{16})/g, (_, hex: string) => {
      bits.setBigUint64(0, BigInt(`0x${hex}`));
      const value = bits.getFloat64(0);
      const short = value.toExponential().replace("+", "");
      return Math.abs(value) >= 1e9 && short.length < 8 ? short : String(value);
    });
  return new RangeError(`${where}: ${message || "out of memory"}`);
}

/** The result of a call into the engine, unless it failed. */
export function checked(where: string, result: number): number {
  if (Number.isNaN(result)) throw failure(where);
  return result;
}
