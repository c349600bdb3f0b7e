// Makes the two modules that the API imports of Emscripten's output: "#engine", the glue, and
// "#engine-wasm", the packed wasm.

import { existsSync, readFileSync } from "node:fs";
import { cached, readText } from "./files.mjs";
import { packed } from "./packed-wasm.mjs";

const [gluePath, wasmPath] = ["build/wasm/engine.mjs", "build/wasm/engine.wasm"];
const packer = ["package-lock.json", "tools/bundler/packed-wasm.mjs", "web/api/columns.ts"];
const pack = async () => JSON.stringify(await packed(readFileSync(wasmPath)));

const makers = {
  "#engine": () => ({ contents: readText(gluePath) }),
  "#engine-wasm": async () => ({
    contents: await cached(wasmPath, [wasmPath, ...packer], pack),
    loader: "json",
  }),
};
const made = {};

export const enginePlugin = {
  name: "engine",
  setup(bundler) {
    // The glue would find engine.wasm by its own address, but is always handed the wasm.
    bundler.initialOptions.define = { "import.meta.url": '""' };
    bundler.onResolve({ filter: /^#engine(-wasm)?$/ }, ({ path }) => {
      if (!existsSync(gluePath)) {
        return { errors: [{ text: "the wasm is not built yet: run tools/build without --js" }] };
      }
      return { path, namespace: "engine" };
    });
    bundler.onLoad(
      { filter: /./, namespace: "engine" },
      ({ path }) => (made[path] ??= makers[path]()),
    );
  },
};
