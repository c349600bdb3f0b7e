// The marble race's page. tests/games runs its races at length.

/* global race */

import assert from "node:assert/strict";
import { test } from "node:test";
import { useBrowser } from "./harness.mjs";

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
  assert.equal(await tab.page.locator("main img, main b").count(), 0);
  const [shown, line] = await tab.run(() => [window.view.options.bounds, race.course.line]);
  assert.ok(shown.y1 < line && line < shown.y2);
  assert.deepEqual(await finish("#replay", 20), places);
});
