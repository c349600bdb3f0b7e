// The pages of pinball, the marble race and air hockey. tests/games plays their rules at length.

/* global game, race, session */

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

test("the marble race: names stay text, the camera follows, and a replay ends the same", async () => {
  const tab = await openExample("marbles");
  await tab.page.fill("textarea", "Jade");
  assert.match(await tab.text("#problem"), /at least two/);
  const names = ["<img src=x onerror=alert(1)>", "<b>Jet</b>", "Opal & Onyx"];
  await tab.page.fill("textarea", names.join("\n"));
  await tab.page.selectOption("select", "4");
  async function finish(button, hertz) {
    await tab.page.click(button);
    await tab.run((hertz) => {
      while (!race.isOver && world.time < 240) window.clock.run(1, hertz);
    }, hertz);
    return tab.page.locator("li").allTextContents();
  }
  const places = await finish("#start", 15);
  assert.deepEqual(places.toSorted(), names.toSorted());
  assert.equal(await tab.text("#banner"), `${places[0]} wins`);
  assert.equal(await tab.page.locator("main img, main b").count(), 0);
  const [shown, line] = await tab.run(() => [window.view.options.bounds, race.course.line]);
  assert.ok(shown.y1 < line && line < shown.y2);
  assert.deepEqual(await finish("#replay", 20), places);
});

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
