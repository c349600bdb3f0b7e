import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { serve } from "../support/browser.mjs";
import { temporaryFolder } from "../support/outside.mjs";

const folder = temporaryFolder({
  "private.txt": "private",
  "site/index.html": "home",
  "site/a b/index.html": "inner",
  "site/code.js": "",
});
const server = await serve(join(folder, "site"));
after(() => server.close());
const get = (path) => fetch(server.url + path);

test("a folder gives its index, with or without its slash", async () => {
  assert.equal(await (await get("")).text(), "home");
  const inner = await get("a%20b?x=1");
  assert.deepEqual([inner.url, await inner.text()], [`${server.url}a%20b/?x=1`, "inner"]);
});

test("a script has the type that a module needs", async () => {
  assert.match((await get("code.js")).headers.get("content-type"), /^text\/javascript/);
});

test("nothing is served from outside the folder, and a bad address does no harm", async () => {
  assert.equal((await get("..%2Fprivate.txt")).status, 404);
  assert.equal((await get("%E0%A4%A")).status, 400);
  assert.equal((await get("")).status, 200);
});

test("a busy port gives way to a free one", async (context) => {
  const second = await serve(folder, { port: Number(new URL(server.url).port) });
  context.after(() => second.close());
  assert.notEqual(second.url, server.url);
  assert.equal(await (await fetch(`${second.url}private.txt`)).text(), "private");
});
