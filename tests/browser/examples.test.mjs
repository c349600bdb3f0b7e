// Plays each example to a result, with a real mouse or finger.

/* global clock, game, shot */

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { dist } from "../support/browser.mjs";
import { assertNear, deepestOverlap, phone, useBrowser } from "./harness.mjs";

const { openExample } = useBrowser();

async function openGame(name, device, reach) {
  const tab = await openExample(name, device === "touch" ? phone : {});
  return Object.assign(tab, { reach, tap: (at) => tab.stroke(device, at) });
}

/** From the centre of the pool table to its edges. On a phone it stands upright. */
const poolReach = { mouse: { x: 1.115, y: 0.62 }, touch: { x: 0.62, y: 1.115 } };

async function openPool(device, rival = "friend") {
  const tab = await openGame("pool", device, poolReach[device]);
  await tab.page.selectOption("select", rival);
  await tab.page.evaluate(() => scrollTo(0, 0));
  return tab;
}

/** Presses the button, and waits for the referee. */
async function shoot(tab) {
  await tab.page.click("#shoot");
  await tab.run(() => {
    clock.run(3, 15);
    for (let i = 0; i < 300 && game.phase === "rolling"; i++) clock.run(1, 15);
  });
}

/** Leaves only these balls, given as `number: [x, y]`, with the first player on solids. */
const layOut = (tab, places) =>
  tab.run((places) => {
    for (const { id, data } of world.circles()) {
      if (places[data]) world.set(id, { cx: places[data][0], cy: places[data][1] });
      else world.remove(id);
    }
    const left = Object.keys(places).map(Number).slice(1);
    const groups = ["solids", "stripes"];
    Object.assign(game.state, { turn: 0, left, groups, isBreak: false, foul: null });
  }, places);

/** Holds a key for some frames. */
async function hold(tab, key, frames) {
  await tab.page.keyboard.down(key);
  await tab.frames(frames);
  await tab.page.keyboard.up(key);
}

for (const device of ["mouse", "touch"]) {
  test(`pool, by ${device}: a break, a pot, a scratch, ball in hand and the 8`, async () => {
    const at = (along, across) => (device === "touch" ? [-across, along] : [along, across]);
    const tab = await openPool(device);
    const cueBall = async () => (await tab.circles()).find(({ data }) => data === 0);
    await shoot(tab);
    const balls = await tab.circles();
    const unmoved = balls.filter(({ cx, cy }) => Math.hypot(cx - 0.6, cy) < 0.15);
    assert.ok(unmoved.length < 7, "the rack is broken");
    assertNear(deepestOverlap(balls), 0, 1e-6);

    await tab.page.click("#rack");
    await layOut(tab, { 0: [0, 0], 1: [0, 0.25], 8: [0.4, 0], 9: [-0.5, 0.3] });
    await tab.tap(at(0, 0.5));
    await tab.page.click("#tip", { position: { x: 30, y: 50 } });
    await tab.page.fill("#power", "35");
    await shoot(tab);
    assert.equal(await tab.text("#news"), "Player 1 shoots at the 8");
    assert.ok((await cueBall()).cy < 0.19, "draw brings the cue ball back");

    await tab.tap(at(0, -0.55));
    await shoot(tab);
    assert.equal(await tab.text("#news"), "Foul: scratch. Ball in hand");
    assert.equal(await tab.text(".active"), await tab.text("#player1"));
    const { cx, cy } = await cueBall();
    await tab.stroke(device, at(cx, cy), at(0, -0.2), at(0.4, 0));
    assertNear(await cueBall(), { cx: 0, cy: -0.2 }, 0.01, "it is not put on another ball");

    await layOut(tab, { 0: [0, 0], 8: [0, 0.25], 9: [-0.5, 0.3] });
    await tab.tap(at(0, 0.5));
    await tab.page.click("#tip", { position: { x: 30, y: 42 } });
    await shoot(tab);
    assert.equal(await tab.text("#banner"), "Player 1 wins!");
    await tab.page.getByText("Again").click();
    await tab.frames();
    assert.equal(await tab.text("#news"), "Player 2 breaks");
    assert.equal((await tab.circles()).length, 16);
  });

  test(`breakout, by ${device}: the paddle returns the ball, bricks fall, and lives run out`, async () => {
    const tab = await openGame("breakout", device, { x: 200, y: 260 });
    const bricks = () => tab.run(() => game.bricks.size);
    await tab[device]("down", [0, -100]);
    for (let turn = 0; turn < 20; turn++) {
      await tab[device]("drag", [(await tab.circles())[0].cx, -100]);
      await tab.frames(3, 15);
    }
    const cleared = 48 - (await bricks());
    assert.ok(cleared >= 2, `${cleared} bricks are cleared`);
    assert.ok((await tab.number("#score")) >= 10 * cleared);
    assert.equal(await tab.text("#lives"), "3");
    await tab[device]("up", [0, -100]);

    for (const lives of ["2", "1", "0"]) {
      await tab.tap([-190, 0]);
      await tab.frames(2);
      await tab.run(() => {
        for (const { id } of world.circles()) world.set(id, { cx: 100, cy: -200, vx: 0, vy: -300 });
      });
      await tab.frames(20);
      assert.equal(await tab.text("#lives"), lives);
    }
    assert.match(await tab.text("#banner"), /^Game over/);
    await tab.tap([0, 0]);
    await tab.frames(24, 15);
    assert.equal(await tab.text("#lives"), "0", "a late press leaves the score standing");
    await tab.tap([0, 0]);
    await tab.frames();
    assert.deepEqual([await bricks(), await tab.text("#lives")], [48, "3"]);
  });

  test(`merge, by ${device}: two alike become one, and it comes to rest`, async () => {
    const tab = await openGame("merge", device, { x: 180, y: 260 });
    const worth = async () => (await tab.circles()).reduce((sum, { data }) => sum + 2 ** data, 0);
    let [drops, dropped] = [0, 0];
    while ((await tab.number("#merges")) < 3 && drops++ < 20) {
      await tab.tap([150, 200]);
      dropped += 2 ** (await tab.circles()).at(-1).data;
      await tab.frames(20, 15);
    }
    await tab.frames(150, 15);
    assert.ok((await tab.number("#merges")) >= 3);
    assert.equal(await worth(), dropped, "nothing is made or lost");
    assertNear(deepestOverlap(await tab.circles()), 0, 0.08);
  });
}

