// Plays each example to a result, with a real mouse or finger.

/* global clock, worlds */

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, deepestOverlap, phone, useBrowser } from "./harness.mjs";

const { openExample } = useBrowser();

async function openGame(name, device, reach) {
  const tab = await openExample(name, device === "touch" ? phone : {});
  return Object.assign(tab, { reach, tap: (at) => tab.stroke(device, at) });
}

const rollToRest = (tab) =>
  tab.run(() => {
    const start = world.time;
    do clock.run(4, 15);
    while (world.stats().kineticEnergy > 0 && world.time < start + 30);
    clock.run(1);
    return world.time - start;
  });

for (const device of ["mouse", "touch"]) {
  test(`pool, by ${device}: a break, a potted ball and a scratch`, async () => {
    // On a phone the table stands upright.
    const at = (along, across) => (device === "touch" ? [across, along] : [along, across]);
    const [x, y] = at(1.26, 0.7);
    const tab = await openGame("pool", device, { x, y });
    const rack = (await tab.circles()).slice(1);
    await tab.tap(at(0.56, 0.005));
    assert.ok((await rollToRest(tab)) < 10, "the balls really stop");
    const balls = await tab.circles();
    const isInPlace = (ball) =>
      balls.some(
        ({ id, cx, cy }) => id === ball.id && Math.hypot(cx - ball.cx, cy - ball.cy) < ball.r,
      );
    assert.ok(rack.filter(isInPlace).length < 5, "the rack is broken");
    assertNear(deepestOverlap(balls), 0, 1e-6);

    await tab.page.click("button");
    await tab.run(
      ([one, cue]) => {
        const [first, second] = world.circles();
        world.set(first.id, { cx: cue[0], cy: cue[1] });
        world.set(second.id, { cx: one[0], cy: one[1] });
      },
      [at(0, 0.3), at(0, 0)],
    );
    await tab.page.fill("input", "1.5");
    await tab.tap(at(0, 0.6));
    await rollToRest(tab);
    assert.deepEqual([await tab.text("#potted"), await tab.text("#shots")], ["1 of 15", "1"]);

    await tab.tap(at(0, -0.6));
    await rollToRest(tab);
    const { cx, cy, data } = (await tab.circles()).at(-1);
    assert.deepEqual([cx, cy, data], [...at(-0.56, 0), 0], "the cue ball is back on its spot");
  });

  test(`breakout, by ${device}: the paddle returns the ball, bricks fall, and lives run out`, async () => {
    const tab = await openGame("breakout", device, { x: 200, y: 260 });
    const bricks = () => tab.run(() => world.fixedPolygons().length - 3);
    await tab[device]("down", [0, -100]);
    for (let turn = 0; turn < 70; turn++) {
      await tab[device]("drag", [(await tab.circles())[0].cx, -100]);
      await tab.frames(5);
    }
    const cleared = 48 - (await bricks());
    assert.ok(cleared >= 2, `${cleared} bricks are cleared`);
    assert.ok((await tab.number("#score")) >= 10 * cleared);
    assert.equal(await tab.text("#lives"), "3");
    await tab[device]("up", [0, -100]);

    for (const lives of ["2", "1", "0"]) {
      await tab.tap([-190, 0]);
      await tab.frames(2);
      await tab.run(() => world.set(world.circles()[0].id, { cx: 100, cy: -200, vx: 0, vy: -300 }));
      await tab.frames(20);
      assert.equal(await tab.text("#lives"), lives);
    }
    assert.match(await tab.text("#banner"), /^Game over/);
    await tab.tap([0, 0]);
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

test("pool: the ghost ball touches the rack, the preview is true, and a harder hit is louder", async () => {
  const tab = await openGame("pool", "mouse", { x: 1.26, y: 0.7 });
  const isLight = async (x, y) => (await tab.pixel(x, y))[0] > 100;
  const R = 0.028575;
  await tab.mouse("move", [0.3, 0]);
  await tab.frames();
  assert.deepEqual(
    [await isLight(0.56 - 2 * R, R), await isLight(0.56 - 2 * R, R / 2)],
    [true, false],
  );

  await tab.page.fill("input", "2");
  await tab.mouse("move", [-0.4, 0.2]);
  await tab.frames();
  // Past the first cushion only the preview is drawn, which a clone gives us too.
  const { cx, cy } = await tab.run(() => {
    const future = world.clone();
    const [{ id }] = future.circles();
    future.set(id, {
      vx: (2 * 0.16) / Math.hypot(0.16, 0.2),
      vy: (2 * 0.2) / Math.hypot(0.16, 0.2),
    });
    future.step(0.8);
    return future.get(id);
  });
  assert.deepEqual([await isLight(cx, cy), await isLight(cx + 0.03, cy)], [true, false]);

  await tab.run(() => {
    [window.gains, window.impulses] = [[], []];
    const { setValueAtTime } = AudioParam.prototype;
    AudioParam.prototype.setValueAtTime = function (gain, time) {
      window.gains.push(gain);
      return setValueAtTime.call(this, gain, time);
    };
    world.on("hit", ({ impulse }) => window.impulses.push(impulse));
  });
  await tab.tap([-0.56, 0.3]);
  await rollToRest(tab);
  const { gains, impulses } = await tab.run(() => ({
    gains: window.gains,
    impulses: window.impulses,
  }));
  assert.ok(impulses[1] < impulses[0] / 1.5);
  assertNear(gains[1] / gains[0], impulses[1] / impulses[0], 1e-9);
});

test("pool: no shot comes of a press off the table, or once it is cleared", async () => {
  const tab = await openGame("pool", "mouse", { x: 1.26, y: 0.7 });
  await tab.stroke("mouse", [0, 0.75], [0, 0.3]);
  await tab.run(() => {
    for (const { id } of world.circles().slice(1)) world.remove(id);
  });
  await tab.tap([0, 0.3]);
  await tab.frames();
  assert.equal(await tab.text("#banner"), "Cleared in 0 shots");
});

test("breakout: at sixty times the speed the ball stays in, and each brick scores once", async () => {
  const tab = await openGame("breakout", "mouse", { x: 200, y: 260 });
  await tab.page.check("input");
  await tab.tap([0, 0]);
  for (let turn = 0; turn < 200 && (await tab.circles()).length > 0; turn++) {
    const [{ cx, cy }] = await tab.circles();
    assert.ok(Math.abs(cx) < 194.001 && Math.abs(cy) < 254.001, `the ball is at ${cx}, ${cy}`);
    await tab.mouse("move", [150 * Math.sin(turn), 0]);
    await tab.frames(5);
  }
  assert.match(await tab.text("#banner"), /^Cleared/);
  assert.equal(await tab.number("#score"), 8 * (10 + 20 + 30 + 40 + 50 + 60));
});

test("merge: of three alike two merge, with no kick, and a full jar ends the game", async () => {
  const tab = await openGame("merge", "mouse", { x: 180, y: 260 });
  const fastest = await tab.run(() => {
    const r = 14 * 1.26 ** 4;
    for (const i of [-1, 0, 1]) world.addCircle({ cx: 1.99 * r * i, cy: r - 240, r, data: 4 });
    let fastest = 0;
    for (let frame = 0; frame < 120; frame++) {
      clock.run(1);
      for (const { vx, vy } of world.circles()) fastest = Math.max(fastest, Math.hypot(vx, vy));
    }
    return fastest;
  });
  assert.deepEqual(
    (await tab.circles()).map(({ data }) => data),
    [4, 5],
  );
  assert.ok(fastest < 50, `a circle reached ${fastest}`);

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

test("the lesson: the beads fill a bell-shaped histogram, and compression warms the gas", async () => {
  const tab = await openExample("lesson");
  assert.equal(await tab.text("#temperature"), "300");
  const area = await tab.number("#area");
  const { x, y, width, height } = await tab.page.locator("input").boundingBox();
  await tab.page.mouse.click(x + width - 2, y + height / 2);
  await tab.frames(28 * 15, 15);

  assert.equal(await tab.text("#landed"), "500");
  const places = await tab.run(() => worlds.galton.circles().map(({ cx }) => cx / 26));
  const [mean, deviation] = [await tab.number("#mean"), await tab.number("#deviation")];
  assertNear(mean, 0, (4 * deviation) / Math.sqrt(500));
  const within = (z) => places.filter((x) => Math.abs(x - mean) < z * deviation).length / 500;
  assertNear([within(1), within(2)], [0.683, 0.954], 0.07);
  assert.ok(places.filter((x) => Math.abs(x) > 6.5).length < 5, "the tails fit on the board");

  // Slow compression of hard discs has d ln T = Z d ln φ, with φ the share of the area that they
  // cover, and Z close to 1 / (1 − φ)².
  const [from, to] = [area, area / 3].map((area) => (400 * Math.PI * 1.8 ** 2) / area);
  const integral = (phi) => Math.log(phi / (1 - phi)) + 1 / (1 - phi);
  assert.equal(await tab.number("#area"), area / 3);
  assertNear(
    (await tab.number("#temperature")) / (300 * Math.exp(integral(to) - integral(from))),
    1,
    0.08,
  );
  let ratio = 0;
  for (let second = 0; second < 10; second++) {
    await tab.frames(16, 15);
    ratio += (await tab.number("#ratio")) / 10;
  }
  assertNear(ratio * (1 - to) ** 2, 1, 0.08, "the pressure, as a share of that");
});
