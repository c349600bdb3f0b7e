/** Turns the wasm that this file carries into a running module. */

// The wasm comes first, so that all the JavaScript lies together in a bundle, and gzips better.
import packed from "#engine-wasm";
import link, { type MainModule } from "#engine";
import { parts } from "./columns.ts";

async function inflated(base64: string, size: number): Promise<Uint8Array> {
  const text = atob(base64);
  const deflated = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) deflated[at] = text.charCodeAt(at);

  // Jest's jsdom hides the platform's streams.
  const platform =
    "DecompressionStream" in globalThis ? globalThis : process.getBuiltinModule("stream/web");
  const { readable, writable } = new platform.DecompressionStream("deflate");
  const [reader, writer] = [readable.getReader(), writable.getWriter()];
  void writer.write(deflated);
  void writer.close();
  const bytes = new Uint8Array(size);
  for (let at = 0, chunk; (chunk = (await reader.read()).value); at += chunk.length)
    bytes.set(chunk, at);
  return bytes;
}

/** Undoes tools/bundler/packed-wasm.mjs. */
function interleaved(columns: Uint8Array): Uint8Array<ArrayBuffer> {
  const [wasm, from] = [new Uint8Array(columns), [...packed.starts]];
  for (let at = 0, part = parts[0]; at < packed.codeSize; at++) {
    wasm[at] = columns[from[part.column]++];
    part = parts[part.next[wasm[at]]];
  }
  return wasm;
}

/** `hooks` are the functions that the C++ calls. */
export async function loadModule(hooks: object): Promise<MainModule> {
  try {
    const wasm = interleaved(await inflated(packed.base64, packed.size));
    return await new Promise((resolve, reject) => {
      link({
        ...hooks,
        instantiateWasm(imports: WebAssembly.Imports, done: (instance: unknown) => void): void {
          WebAssembly.instantiate(wasm, imports).then(({ instance }) => done(instance), reject);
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
