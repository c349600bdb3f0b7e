/** Turns the wasm that this file carries into a running module. */

// The wasm comes first, so that all the JavaScript lies together in a bundle, and gzips better.
import code from "#engine-wasm";
import link, { type MainModule } from "#engine";

/** Undoes tools/bundler/wasm-text.mjs. */
function bytes(): Uint8Array<ArrayBuffer> {
  const { size, zero, base, dataStart, columnOf, next, rarities, starts, text } = code;
  // Each column's bytes by rarity. Sorting whole numbers needs no comparison, which would be slow.
  const ranked = new Uint8Array(256 * rarities.length);
  for (const [column, list] of rarities.entries()) {
    ranked.set(
      new Uint16Array(list.map((rarity, byte) => 256 * rarity + byte)).sort(),
      256 * column,
    );
  }
  const [wasm, at] = [new Uint8Array(size), [...starts]];
  for (let index = 0, part = 0; index < size; index++) {
    if (index === dataStart) part = 1;
    const column = columnOf[part];
    let rank = text.charCodeAt(at[column]++) - zero;
    if (rank >= base) rank = (rank - base + 1) * base + text.charCodeAt(at[column]++) - zero;
    const byte = (wasm[index] = ranked[256 * column + rank]);
    part = next.charCodeAt(256 * part + byte) - zero;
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
