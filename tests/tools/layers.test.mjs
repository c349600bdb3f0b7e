// The engine's includes follow the map in docs/architecture.md.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { test } from "node:test";
import { filesUnder, readText } from "../../tools/bundler/files.mjs";
import { root } from "../support/browser.mjs";

const map = readText(`${root}docs/architecture.md`).matchAll(/^engine\/src\/(\w+(?:, \w+)*) /gm);
const topDown = [...map].flatMap(([, folders]) => folders.split(", "));

test("each folder of the engine includes only those that come after it", () => {
  for (const folder of readdirSync(`${root}engine/src`).filter((name) => !name.includes("."))) {
    assert.ok(topDown.includes(folder), `${folder} is on the map`);
    for (const file of filesUnder(`${root}engine/src/${folder}`)) {
      for (const [, used] of readText(file).matchAll(/^#include "(?!carom\/)(\w+)\//gm)) {
        assert.ok(topDown.indexOf(used) >= topDown.indexOf(folder), `${file} includes ${used}`);
      }
    }
  }
});
