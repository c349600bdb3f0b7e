// Runs clang-tidy in parallel, skipping each file that has passed with the same project headers.
//   node tidy.mjs BUILD_FOLDER FILE...

import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { availableParallelism } from "node:os";
import { dirname, join, resolve } from "node:path";
import { promisify } from "node:util";
import { hashOfFiles, readText, write } from "../bundler/files.mjs";

const run = promisify(execFile);
const [buildFolder, ...files] = process.argv.slice(2);
const commands = JSON.parse(readText(join(buildFolder, "compile_commands.json")));
const { stdout: version } = await run("clang-tidy", ["--version"]);

/** Arguments for clang-tidy, and the compile command that they stand for. */
function flagsFor(file) {
  const command = commands.find((entry) => entry.file === resolve(file))?.command;
  if (command) return { flags: ["-p", buildFolder], command };
  // Outside the native build: the Embind layer, and the programs that tests compile themselves.
  const flags = ["--", "-std=c++20", "-Iengine/include", "-Iengine/src", "-Itools/lint/include"];
  return { flags, command: flags.join(" ") };
}

/** The file, the project's headers that it reaches, and the settings that apply to it. */
function inputsOf(file, command) {
  const includeFolders = [...command.matchAll(/-I(\S+)/g)].map((match) => match[1]);
  const reached = new Set([resolve(file)]);
  for (const path of reached) {
    for (const [, name] of readText(path).matchAll(/^\s*#\s*include\s*["<](.+?)[">]/gm)) {
      const candidates = [dirname(path), ...includeFolders].map((folder) => resolve(folder, name));
      const header = candidates.find((candidate) => existsSync(candidate));
      if (header) reached.add(header);
    }
  }
  const settings = [".clang-tidy", join(file.split("/")[0], ".clang-tidy")];
  return [...reached, ...settings.filter((path) => existsSync(path))];
}

async function check(file) {
  const { flags, command } = flagsFor(file);
  const stamp = `build/cache/tidy/${file}.passed`;
  const key = hashOfFiles(inputsOf(file, command), version + command);
  if (existsSync(stamp) && readText(stamp) === key) return;
  console.log(`clang-tidy ${file}`);
  try {
    await run("clang-tidy", ["--quiet", file, ...flags], { maxBuffer: Infinity });
    write(stamp, key);
  } catch (error) {
    console.error(error.stdout || error.message);
    process.exitCode = 1;
  }
}

await Promise.all(
  Array.from({ length: availableParallelism() }, async () => {
    while (files.length > 0) await check(files.shift());
  }),
);
