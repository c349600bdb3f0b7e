/** Turns the wasm that this file carries into a running module. */

import link from "#engine";
import { packed, size } from "#engine-wasm";
import { unpackLzma } from "./lzma.ts";

export async function loadModule(): Promise<unknown> {
  try {
    const compiled = await WebAssembly.compile(unpackLzma(atob(packed), size));
    return await new Promise((resolve, reject) => {
      link({
        instantiateWasm(imports, done): void {
          WebAssembly.instantiate(compiled, imports).then(done, reject);
        },
      }).then(resolve, reject);
    });
  } catch (cause) {
    throw new Error(
      "createWorld: WebAssembly could not start. Carom needs WebAssembly with SIMD, and a Content " +
        `Security Policy must allow 'wasm-unsafe-eval' in script-src. (${String(cause)})`,
      { cause },
    );
  }
}
