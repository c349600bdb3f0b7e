import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { dist, root } from "../support/browser.mjs";
import { bin, run, temporaryFolder } from "../support/outside.mjs";
import { testEveryUser } from "./users.mjs";

const folder = temporaryFolder();
const name = await run(root, "npm", "pack", "--silent", "--pack-destination", folder);
const tarball = join(folder, name.trim());

testEveryUser(tarball);

test("publint finds nothing", async () => {
  assert.match(await run(folder, bin("publint"), "run", tarball, "--strict"), /All good/);
});

test("the types are right for ES modules", async () => {
  // Left to itself, the report's layout depends on the terminal.
  const options = "--profile esm-only --format ascii --no-color --no-emoji".split(" ");
  const report = await run(folder, bin("attw"), tarball, ...options);
  for (const entry of ["carom", "carom/canvas", "carom/dom", "carom/react", "carom/scene"]) {
    assert.ok(report.includes(`"${entry}"\n\nnode16 (from ESM): OK (ESM)\nbundler: OK`), report);
  }
});

test("the declarations keep their doc comments", async () => {
  const types = await run(folder, "tar", "-xzOf", tarball, "package/dist/carom.d.ts");
  assert.match(types, /\/\*\* .+ \*\/\s+step\(/);
});

test("the declarations hold no function, class or constant that is not exported", async () => {
  const paths = (await run(folder, "tar", "-tzf", tarball)).match(/.*\.d\.ts$/gm);
  const types = await run(folder, "tar", "-xzOf", tarball, ...paths);
  const declared = types.match(/(?<=declare (?:function|class|const|let) )\w+/g);
  const modules = ["carom", "canvas", "react", "scene"].map(
    (entry) => import(`../../dist/${entry}.js`),
  );
  const exported = (await Promise.all(modules)).flatMap((module) => Object.keys(module));
  assert.deepEqual([...new Set(declared)].sort(), exported.sort());
});

test("the engine is within its size, and holds neither the DOM nor the file reader", () => {
  const engine = readFileSync(`${dist}carom.js`, "utf8");
  const { length } = gzipSync(engine);
  assert.ok(length <= 265_000, `${length} bytes gzipped`);
  assert.doesNotMatch(engine, /is given twice|\bdocument\.|\bimport\s*[({]/);
});

test("carom/dom holds no second copy of the views", async () => {
  const [dom, canvas] = await Promise.all([import("carom/dom"), import("carom/canvas")]);
  assert.deepEqual({ ...dom }, { mountElements: canvas.mountElements });
});

test("carom/react is marked for the client, and imports React", () => {
  const text = readFileSync(`${dist}react.js`, "utf8");
  assert.match(text, /^"use client";/);
  assert.deepEqual(text.match(/(?<=(import|from)\s*")[^"]+/g), ["./canvas.js", "react"]);
});

test("npm installs it without a warning", () => {
  const cwd = temporaryFolder({ "package.json": "{}" });
  const options = ["--offline", "--no-audit", "--no-fund", "--loglevel=warn"];
  const { status, stderr } = spawnSync("npm", ["install", ...options, tarball], { cwd });
  assert.deepEqual([status, String(stderr)], [0, ""]);
});

test("the plain script is ASCII, so a page's charset cannot change it", () => {
  assert.equal(readFileSync(`${dist}carom.global.js`, "utf8").match(/\P{ASCII}/gu), null);
});

// Node prints the line, and as many characters again to point into it.
test("no error is thrown from a long line", () => {
  for (const name of ["carom.js", "canvas.js", "scene.js"]) {
    const lines = readFileSync(dist + name, "utf8").match(/^.*\bthrow\b.*$/gm);
    const longest = Math.max(...lines.map(({ length }) => length));
    assert.ok(longest < 1800, `${name} throws from a line of ${longest} characters`);
  }
});

test("the README's sizes are those of the engine and of the plain script", () => {
  const [, ...stated] = readFileSync(`${root}README.md`, "utf8").match(
    /Under (\d+) KB gzipped.*under (\d+) KB/,
  );
  ["carom.js", "carom.global.js"].forEach((name, index) => {
    const { length } = gzipSync(readFileSync(dist + name));
    assert.ok(length < 1000 * stated[index], `${name} is ${length} bytes gzipped`);
  });
});

test("the licences of what is bundled ship whole, and no others", async () => {
  const text = await run(folder, "tar", "-xzOf", tarball, "package/dist/THIRD-PARTY-LICENSES.txt");
  for (const name of [
    "@exodus/bytes",
    "fflate",
    "points-on-path",
    "points-on-curve",
    "path-data-parser",
    "uplot",
  ]) {
    const licence = readFileSync(`${root}node_modules/${name}/LICENSE`, "utf8");
    assert.match(text, new RegExp(`^${name} \\d`, "m"));
    assert.ok(text.includes(licence.trim()), name);
  }
  for (const owner of [
    "Emscripten authors",
    "Rich Felker",
    "Zakas",
    "The libc++ library is dual",
  ]) {
    assert.ok(text.includes(owner), owner);
  }
  assert.doesNotMatch(text, /^(esbuild|react|terser) \d/m);
});
