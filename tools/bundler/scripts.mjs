// Bundles TypeScript with esbuild.

import { resolve } from "node:path";
import { build } from "esbuild";
import { minify } from "terser";
import { enginePlugin } from "./engine.mjs";
import { cached } from "./files.mjs";

/** The package's entry points, by the name that they are imported under. */
export const entries = {
  carom: { source: "web/api/index.ts", name: "carom" },
  "carom/canvas": { source: "web/canvas/index.ts", name: "canvas" },
  "carom/scene": { source: "web/scene/index.ts", name: "scene" },
};

function packagePlugin(isEntry) {
  return {
    name: "package",
    setup(bundler) {
      bundler.onResolve({ filter: /^carom(\/canvas|\/scene)?$/ }, ({ path }) =>
        isEntry
          ? { path: `./${entries[path].name}.js`, external: true }
          : { path: resolve(entries[path].source) },
      );
    },
  };
}

/**
 * The minified text of a script or style sheet and all that it imports. In one of the package's entry
 * points (`isEntry`) the others stay imports, so that a program holds one copy of each.
 */
export async function bundle(source, { isEntry = false, ...options } = {}) {
  const { outputFiles } = await build({
    entryPoints: [source],
    bundle: true,
    minify: true,
    write: false,
    format: "esm",
    target: "es2022",
    loader: { ".svg": "dataurl" },
    plugins: [enginePlugin, packagePlugin(isEntry)],
    logLevel: "warning",
    ...options,
  });
  return outputFiles[0].text;
}

/**
 * A script of the package, which Terser makes a kilobyte smaller still. It also keeps Embind's
 * `var a = pop(), f = pop(); f(a)` from webpack 5.114, which would swap the two.
 */
export async function packageScript(source, options) {
  const [text, module] = [await bundle(source, options), options.format !== "iife"];
  const shorten = async () => (await minify(text, { module, ecma: 2020 })).code;
  return cached(source, ["package-lock.json", "tools/bundler/scripts.mjs"], shorten, text);
}
