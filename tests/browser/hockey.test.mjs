// Air hockey's page. tests/games plays its rules at length.

/* global session */

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, phone, useBrowser } from "./harness.mjs";

const { openExample } = useBrowser();

const reach = { x: 170, y: 270 };
const mallets = (tab) =>
  tab.run(() => session.seats[0].game.mallets.map((id) => [world.get(id).cx, world.get(id).cy]));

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

  tab.reach = reach;
  await tab.mouse("move", [-100, -200]);
  await tab.frames(15, 15);
  assertNear(await blues(), [-100, -100, -100], 1);
});

test("air hockey: the arrows play after a slider is touched, and set one that is reached by Tab", async () => {
  const tab = await openExample("hockey");
  const { keyboard } = tab.page;
  await tab.page.click("#delay");
  const delay = await tab.page.inputValue("#delay");
  await tab.frames(5, 15);
  const [[before]] = await mallets(tab);
  await keyboard.down("ArrowLeft");
  await tab.frames(10);
  await keyboard.up("ArrowLeft");
  assert.ok((await mallets(tab))[0][0] < before - 40);
  assert.equal(await tab.page.inputValue("#delay"), delay);

  await tab.page.focus("#delay");
  for (const key of ["Tab", "ArrowRight", "ArrowRight"]) await keyboard.press(key);
  assert.equal(await tab.page.inputValue("#loss"), "20");
});

test("air hockey: a finger keeps its mallet across the line, and play goes on down the page", async () => {
  const tab = Object.assign(await openExample("hockey", phone), { reach });
  await tab.page.check("#two");
  await tab.run(() => scrollTo(0, 0));
  await tab.settle();
  await tab.stroke("touch", [-80, -100], [-80, 100]);
  await tab.frames(10, 15);
  assertNear(
    await mallets(tab),
    [
      [-80, -22],
      [0, 200],
    ],
    1,
  );
  await tab.stroke("touch", [80, 100], [80, -100]);
  await tab.frames(10, 15);
  assertNear(
    await mallets(tab),
    [
      [-80, -22],
      [80, 22],
    ],
    1,
  );

  await tab.page.setViewportSize({ width: 360, height: 400 });
  await tab.run(() => document.querySelector(".tables").scrollIntoView());
  await tab.settle();
  await tab.frames(3);
  const time = await tab.run(() => world.time);
  await tab.frames(30);
  assertNear(await tab.run(() => world.time), time + 0.5, 1e-9);
});

test("air hockey: a countdown, only confirmed goals, a winner who stays, and New game", async () => {
  const tab = await openExample("hockey");
  await tab.page.press("#two", "Space");
  await tab.page.fill("#delay", "400");
  await tab.frames();
  assert.equal(await tab.text("#banner"), "3");
  // Until both have heard that the other is at rest, a rollback would undo the edit below.
  await tab.frames(15, 15);
  await tab.run(() => {
    for (const { game } of session.seats) {
      game.world.set(game.puck, {
        cx: 0,
        cy: 260,
        vy: 300,
        mask: 1,
        data: { score: [6, 0], serveAt: 0 },
      });
    }
  });
  await tab.frames(8);
  assert.equal(await tab.run(() => session.seats[0].game.match.score[0]), 7);
  assert.equal(await tab.text("#score"), "0 : 0");
  await tab.frames(90, 15);
  assert.deepEqual([await tab.text("#score"), await tab.text("#banner")], ["7 : 0", "Blue wins"]);
  await tab.page.click("#new");
  await tab.frames();
  assert.deepEqual([await tab.text("#score"), await tab.text("#banner")], ["0 : 0", "3"]);
});

test("air hockey: an error in the rules is told, and New game works", async () => {
  const tab = await openExample("hockey");
  await tab.run(() => void (session.tick = undefined));
  await tab.frames(5);
  assert.match(await tab.text("#stopped"), /Press “New game”/);
  tab.errors.length = 0;
  await tab.page.click("#new");
  await tab.frames(31);
  assertNear(await tab.run(() => world.time), 0.5, 0.02);
});
