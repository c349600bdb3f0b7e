// Makes the two modules that the API imports of Emscripten's output: "#engine", the glue as it is,
// and "#engine-wasm", the wasm as text.

import { existsSync, readFileSync } from "node:fs";
import { resolve } from "node:path";
import { asText } from "./wasm-text.mjs";

const [gluePath, wasmPath] = ["build/wasm/engine.mjs", "build/wasm/engine.wasm"];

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