test("pool: the cue ball follows the curve that was shown, and a harder hit is louder", async () => {
  const tab = await openPool("mouse");
  await layOut(tab, { 0: [-0.4, 0], 1: [0, 0.025], 8: [0.8, 0.3] });
  await tab.tap([0.5, 0]);
  await tab.page.click("#tip", { position: { x: 30, y: 55 } });
  await tab.page.fill("#power", "50");
  await tab.frames();
  await tab.run(() => {
    const canvas = document.querySelector("canvas");
    window.shown = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
    [window.gains, window.impulses] = [[], []];
    const { setValueAtTime } = AudioParam.prototype;
    AudioParam.prototype.setValueAtTime = function (gain, time) {
      window.gains.push(gain);
      return setValueAtTime.call(this, gain, time);
    };
    world.on("hit", ({ impulse }) => window.impulses.push(impulse));
  });
  await tab.page.click("#shoot");
  const path = await tab.run((reach) => {
    const { data, width, height } = window.shown;
    while (window.impulses.length === 0) clock.run(1);
    return Array.from({ length: 6 }, () => {
      clock.run(5);
      const [{ cx, cy, vx, vy }] = world.circles();
      const [x, y] = [(width * (1 + cx / reach.x)) / 2, (height * (1 - cy / reach.y)) / 2];
      return { red: data[4 * (Math.floor(y) * width + Math.floor(x))], way: Math.atan2(vx, -vy) };
    });
  }, tab.reach);
  for (const { red } of path) assert.ok(red > 100, "the line was drawn here");
  assert.ok(path[0].way - path.at(-1).way > 0.3, "the path bends back");

  await tab.frames(30, 15);
  const { gains, impulses } = await tab.run(() => ({
    gains: window.gains.slice(1).filter((gain) => gain < 0.4), // not the cue's, nor a pocket's
    impulses: window.impulses,
  }));
  assert.notEqual(impulses[1], impulses[0]);
  assertNear(gains[1] / gains[0], impulses[1] / impulses[0], 1e-9);
});

test("pool: the computer thinks over many frames, keeps the cue to itself, and wins", async () => {
  const tab = await openPool("mouse", "expert");
  await layOut(tab, { 0: [0, 0], 1: [-0.5, 0.3], 8: [0.7, 0.25] });
  await tab.run(() => void (game.state.turn = 1));
  await tab.frames(30);
  assert.equal(await tab.text("#news"), "Computer shoots at the 8");
  assert.ok(await tab.page.isDisabled("#shoot"));
  await tab.page.focus("canvas");
  await hold(tab, "Space", 10);
  assert.equal(await tab.run(() => game.phase), "aiming");
  await tab.frames(200, 15);
  assert.equal(await tab.text("#banner"), "Computer wins!");
});

test("pool: a slow finger aims finely, a second does nothing, and the table turns with the phone", async () => {
  const tab = await openPool("touch");
  const angle = () => tab.run(() => shot.angle);
  const before = await angle();
  await tab.stroke("touch", [0, 0.3], [-0.1, 0.3]);
  const turned = (await angle()) - before;
  assert.ok(turned > 0 && turned < 0.02, `over 20 pixels turn the cue by ${turned}`);

  const send = (type, ...touchPoints) =>
    tab.session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const [first, second] = [
    { id: 0, x: 180, y: 300 },
    { id: 1, x: 120, y: 350 },
  ];
  await send("touchStart", first);
  await send("touchStart", first, second);
  await send("touchEnd", second);
  await send("touchCancel");
  await tab.settle();
  assert.equal(await angle(), before + turned);

  const button = await tab.page.locator("#shoot").boundingBox();
  assert.ok(button.y + button.height <= 740, "the controls are in view with the table");
  await tab.page.setViewportSize({ width: 740, height: 360 });
  await tab.settle();
  const { y, width, height } = await tab.page.locator("canvas").boundingBox();
  assertNear(width / height, 1.8, 0.01);
  assert.ok(y >= 0 && y + height <= 360 && height > 0.75 * 360, "the table fills the height");
});

