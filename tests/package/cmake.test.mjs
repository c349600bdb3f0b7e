// The example program in C++, built against the library in each of the three ways.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { filesUnder } from "../../tools/bundler/files.mjs";
import { root } from "../support/browser.mjs";
import { configure, installNative, run, temporaryFolder, writeAll } from "../support/outside.mjs";

const example = join(root, "web/examples/embed/cmake");

async function assertRuns(binary) {
  await run(root, "cmake", "--build", binary);
  assert.match(await run(binary, "./example"), /after 1\.00 s\.\n.*x = 10\.00/);
}

const prefix = await installNative();

test("find_package, after cmake --install", async () => {
  const binary = temporaryFolder();
  await configure(example, binary, `-DCMAKE_PREFIX_PATH=${prefix}`);
  await assertRuns(binary);
});

test("a program written against the first release builds and passes", async () => {
  const [folder, source] = [temporaryFolder(), join(root, "tests/released/program.cpp")];
  const library = [`-I${prefix}/include`, `-L${prefix}/lib`, "-lcarom"];
  await run(folder, "c++", "-std=c++20", "-Wall", "-Werror", source, "-o", "program", ...library);
  assert.equal(await run(folder, "./program"), "passed\n");
});

const ways = {
  add_subdirectory: `add_subdirectory("${root}" carom)`,
  FetchContent: `include(FetchContent)
    FetchContent_Declare(carom SOURCE_DIR "${root}")
    FetchContent_MakeAvailable(carom)`,
};

for (const [name, lines] of Object.entries(ways)) {
  test(`${name}, with no tests, warnings or install rules of the library's`, async () => {
    const source = writeAll(join(root, "build/outside", name), {
      "CMakeLists.txt": `cmake_minimum_required(VERSION 3.21)
        project(example CXX)
        enable_testing()
        ${lines}
        add_executable(example "${example}/main.cpp")
        target_link_libraries(example PRIVATE carom::carom)`,
    });
    const binary = join(source, "build");
    // FetchContent keeps a cache of its own, which refuses a change of generator.
    rmSync(join(binary, "_deps/carom-subbuild"), { recursive: true, force: true });
    await configure(source, binary, "-DCMAKE_EXPORT_COMPILE_COMMANDS=ON");
    await assertRuns(binary);

    assert.match(await run(binary, "ctest", "--show-only"), /Total Tests: 0/);
    const commands = await run(binary, "cmake", "-E", "cat", "compile_commands.json");
    assert.doesNotMatch(commands, /-Werror|tests\/engine/);
    const empty = temporaryFolder();
    await run(binary, "cmake", "--install", ".", "--prefix", empty);
    assert.deepEqual(filesUnder(empty), []);
  });
}
