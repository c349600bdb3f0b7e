/** What tools/bundler/engine.mjs makes of engine.wasm. */
declare module "#engine-wasm" {
  export const size: number, zero: number, base: number, ranked: number[], text: string;
}

declare namespace WebAssembly {
  /** A C++ exception that has left the wasm. */
  class Exception {}
}
