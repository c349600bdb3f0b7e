/** What tools/bundler/wasm-text.mjs makes of engine.wasm. */
declare module "#engine-wasm" {
  const code: Record<"size" | "zero" | "base" | "dataStart", number> &
    Record<"columnOf" | "starts", number[]> &
    Record<"next" | "text", string> & { rarities: number[][] };
  export default code;
}

declare namespace WebAssembly {
  /** A C++ exception that has left the wasm. */
  class Exception {}
}
