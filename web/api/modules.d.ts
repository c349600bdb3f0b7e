/** What tools/bundler/wasm-text.mjs makes of engine.wasm. */
declare module "#engine-wasm" {
  const code: { text: string } & Record<"size" | "zero" | "base", number> &
    Record<"ranked" | "firstOperand" | "partAfter" | "columnOf" | "starts", number[]>;
  export default code;
}

declare namespace WebAssembly {
  /** A C++ exception that has left the wasm. */
  class Exception {}
}
