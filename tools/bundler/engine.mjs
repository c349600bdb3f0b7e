// Makes the two modules that the API imports of Emscripten's output: "#engine", the glue as it is,
// and "#engine-wasm", the wasm as ASCII text, which web/api/load.ts reads back.
//
// Base64 would hide the wasm's repeats from a server's gzip, at a cost of three tenths. Packing it
// first would need DecompressionStream, which Jest's jsdom hides. So each byte is written by itself,
// as its rank by frequency: the commonest take one character, and the rest two.

import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";

const [gluePath, wasmPath] = ["build/wasm/engine.mjs", "build/wasm/engine.wasm"];

/** The digits run from "#". The two characters after them each announce a digit of a higher rank. */
const [zero, base] = ["#".charCodeAt(0), 90];

function asText(wasm) {
  const counts = new Uint32Array(256);
  for (const byte of wasm) counts[byte]++;
  const ranked = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const codes = [];
  for (const [rank, byte] of ranked.entries()) {
    const prefix = rank < base ? [] : [zero + base - 1 + Math.floor(rank / base)];
    codes[byte] = String.fromCharCode(...prefix, zero + (rank % base));
  }
  return {
    size: wasm.length,
    zero,
    base,
    ranked,
    text: Array.from(wasm, (byte) => codes[byte]).join(""),
  };
}

let wasmModule;

export const enginePlugin = {
  name: "engine",
  setup(bundler) {
    // The glue would find engine.wasm by its own address, but is always handed the wasm.
    bundler.initialOptions.define = { "import.meta.url": '""' };
    bundler.onResolve({ filter: /^#engine(-wasm)?$/ }, ({ path }) => {
      if (!existsSync(gluePath)) {
        return { errors: [{ text: "the wasm is not built yet: run tools/build without --js" }] };
      }
      return path === "#engine" ? { path: resolve(gluePath) } : { path, namespace: "wasm" };
    });
    bundler.onLoad({ filter: /./, namespace: "wasm" }, () => {
      wasmModule ??= JSON.stringify(asText(readFileSync(wasmPath)));
      return { contents: wasmModule, loader: "json" };
    });
  },
};
