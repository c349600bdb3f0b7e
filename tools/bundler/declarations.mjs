// The package's .d.ts files: one beside each entry point, over a tree of what they refer to.

import { dirname, join, relative, resolve } from "node:path";
import { cached, filesUnder } from "./files.mjs";
import { entries } from "./scripts.mjs";

const importPattern = /(from |import\(|import )"([^"]+)"/g;

/** Maps each source file's path, from the root, to its declarations. */
async function emitAll() {
  const { default: ts } = await import("typescript");
  const { config } = ts.readConfigFile("web/tsconfig.json", ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, resolve("web"));
  const program = ts.createProgram(
    Object.values(entries).map(({ source }) => source),
    { ...options, noEmit: false, noCheck: true, declaration: true, emitDeclarationOnly: true },
  );
  const texts = new Map();
  program.emit(undefined, (path, text) => {
    texts.set(relative(".", path).replace(/\.d\.ts$/, ".ts"), text);
  });
  return texts;
}

const asImport = (path) => path.replace(/^(?!\.)/, "./").replace(/\.ts$/, ".js");

async function makeDeclarations() {
  const texts = await emitAll();
  const files = {};

  function include(source) {
    const target = source.replace(/^web/, "dist/types").replace(/\.ts$/, ".d.ts");
    if (target in files) return;
    files[target] = "";
    files[target] = texts.get(source).replace(importPattern, (whole, lead, specifier) => {
      const imported =
        entries[specifier]?.source ??
        join(dirname(source), specifier).replace(/(\.[jt]s)?$/, ".ts");
      if (!texts.has(imported)) return whole;
      include(imported);
      return `${lead}"${asImport(relative(dirname(source), imported))}"`;
    });
  }

  for (const { source, name } of Object.values(entries)) {
    include(source);
    files[`dist/${name}.d.ts`] = `export * from "${asImport(source.replace(/^web/, "types"))}";\n`;
  }
  return files;
}

/** Maps paths under dist/ to their text. */
export function declarations() {
  const inputs = Object.values(entries).flatMap(({ source }) => filesUnder(dirname(source)));
  return cached("declarations", [...inputs, ...filesUnder("tools/bundler")], makeDeclarations);
}
