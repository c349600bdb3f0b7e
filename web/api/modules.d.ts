/** What tools/bundler/packed-wasm.mjs makes of engine.wasm. */
declare module "#engine-wasm" {
  const code: { size: number; codeSize: number; starts: number[]; base64: string };
  export default code;
}

declare const process: { getBuiltinModule(name: "stream/web"): typeof globalThis };

declare namespace WebAssembly {
  /** A C++ exception that has left the wasm. */
  class Exception {}
}
