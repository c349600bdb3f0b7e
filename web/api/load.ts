/** Turns the wasm that this file carries into a running module. */

import link from "#engine";
import packed from "#engine-wasm";

async function unpack(): Promise<Uint8Array<ArrayBuffer>> {
  const text = atob(packed);
  const gzipped = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) gzipped[index] = text.charCodeAt(index);

  // Gzip ends with the unpacked size. A `Response` would be shorter, but is slow to load in Node.
  const bytes = new Uint8Array(new DataView(gzipped.buffer).getUint32(text.length - 4, true));
  const { readable, writable } = new DecompressionStream("gzip");
  const writer = writable.getWriter();
  void writer.write(gzipped);
  void writer.close();
  const reader = readable.getReader();
  for (let filled = 0; ;) {
    const { value } = await reader.read();
    if (!value) return bytes;
    bytes.set(value, filled);
    filled += value.length;
  }
}

export async function loadModule(): Promise<unknown> {
  try {
    const compiled = await WebAssembly.compile(await unpack());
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
