/** Turns the wasm that this file carries into a running module. */

import link, { type MainModule } from "#engine";
import { base, ranked, size, text, zero } from "#engine-wasm";

function bytes(): Uint8Array<ArrayBuffer> {
  const wasm = new Uint8Array(size);
  for (let [index, at] = [0, 0]; index < size; index++) {
    let rank = text.charCodeAt(at++) - zero;
    if (rank >= base) rank = (rank - base + 1) * base + text.charCodeAt(at++) - zero;
    wasm[index] = ranked[rank];
  }
  return wasm;
}

/** `hooks` are the functions that the C++ calls. */
export async function loadModule(hooks: object): Promise<MainModule> {
  try {
    return await new Promise((resolve, reject) => {
      link({
        ...hooks,
        instantiateWasm(imports: WebAssembly.Imports, done: (instance: unknown) => void): void {
          WebAssembly.instantiate(bytes(), imports).then(({ instance }) => done(instance), reject);
        },
      }).then(resolve, reject);
    });
  } catch (cause) {
    throw new Error(
      "createWorld: WebAssembly could not start. Carom needs WebAssembly with SIMD, and leave to " +
        "compile it: a Content Security Policy must allow 'wasm-unsafe-eval' in script-src, and " +
        `edge runtimes such as Cloudflare Workers forbid it. (${String(cause)})`,
      { cause },
    );
  }
}
