// Imports in web/ point one way: from file to file, and from folder to folder.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix } from "node:path";
import { test } from "node:test";
import ts from "typescript";

const web = new URL("../../web/", import.meta.url);

/** Each may import from those before it. */
const LIBRARY = ["api", "scene", "canvas", "dom", "element", "react", "entries", "global.ts"];

/** Of types too. The package's own entry points are not followed. */
function importsOf(file) {
  const { importedFiles } = ts.preProcessFile(readFileSync(new URL(file, web), "utf8"));
  const relative = importedFiles.filter(({ fileName }) => fileName.startsWith("."));
  return relative.map(({ fileName }) => posix.join(posix.dirname(file), fileName));
}

const files = readdirSync(web, { recursive: true }).filter((file) => file.endsWith(".ts"));
const imports = new Map(files.map((file) => [file, importsOf(file)]));

test("no file comes back to itself through its imports", () => {
  const cleared = new Set();
  const visit = (file, path) => {
    assert.ok(!path.includes(file), [...path, file].join(" → "));
    if (cleared.has(file)) return;
    for (const next of imports.get(file) ?? []) visit(next, [...path, file]);
    cleared.add(file);
  };
  for (const file of files) visit(file, []);
});

test("no layer imports a higher one, and the pages use only the entry points", () => {
  for (const [file, targets] of imports) {
    const [own, ...others] = [file, ...targets].map((path) => path.split("/")[0]);
    const allowed = [own, ...LIBRARY.slice(0, LIBRARY.indexOf(own) + 1)];
    for (const other of others) assert.ok(allowed.includes(other), `${file} imports from ${other}`);
  }
});