test("pool, breakout and merge play by keys alone, and follow dark mode", async () => {
  const pool = await openGame("pool", "mouse", poolReach.mouse);
  const [start, aim] = [(await pool.circles())[0], await pool.run(() => shot.angle)];
  await pool.page.keyboard.down("b");
  await hold(pool, "ArrowUp", 15);
  await pool.page.keyboard.up("b");
  assertNear((await pool.circles())[0].cy, start.cy + 0.2, 1e-6);
  await hold(pool, "ArrowLeft", 30);
  await hold(pool, "ArrowDown", 45);
  await hold(pool, "w", 30);
  await hold(pool, "Space", 8);
  // A tip 0.4 radii up rolls the ball at once, so it has hardly slowed.
  const [{ vx, vy }] = await pool.circles();
  assertNear([Math.atan2(vy, vx), Math.hypot(vx, vy)], [aim + 0.4, 0.2 + 10.8 * 0.4 ** 2], 0.01);

  const breakout = await openGame("breakout", "mouse", { x: 200, y: 260 });
  await hold(breakout, "ArrowRight", 6);
  await hold(breakout, "Space", 0);
  assertNear((await breakout.circles())[0].cx, 52, 1e-6);

  const merge = await openGame("merge", "mouse", { x: 180, y: 260 });
  await merge.page.click("button");
  await hold(merge, "ArrowLeft", 15);
  await hold(merge, "Space", 1);
  assertNear((await merge.circles())[0].cx, -65, 0.51);

  assert.ok((await merge.pixel(100, 0))[0] > 200);
  await merge.page.emulateMedia({ colorScheme: "dark" });
  await merge.frames();
  assert.ok((await merge.pixel(100, 0))[0] < 50);
  const sheet = await readFile(`${dist}examples/games.css`, "utf8");
  assert.doesNotMatch(sheet, /light-dark/, "Baseline 2023 lacks it");
});

test("breakout: at sixty times the speed the ball stays in, and each brick scores once", async () => {
  const tab = await openGame("breakout", "mouse", { x: 200, y: 260 });
  await tab.page.check("#bullet");
  await tab.tap([0, 0]);
  for (let turn = 0; turn < 200 && (await tab.circles()).length > 0; turn++) {
    const [{ cx, cy }] = await tab.circles();
    assert.ok(Math.abs(cx) < 194.001 && Math.abs(cy) < 254.001, `the ball is at ${cx}, ${cy}`);
    await tab.mouse("move", [150 * Math.sin(turn), 0]);
    await tab.frames(5);
  }
  assert.match(await tab.text("#banner"), /^Level 2/);
  assert.equal(await tab.number("#score"), 8 * (10 + 20 + 30 + 40 + 50 + 60));
});

test("merge: a pop nudges, the next circle is as shown, the best is kept, and a full jar ends it", async () => {
  const tab = await openGame("merge", "mouse", { x: 180, y: 260 });
  await tab.run(() => {
    const r = 14 * 1.26 ** 4;
    for (const i of [-1, 0, 1]) world.addCircle({ cx: 1.99 * r * i, cy: r - 240, r, data: 4 });
  });
  await tab.frames();
  const [neighbour, merged, ...others] = await tab.circles();
  assert.deepEqual([neighbour.data, merged.data, others], [4, 5, []], "of three alike, two merge");
  assertNear(neighbour.vx * Math.sign(neighbour.cx), 150, 10);

  const [shown, dropped] = [[], []];
  for (const x of [-140, 140, -70, 70, 0]) {
    shown.push(await tab.number("#next"));
    await tab.tap([x, 200]);
    dropped.push(2 ** (await tab.circles()).at(-1).data);
    await tab.frames(7, 15);
  }
  assert.deepEqual(dropped.slice(1), shown.slice(0, -1));
  assert.ok(new Set(shown).size > 1);

  const score = await tab.text("#score");
  await tab.page.reload();
  await tab.until(() => window.world);
  assert.deepEqual([await tab.text("#score"), await tab.text("#best")], ["0", score]);

  await tab.page.click("button");
  await tab.run(() => {
    for (const cy of [-100, 140]) world.addCircle({ cx: cy / 10, cy, r: 112, data: 9 });
  });
  await tab.frames(120);
  assert.equal(await tab.text("#banner"), "");
  await tab.frames(60);
  assert.match(await tab.text("#banner"), /^Game over/);
  await tab.tap([0, 200]);
  assert.equal((await tab.circles()).length, 2);
});
