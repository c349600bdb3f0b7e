// What tools/bundler makes of Emscripten's output.

declare module "#engine" {
  export default function link(options: {
    instantiateWasm(
      imports: WebAssembly.Imports,
      done: (instance: WebAssembly.Instance) => void,
    ): void;
  }): Promise<unknown>;
}

declare module "#engine-wasm" {
  /** Gzipped, in base64. */
  const text: string;
  export default text;
}
