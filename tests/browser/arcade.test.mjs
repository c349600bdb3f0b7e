// Pinball's page, and what the games' pages share. tests/games plays the rules at length.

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

  await tab.page.click("[data-restart]");
  await keyboard.down("Space");
  await keyboard.down("ArrowLeft");
  await tab.frames(6, 15);
  await keyboard.up("Space");
  await tab.frames(3, 15);
  assert.ok((await tab.circles())[0].cy > 200);
  assertNear(await flipperAngles(tab), [0.45, 0.52], 1e-9);

  for (let lost = 0; lost < 4; lost++) {
    await tab.run(() => world.set(world.circles()[0].id, { cx: 0, cy: 0, vx: 0, vy: -500 }));
    await tab.frames(27, 15);
    assert.equal(await tab.number("#balls"), 3 - lost, "the first is saved");
  }
  assert.match(await tab.text("#banner"), /^Game over/);
});

test("pinball: thumbs that go on after a drain neither launch a ball nor wipe the score", async () => {
  const tab = await openExample("pinball", phone);
  async function press(frames) {
    await tab.touch("down", [100, -100]);
    await tab.frames(frames, 15);
    await tab.touch("up");
    await tab.frames(2, 15);
  }
  for (const balls of [2, 1, 0]) {
    await tab.run(() => {
      game.score = 1234;
      world.set(world.circles()[0].id, { cx: 0, cy: 0, vx: 0, vy: -500 });
    });
    await tab.frames(2, 15);
    for (const frames of [6, 6, 2, 2, 2, 2]) await press(frames);
    assert.deepEqual([await tab.number("#balls"), await tab.number("#score")], [balls, 1234]);
    assert.equal(await tab.run(() => game.isBallOnPlunger), balls > 0);
  }
  await press(6);
  assert.deepEqual([await tab.number("#balls"), await tab.number("#score")], [3, 0]);
});

test("pinball: a key, a finger and a button's Enter each nudge once, and that tilts", async () => {
  const tab = await openExample("pinball", phone);
  await tab.run(() => world.set(world.circles()[0].id, { cx: 0, cy: 330, vx: 0, vy: 0 }));
  const sideways = async () => (await tab.circles())[0].vx;
  await tab.page.keyboard.press("x");
  assertNear(await sideways(), -110, 1e-9);
  await tab.page.tap("#nudgeRight");
  assertNear(await sideways(), 0, 1e-9);
  await tab.page.press("#nudgeUp", "Enter");
  await tab.frames();
  assert.match(await tab.text("#banner"), /^Tilt/);
});

test("the board stays where it is, and the figures apart, however wide the score", async () => {
  for (const name of ["pinball", "breakout", "merge"]) {
    const tab = await openExample(name, phone);
    for (const [width, height] of [
      [320, 568],
      [360, 740],
      [740, 360],
      [1100, 800],
    ]) {
      await tab.page.setViewportSize({ width, height });
      const layOut = (score) =>
        tab.run((score) => {
          if (window.game) game.score = score;
          else document.getElementById("score").textContent = score.toLocaleString("en");
          window.clock.run(1);
          const figure = document.getElementById("score");
          const { x, y } = document.querySelector(".board").getBoundingClientRect();
          return { x, y, spill: window.game ? figure.scrollWidth - figure.clientWidth : 0 };
        }, score);
      await tab.settle();
      assert.deepEqual(await layOut(0), await layOut(88_888_888), `${name}, ${width} wide`);
    }
  }
});

test("merge: alike circles that seem to touch merge at once, and others do not", async () => {
  const tab = await openExample("merge");
  for (const [gap, levels] of [
    [0.01, [1]],
    [3, [1]],
    [8, [0, 0]],
  ]) {
    await tab.page.click("[data-restart]");
    await tab.run((gap) => {
      for (const cx of [0, 28 + gap]) world.addCircle({ cx, cy: 14 - 240, r: 14, data: 0 });
    }, gap);
    await tab.frames(2);
    assert.deepEqual(
      (await tab.circles()).map(({ data }) => data),
      levels,
      `${gap} apart`,
    );
  }
});

for (const name of ["pool", "merge", "pinball", "breakout"]) {
  test(`${name}: a view that stops says so, and says how to go on`, async () => {
    const tab = await openExample(name);
    await tab.run(() => {
      const context = document.querySelector("canvas").getContext("2d");
      context.fill = () => {
        delete context.fill;
        throw new Error("out of paint");
      };
    });
    await tab.frames(2);
    const notice = await tab.text("#stopped");
    assert.match(notice, /stopped.*out of paint/);
    assert.match(tab.errors.splice(0).join(), /out of paint/);

    await tab.page.getByRole("button", { name: notice.match(/“(.*)”/)[1] }).click();
    const before = await tab.run(() => world.time);
    await tab.frames(31);
    assertNear(await tab.run(() => world.time), before + 0.5, 0.02);
    assert.equal(await tab.page.locator("#stopped").count(), 0);
  });
}
