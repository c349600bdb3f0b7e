import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { root } from "../support/browser.mjs";
import { pages } from "./pages.mjs";

function anchorsOf(path) {
  const headings = pages.find((page) => page.path === path).prose.match(/(?<=^#+ ).*/gm);
  return headings.map((text) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\d_ -]/gu, "")
      .replaceAll(" ", "-"),
  );
}

for (const { path, prose } of pages) {
  test(`${path} links to files and headings that exist`, () => {
    const links = prose.replace(/`.*?`/g, "").match(/(?<=\]\()[^)\s]+|(?<=(?:src|href)=")[^"]+/g);
    const broken = (links ?? []).filter((link) => {
      if (/^\w+:/.test(link)) return false;
      const [file, anchor] = link.split("#");
      const target = file ? join(dirname(path), file) : path;
      return !existsSync(root + target) || (anchor && !anchorsOf(target).includes(anchor));
    });
    assert.deepEqual(broken, []);
  });
}

test("the README links to every page", () => {
  const readme = pages.find(({ path }) => path === "README.md");
  const paths = pages.map(({ path }) => path).filter((path) => path.startsWith("docs/"));
  assert.deepEqual(
    paths.filter((path) => !readme.prose.includes(`(${path}`)),
    [],
  );
});
