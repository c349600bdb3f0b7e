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

const asText = (calls) =>
  calls
    .map(([name, fields]) => {
      const lists = Object.entries(fields).map(([field, value]) => [field, [value].flat()]);
      const words = lists.flatMap(([field, list]) => [field, list.length, list.map(Number)]);
      return [name, ...words.flat()].join(" ");
    })
    .join("\n");

/** The call that restores a snapshot which `platform` takes after the calls. */
async function restoring(platform, calls) {
  const { buffer } = Uint8Array.from(await platform([...calls, ["save", {}]]));
  return ["restore", { bytes: [...new Float64Array(buffer)] }];
}

/** For each solver: its calls, Node's records of all and of the second half, and Node's snapshot. */
const runs = [];
for (const solver of solvers) {
  const [first, second] = callsFor(solver);
  const whole = await inNode([...first, ...second]);
  const rest = whole.subarray((await inNode(first)).length);
  runs.push({ solver, first, second, whole, rest, restore: await restoring(inNode, first) });
}

async function assertSameAsNode(platform) {
  for (const { solver, first, second, whole, rest, restore } of runs) {
    assert.equal(hashOf(await platform([...first, ...second])), hashOf(whole), solver);
    assert.equal(
      hashOf(await platform([restore, ...second])),
      hashOf(rest),
      `${solver}, from Node's snapshot`,
    );
  }
}

test("each run is so chaotic that one bit moves its end", async (context) => {
  const fromEnd = (bytes, index) => bytes.readDoubleLE(bytes.length - 8 * index);
  for (const { solver, whole } of runs) {
    const calls = callsFor(solver).flat();
    calls.find(([name]) => name === "circle")[1].vx *= 1 + Number.EPSILON;
    const nudged = await inNode(calls);
    // The very last circle has only just been added, and may have met nothing.
    const [lastCircleX, perCircle] = [10, 7];
    const x = lastCircleX + 20 * perCircle;
    assert.ok(Math.abs(fromEnd(nudged, x) - fromEnd(whole, x)) > 0.01, solver);
    context.diagnostic(`${solver}: ${fromEnd(whole, 1)} collisions`);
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
      const natively = (calls) =>
        execFileSync(join(folder, "replay"), { input: asText(calls), maxBuffer: Infinity });
      await assertSameAsNode(natively);
      if (type === "Debug") return;
      for (const { solver, first, second, rest } of runs) {
        const records = await inNode([await restoring(natively, first), ...second]);
        assert.equal(hashOf(records), hashOf(rest), `${solver}, in Node from a native snapshot`);
      }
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
