// The games' rules know nothing of a page, so Node can play them.

import { fileURLToPath } from "node:url";
import { build } from "esbuild";

export { createWorld } from "../../dist/carom.js";

/** All that these TypeScript files of web/examples export. */
export async function load(...paths) {
  const { outputFiles } = await build({
    stdin: {
      contents: paths.map((path) => `export * from "./${path}";`).join("\n"),
      resolveDir: fileURLToPath(new URL("../../web/examples", import.meta.url)),
    },
    bundle: true,
    format: "esm",
    write: false,
  });
  const code = Buffer.from(outputFiles[0].contents).toString("base64");
  return import(`data:text/javascript;base64,${code}`);
}

export const { seededRandom } = await load("common/maths.ts");
