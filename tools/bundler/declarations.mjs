// The package's .d.ts files, one beside each entry point.

import { cached, filesUnder } from "./files.mjs";
import { entries } from "./scripts.mjs";

const points = Object.values(entries);

async function makeDeclarations() {
  const [{ rollup }, { dts }] = await Promise.all([import("rollup"), import("rollup-plugin-dts")]);
  const bundle = await rollup({
    input: Object.fromEntries(points.map(({ name, source }) => [name, source])),
    external: [...Object.keys(entries), "preact", "react"],
    // Drops the bare imports of those two frameworks, which a user need not have.
    treeshake: { moduleSideEffects: "no-external" },
    plugins: [dts({ tsconfig: "web/tsconfig.json", compilerOptions: { noCheck: true } })],
  });
  const { output } = await bundle.generate({
    paths: (id) => (id in entries ? `./${entries[id].name}.js` : id),
  });
  return Object.fromEntries(output.map(({ fileName, code }) => [`dist/${fileName}`, code]));
}

/** Maps paths under dist/ to their text. */
export function declarations() {
  const sources = filesUnder("web").filter((path) => !/^web\/(examples|page)\//.test(path));
  const inputs = ["package-lock.json", ...sources, ...filesUnder("tools/bundler")];
  return cached("declarations", inputs, makeDeclarations);
}
