// Pinball's page. tests/games plays its rules at length.

/* global game */

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, phone, useBrowser } from "./harness.mjs";

const { openExample } = useBrowser();

const flipperAngles = (tab) => tab.run(() => game.table.flippers.map((id) => world.get(id).angle));

test("pinball: keys, and two thumbs, pull the plunger and hold the flippers", async () => {
  const tab = await openExample("pinball", phone);
  const { keyboard } = tab.page;
  async function touch(type, ...touchPoints) {
    await tab.session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await tab.settle();
    await tab.frames(3, 15);
  }
  const [left, right] = [
    { id: 0, x: 80, y: 600 },
    { id: 1, x: 280, y: 600 },
  ];
  await touch("touchStart", right);
  await tab.frames(12, 15);
  await touch("touchEnd");
  assert.ok((await tab.circles())[0].cy > 250, "the ball is on its way");
  await touch("touchStart", left);
  await touch("touchStart", left, right);
  assertNear(await flipperAngles(tab), [0.45, -0.45], 1e-9);
  await touch("touchEnd", left);
  assertNear(await flipperAngles(tab), [-0.52, -0.45], 1e-9);
  await touch("touchEnd");

  await tab.page.click("button");
  await keyboard.down("Space");
  await keyboard.down("ArrowLeft");
  await tab.frames(6, 15);
  await keyboard.up("Space");
  await tab.frames(3, 15);
  assert.ok((await tab.circles())[0].cy > 200);
  assertNear(await flipperAngles(tab), [0.45, 0.52], 1e-9);

  for (let lost = 0; lost < 4; lost++) {
    await tab.run(() => world.set(world.circles()[0].id, { cx: 0, cy: 0, vx: 0, vy: -500 }));
    await tab.frames(3, 15);
    assert.equal(await tab.number("#balls"), 3 - lost, "the first is saved");
  }
  assert.match(await tab.text("#banner"), /^Game over/);
});
