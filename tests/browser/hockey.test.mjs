// Air hockey's page. tests/games plays its rules at length.

/* global session */

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, useBrowser } from "./harness.mjs";

const { openExample } = useBrowser();

test("air hockey: an input shows at once here and late there, and a late watcher agrees", async () => {
  const tab = await openExample("hockey");
  const blues = () =>
    tab.run(() => session.seats.map(({ game }) => game.world.get(game.mallets[0]).cx));
  await tab.page.fill("#delay", "200");
  await tab.page.press("#two", "Space");
  await tab.frames(15, 15);
  await tab.page.keyboard.down("ArrowRight");
  await tab.frames(5);
  await tab.page.keyboard.up("ArrowRight");
  assertNear(await blues(), [40, 0], 1e-9);
  await tab.page.press("#join", "Enter");
  await tab.frames(15, 15);
  assertNear(await blues(), [40, 40, 40], 1e-9);

  const hashes = await tab.page.locator("code").allTextContents();
  assert.match(hashes[0], /^[0-9a-f]{8}$/);
  assert.deepEqual(hashes, [hashes[0], hashes[0], hashes[0]]);
  assert.match(await tab.text("#verdict"), /^Agree/);
  assert.match(await tab.text("#rollbacks1"), /: [1-9]/);

  tab.reach = { x: 162, y: 262 };
  await tab.mouse("move", [-100, -200]);
  await tab.frames(15, 15);
  assertNear(await blues(), [-100, -100, -100], 1);
});
