// Projects outside the checkout, and the commands that a user would run in them.

import { execFile } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { write } from "../../tools/bundler/files.mjs";
import { root } from "./browser.mjs";

/** `files` maps paths inside the folder to their contents. */
export function writeAll(folder, files) {
  for (const [name, contents] of Object.entries(files)) write(join(folder, name), contents);
  return folder;
}

const scratch = mkdtempSync(join(tmpdir(), "carom-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** A new folder, which goes when the process ends. */
export function temporaryFolder(files = {}) {
  return writeAll(mkdtempSync(join(scratch, "folder-")), files);
}

/** Gives the command's output, or throws with all that it printed. */
export async function run(folder, program, ...args) {
  try {
    const { stdout } = await promisify(execFile)(program, args, {
      cwd: folder,
      maxBuffer: Infinity,
    });
    return stdout;
  } catch (error) {
    throw new Error(`${error.message}\n${error.stdout}`, { cause: error });
  }
}

/** Two TypeScripts are installed, and either may own the name in .bin. */
export const bin = (name) =>
  join(root, "node_modules", name === "tsc" ? "typescript/bin" : ".bin", name);

/** Type-checks files as the strictest of users would, the package's own declarations included. */
export function typeCheck(folder, files, resolution = "nodenext", compiler = "typescript") {
  const options = `--noEmit --strict --exactOptionalPropertyTypes --noUncheckedIndexedAccess
    --skipDefaultLibCheck --target es2022 --moduleResolution ${resolution}
    --module ${resolution === "bundler" ? "esnext" : resolution}`;
  return run(
    folder,
    join(root, "node_modules", compiler, "bin/tsc"),
    ...options.split(/\s+/),
    ...files,
  );
}

/** Configures a CMake project afresh. Objects that `binary` already holds are kept, for speed. */
export function configure(source, binary, ...options) {
  rmSync(join(binary, "CMakeCache.txt"), { force: true });
  return run(root, "cmake", "-S", source, "-B", binary, ...options);
}

/** Builds the native library and installs it in a new folder, which it gives. */
export async function installNative() {
  const prefix = temporaryFolder();
  const script = 'source tools/setup.sh && locked build/native.lock install_library "$1"';
  await run(root, "bash", "-ec", script, "bash", prefix);
  return prefix;
}
