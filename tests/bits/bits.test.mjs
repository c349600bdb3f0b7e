// Every platform is compared with Node in the same run, so no hash is pinned.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { createHash } from "node:crypto";
import { join } from "node:path";
import { test } from "node:test";
import { dist, launchChromium, launchFirefox, root, serve, visit } from "../support/browser.mjs";
import { configure, run } from "../support/outside.mjs";
import { callsFor, replay, solvers } from "./calls.mjs";

const hashOf = (bytes) => createHash("sha256").update(bytes).digest("hex");

/** `evaluate` runs a function with its argument, here or in a page. */
async function inWasm(evaluate, library, calls) {
  return Buffer.from(await evaluate(replay, { library, calls, names: solvers }), "base64");
}

const inNode = (calls) =>
  inWasm((use, given) => use(given), import.meta.resolve("../../dist/carom.js"), calls);

const records = {};
for (const solver of solvers) records[solver] = await inNode(callsFor(solver));

async function assertSameAsNode(recordsOf) {
  const [actual, expected] = [{}, {}];
  for (const solver of solvers) {
    actual[solver] = hashOf(await recordsOf(callsFor(solver)));
    expected[solver] = hashOf(records[solver]);
  }
  assert.deepEqual(actual, expected);
}

test("each run is so chaotic that one bit moves its end", async (context) => {
  const fromEnd = (bytes, index) => bytes.readDoubleLE(bytes.length - 8 * index);
  for (const solver of solvers) {
    const calls = callsFor(solver);
    calls.find(([name]) => name === "circle")[4] *= 1 + Number.EPSILON;
    const nudged = await inNode(calls);
    const lastCircleX = 9;
    assert.ok(
      Math.abs(fromEnd(nudged, lastCircleX) - fromEnd(records[solver], lastCircleX)) > 0.01,
    );
    context.diagnostic(`${solver}: ${fromEnd(records[solver], 1)} collisions`);
  }
});

for (const compiler of ["g++", "clang++"]) {
  for (const type of ["Debug", "Release"]) {
    test(`${compiler}, ${type}, with -march=native, gives Node's bits`, async () => {
      const folder = join(root, "build/bits", `${compiler}-${type}`);
      await configure(
        join(root, "tests/bits"),
        folder,
        `-DCMAKE_CXX_COMPILER=${compiler}`,
        `-DCMAKE_BUILD_TYPE=${type}`,
        "-DCMAKE_CXX_FLAGS=-march=native",
      );
      await run(root, "cmake", "--build", folder);
      await assertSameAsNode((calls) => {
        const input = calls.map((call) => call.join(" ")).join("\n");
        return execFileSync(join(folder, "replay"), { input, maxBuffer: Infinity });
      });
    });
  }
}

for (const [name, launch] of Object.entries({ Chromium: launchChromium, Firefox: launchFirefox })) {
  test(`${name} gives Node's bits`, async (context) => {
    const server = await serve(dist, { files: { "/blank.html": "<!doctype html>" } });
    context.after(() => server.close());
    const browser = await launch();
    context.after(() => browser.close());
    await visit(browser, `${server.url}blank.html`, (page) =>
      assertSameAsNode((calls) => inWasm(page.evaluate.bind(page), "/carom.js", calls)),
    );
  });
}
