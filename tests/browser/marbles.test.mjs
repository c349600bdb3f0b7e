// The marble race's page. tests/games runs its races at length.

/* global race */

import assert from "node:assert/strict";
import { test } from "node:test";
import { phone, useBrowser } from "./harness.mjs";

const { openExample } = useBrowser();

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
  assert.deepEqual(await tab.page.locator(".step bdi").allTextContents(), places);
  assert.equal(await tab.page.locator("main img, main b").count(), 0);
  const [shown, line] = await tab.run(() => [window.view.options.bounds, race.course.line]);
  assert.ok(shown.y1 < line && line < shown.y2);
  assert.deepEqual(await finish("#replay", 20), places);
});

test("the marble race: a countdown, a typed seed that stays, and a list that outlasts a reload", async () => {
  const tab = await openExample("marbles");
  async function seedAfterStart() {
    await tab.page.click("#start");
    await tab.frames(25, 10);
    assert.deepEqual([await tab.text("#count"), await tab.run(() => world.time)], ["1", 0]);
    await tab.frames(10, 10);
    assert.ok((await tab.run(() => world.time)) > 0);
    return tab.page.inputValue("#seed");
  }
  assert.notEqual(await seedAfterStart(), await seedAfterStart());
  await tab.page.fill("#seed", "6503");
  assert.deepEqual([await seedAfterStart(), await seedAfterStart()], ["6503", "6503"]);

  for (const [list, count] of [
    ["Quartz, Rose\nJet", 2],
    ["Jet", 0],
  ]) {
    await tab.page.fill("textarea", list);
    await tab.page.reload();
    await tab.until(() => window.world);
    await tab.frames(2);
    assert.equal(await tab.page.inputValue("textarea"), list);
    assert.equal(await tab.page.inputValue("#seed"), "6503");
    assert.equal(await tab.page.locator("li").count(), count);
  }
  await tab.page.click("#shuffle");
  assert.notEqual(await tab.page.inputValue("#seed"), "6503");
});

test("the marble race: on a phone no name covers another, and a long one keeps to its row", async () => {
  const tab = await openExample("marbles", phone);
  const names = Array.from({ length: 30 }, (_, i) => `${i} ${"Jasper ".repeat(i % 12)}`);
  await tab.page.fill("textarea", names.join("\n"));
  await tab.page.click("#start");
  const frames = await tab.run(() => {
    const context = document.querySelector("canvas").getContext("2d");
    let boxes;
    context.fillText = (text, x, y) =>
      boxes.push({ x, y, half: context.measureText(text).width / 2 });
    return Array.from({ length: 60 }, () => ((boxes = []), window.clock.run(1, 10), boxes));
  });
  for (const boxes of frames) {
    assert.ok(boxes.length > 0);
    boxes.forEach((a, i) => {
      for (const b of boxes.slice(0, i)) {
        assert.ok(Math.abs(a.x - b.x) >= a.half + b.half || Math.abs(a.y - b.y) >= 11);
      }
    });
  }
  const { heights, width } = await tab.run(() => {
    const rows = [...document.querySelectorAll("li")];
    for (const row of rows) row.dataset.time = "100.00 s";
    return {
      heights: rows.map((row) => row.offsetHeight),
      width: document.documentElement.scrollWidth,
    };
  });
  assert.ok(Math.max(...heights) - Math.min(...heights) <= 1);
  assert.equal(width, 360);
});

test("the marble race: a view that stops says so, and Start works", async () => {
  const tab = await openExample("marbles");
  await tab.run(() => void (race.places = undefined));
  await tab.frames(2);
  assert.match(await tab.text("#stopped"), /Press “Start”/);
  tab.errors.length = 0;
  await tab.page.click("#start");
  await tab.frames(35, 10);
  assert.ok((await tab.run(() => world.time)) > 0);
});
