// Bundles TypeScript with esbuild.

import { resolve } from "node:path";
import { build } from "esbuild";
import { enginePlugin } from "./engine.mjs";

/** The package's entry points, by the name that they are imported under. */
export const entries = {
  carom: { source: "web/api/index.ts", name: "carom" },
  "carom/canvas": { source: "web/entries/canvas.ts", name: "canvas" },
  "carom/dom": { source: "web/entries/dom.ts", name: "dom" },
  "carom/scene": { source: "web/scene/index.ts", name: "scene" },
  "carom/react": { source: "web/react/index.ts", name: "react", directive: '"use client";' },
};

/** The path of every file that has given code to a bundle so far. */
export const bundledInputs = new Set();

function packagePlugin(isEntry) {
  return {
    name: "package",
    setup(bundler) {
      bundler.onResolve({ filter: /^carom(\/\w+)?$/ }, ({ path }) =>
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
  const { outputFiles, metafile } = await build({
    entryPoints: [source],
    bundle: true,
    minify: true,
    // Node prints the whole line that an uncaught error was thrown from.
    lineLimit: 400,
    metafile: true,
    write: false,
    format: "esm",
    target: "es2022",
    external: ["react"],
    loader: { ".svg": "dataurl" },
    plugins: [enginePlugin, packagePlugin(isEntry)],
    logLevel: "warning",
    ...options,
  });
  for (const { inputs } of Object.values(metafile.outputs)) {
    for (const path of Object.keys(inputs)) if (inputs[path].bytesInOutput) bundledInputs.add(path);
  }
  return outputFiles[0].text;
}
