/** Turns the wasm that this file carries into a running module. */

import link, { type MainModule } from "#engine";
import code from "#engine-wasm";

/** Undoes tools/bundler/wasm-text.mjs. */
function bytes(): Uint8Array<ArrayBuffer> {
  const { size, zero, base, ranked, firstOperand, partAfter, columnOf, starts, text } = code;
  const [wasm, at] = [new Uint8Array(size), [...starts]];
  for (let [index, part] = [0, 0]; index < size; index++) {
    const column = columnOf[part];
    let rank = text.charCodeAt(at[column]++) - zero;
    if (rank >= base) rank = (rank - base + 1) * base + text.charCodeAt(at[column]++) - zero;
    const byte = (wasm[index] = ranked[rank]);
    if (part === 0) part = firstOperand[byte];
    else if (byte < 0x80) part = partAfter[part];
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
