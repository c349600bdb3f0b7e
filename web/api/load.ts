/** Turns the wasm that this file carries into a running module. */

import link from "#engine";
import { packed, size, unpacker } from "#engine-wasm";

/** The exports of web/bindings/unpacker.cpp. */
interface Unpacker {
  memory: WebAssembly.Memory;
  packedAddress(): number;
  unpack(size: number): number;
}

function bytesOf(base64: string): Uint8Array<ArrayBuffer> {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let index = 0; index < text.length; index++) bytes[index] = text.charCodeAt(index);
  return bytes;
}

async function unpack(): Promise<Uint8Array<ArrayBuffer>> {
  const { instance } = await WebAssembly.instantiate(bytesOf(unpacker));
  const calls = instance.exports as unknown as Unpacker;
  const { buffer } = calls.memory;
  new Uint8Array(buffer).set(bytesOf(packed), calls.packedAddress());
  return new Uint8Array(buffer, calls.unpack(size), size);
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
