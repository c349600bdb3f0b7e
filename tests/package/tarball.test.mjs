import assert from "node:assert/strict";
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
  for (const entry of ["carom", "carom/canvas", "carom/scene"]) {
    assert.ok(report.includes(`"${entry}"\n\nnode16 (from ESM): OK (ESM)\nbundler: OK`), report);
  }
});

test("the declarations keep their doc comments", async () => {
  const types = await run(folder, "tar", "-xzOf", tarball, "package/dist/types/api/types.d.ts");
  assert.match(types, /\/\*\* .+ \*\/\s+step\(/);
});

test("the declarations hold no function, class or constant that is not exported", async () => {
  const paths = (await run(folder, "tar", "-tzf", tarball)).match(/.*\.d\.ts$/gm);
  const types = await run(folder, "tar", "-xzOf", tarball, ...paths);
  const declared = types.match(/(?<=declare (?:function|class|const|let) )\w+/g);
  const modules = ["carom", "canvas", "scene"].map((entry) => import(`../../dist/${entry}.js`));
  const exported = (await Promise.all(modules)).flatMap((module) => Object.keys(module));
  assert.deepEqual([...new Set(declared)].sort(), exported.sort());
});

test("the engine is within its size, and holds neither the DOM nor the file reader", () => {
  const engine = readFileSync(`${dist}carom.js`, "utf8");
  const { length } = gzipSync(engine);
  assert.ok(length <= 120_000, `${length} bytes gzipped`);
  assert.doesNotMatch(engine, /JSON5:|\bdocument\.|\bimport\s*[({]/);
});
