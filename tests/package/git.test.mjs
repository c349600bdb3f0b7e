// Installing from git builds the package from its sources alone, in a clone of npm's own.

import { cpSync, existsSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { root } from "../support/browser.mjs";
import { run, temporaryFolder } from "../support/outside.mjs";
import { testEveryUser } from "./users.mjs";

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

testEveryUser(snapshot);
