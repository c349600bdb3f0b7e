// Builds a framework's user's program, which imports the built package by its name.

import { build } from "esbuild";
import { root } from "./browser.mjs";

/** With React's development build, which reports every mistake. */
export async function bundle(contents, options = {}) {
  const { outputFiles } = await build({
    stdin: { contents, loader: "jsx", resolveDir: root },
    define: { "process.env.NODE_ENV": '"development"' },
    jsx: "automatic",
    bundle: true,
    write: false,
    ...options,
  });
  return outputFiles[0].text;
}
