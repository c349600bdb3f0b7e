// Installing from git builds the package from its sources alone, in a clone of npm's own.

import assert from "node:assert/strict";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { filesUnder } from "../../tools/bundler/files.mjs";
import { root } from "../support/browser.mjs";
import { run, temporaryFolder } from "../support/outside.mjs";

/** A repository of the files as they are now, committed or not. */
async function snapshot() {
  const folder = temporaryFolder();
  const list = await run(
    root,
    "git",
    "ls-files",
    "-z",
    "--cached",
    "--others",
    "--exclude-standard",
  );
  for (const file of list.split("\0")) {
    if (file && existsSync(join(root, file))) cpSync(join(root, file), join(folder, file));
  }
  const settings = ["user.name=test", "user.email=", "commit.gpgsign=false"];
  await run(folder, "git", "init", "--quiet");
  await run(folder, "git", "add", ".");
  await run(folder, "git", ...settings.flatMap((pair) => ["-c", pair]), "commit", "-m", "Snapshot");
  return `git+${pathToFileURL(folder)}`;
}

// Files that are the tarball's, byte for byte, pass all of its tests.
test("a git URL installs what the tarball holds, and it runs", async () => {
  const project = temporaryFolder({
    "package.json": "{}",
    "example.mjs": readFileSync(join(root, "web/examples/embed/node.mjs")),
  });
  const options = ["--allow-git=root", "--prefer-offline", "--no-audit", "--no-fund"];
  await run(project, "npm", "install", ...options, await snapshot());
  assert.match(await run(project, "node", "example.mjs"), /after 1\.00 s\.\n.*x = 10\.00/);

  const installed = join(project, "node_modules/carom");
  const names = filesUnder(installed).map((path) => relative(installed, path));
  const packed = await run(root, "npm", "pack", "--dry-run", "--ignore-scripts", "--json");
  const [{ files }] = Object.values(JSON.parse(packed));
  assert.deepEqual(names, files.map(({ path }) => path).sort());
  for (const name of names) {
    assert.ok(readFileSync(join(installed, name)).equals(readFileSync(join(root, name))), name);
  }
});
