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
  /** The wasm as LZMA in base64, and its size unpacked. */
  export const packed: string;
  export const size: number;
  /** The module that unpacks it, in base64. */
  export const unpacker: string;
}
