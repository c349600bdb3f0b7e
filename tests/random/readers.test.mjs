// A short, seeded run of what `tools/fuzz/run` does at length.

import assert from "node:assert/strict";
import { test } from "node:test";
import { campaign } from "../../tools/fuzz/campaign.mjs";
import { targets } from "../../tools/fuzz/readers.mjs";

for (const [name, count] of Object.entries({ scene: 3000, link: 600 })) {
  test(`the ${name} reader reads what is sound, and reads or refuses what is damaged`, async () => {
    const { answers, finds } = await campaign(targets[name], 1, (inputs) => inputs < count);
    assert.deepEqual(finds, []);
    assert.ok(answers.has("read") && answers.size > 5, "the damage is too heavy or too light");
  });
}
