// Scenes in and out of the playground: files and links, whole, damaged and hostile.

/* global view */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { assertNear, useBrowser } from "./harness.mjs";

const { open, openPlayground } = useBrowser();

const sceneOf = (tab) => tab.run(() => world.toJSON());
const linkTo = (text) => `#scene=${deflateSync(text).toString("base64url")}`;
const follow = (tab, hash) => tab.run((hash) => void (location.hash = hash), hash);
const many = (length, make) => Array.from({ length }, (_, i) => make(i));

/** The message names the cause, and the world that was running runs on. */
async function assertRefused(tab, action, cause) {
  const before = await tab.run(() => (window.formerWorld = world).time);
  await action();
  assert.match(await tab.notice(), cause);
  await tab.frames(2);
  assert.ok(await tab.run((before) => world === window.formerWorld && world.time > before, before));
  await tab.page.click("#dismiss");
}

test("a saved file opens as the same scene, by the picker and by a drop", async () => {
  const tab = await openPlayground("slopes");
  await tab.frames(30);
  await tab.page.click("#play");
  const scene = await sceneOf(tab);
  const [download] = await Promise.all([
    tab.page.waitForEvent("download"),
    tab.page.click("#save"),
  ]);
  assert.equal(download.suggestedFilename(), "carom-slopes.json");
  const path = await download.path();
  const text = readFileSync(path, "utf8");
  assert.equal(JSON.parse(text).maxCollisionsPerStep, 1e7, "the page's own limit is not saved");

  const [picker] = await Promise.all([
    tab.page.waitForEvent("filechooser"),
    tab.page.click("#open"),
  ]);
  await tab.replaceWorld(() => picker.setFiles(path));
  assert.deepEqual(await sceneOf(tab), scene);

  await tab.run(() => world.clear());
  const data = { items: [], files: [path], dragOperationsMask: 1 };
  await tab.replaceWorld(async () => {
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await tab.session.send("Input.dispatchDragEvent", { type, x: 500, y: 300, data });
    }
  });
  assert.deepEqual(await sceneOf(tab), scene);
});

test("a copied link opens the same scene in another tab", async () => {
  const tab = await openPlayground("box", { permissions: ["clipboard-read", "clipboard-write"] });
  await tab.frames(30);
  await tab.page.click("#link");
  assert.match(await tab.notice(), /^Link copied/);
  const other = await open(await tab.run(() => navigator.clipboard.readText()));
  await other.until(() => document.getElementById("title").textContent === "A shared scene");
  assert.deepEqual(await sceneOf(other), await sceneOf(tab));
});

test("a link of format 1, as it was saved, still opens", async () => {
  const saved = readFileSync(new URL("saved-link-1.txt", import.meta.url), "utf8").trim();
  const tab = await open(`index.html${saved}`);
  await tab.until(() => document.getElementById("title").textContent === "A shared scene");
  const { circles, fixedCircles, fixedPolygons, ...settings } = await sceneOf(tab);
  assertNear(settings, { gravity: { x: 0, y: -400 }, restitution: 0.2, friction: 0.6 }, 0);
  assertNear(circles, [{ r: 20 }, { r: 28 }, { r: 14 }], 0);
  assertNear(fixedPolygons[0], { x: [-180, 180, 180], y: [145, 40, 80], friction: 0 }, 0);
  assert.deepEqual(
    [circles[0].color, fixedCircles, fixedPolygons.length],
    ["rgb(255, 150, 0)", [], 4],
  );
});

test("a typed scene in metres is framed to be seen", async () => {
  const tab = await openPlayground();
  const text =
    "\ufeff{ circles: [{ cx: 5, cy: 5, r: '0.2', color: 'red' },], fixedCircles: [{ cx: 5, cy: 5, r: 1 }] }";
  await tab.replaceWorld(() => tab.openFile(text));
  assert.deepEqual(await tab.pixel(30, 0), [255, 0, 0, 255]);
});

test("a damaged file or link names its cause, and the running scene stays", async () => {
  const tab = await openPlayground();
  const link = linkTo(JSON.stringify({ circles: [{ cx: 0, cy: 0, r: 5 }] }));
  for (const [contents, cause] of [
    ["{ circles: [\n{ cx: 1,, }] }", /^Cannot open scene.json: .*line 2/],
    [{ circles: [{ cx: 0, cy: 0, r: -3 }] }, /circles\[0\].*-3/],
    [{ version: 99 }, /version 99 is newer/],
  ]) {
    await assertRefused(tab, () => tab.openFile(contents), cause);
  }
  for (const [hash, cause] of [
    [link.slice(0, -6), /damaged or cut short/],
    [link.slice(0, 20) + (link[20] === "A" ? "B" : "A") + link.slice(21), /damaged/],
    [`${link}%`, /damaged/],
    [linkTo("[1]"), /must be an object/],
    [linkTo(" ".repeat(2 ** 27)), /unpacks to more than 4 MB/],
    ["#nothing", /no scene called “nothing”/],
  ]) {
    await assertRefused(tab, () => follow(tab, hash), cause);
  }
});

test("a hostile name, colour, field or link stays text", async () => {
  const tab = await openPlayground();
  const markup = '"><img src=x onerror=alert(1)>';
  const scene = { circles: [{ cx: 0, cy: 0, r: 20, color: markup, data: markup }] };
  await tab.replaceWorld(() => tab.openFile(scene, markup));
  assert.equal(await tab.text("#title"), markup);
  assert.equal((await tab.circles())[0].color, markup);
  await assertRefused(
    tab,
    () => follow(tab, linkTo(JSON.stringify({ [markup]: 1 }))),
    /<img src=x/,
  );
  await assertRefused(tab, () => follow(tab, markup), /no scene called/);
  assert.equal(await tab.page.locator("img").count(), 0);
});

test("a scene that would freeze the tab is refused", async () => {
  const tab = await openPlayground();
  const row = (count) => many(count, (i) => ({ cx: 3 * i, cy: 0, r: 1 }));
  const scribble = { x: many(5000, (i) => (i % 2) * 200), y: many(5000, (i) => i / 25) };
  for (const [scene, cause] of [
    [{ circles: row(120_001) }, /120,001 circles; the page takes 120,000/],
    [{ circles: row(3001).map((circle) => ({ ...circle, mask: 0 })) }, /separate layers/],
    [{ fixedCircles: row(30_001) }, /30,001 fixed circles and vertices/],
    [{ circles: many(50_000, () => ({ cx: 0, cy: 0, r: 1 })) }, /overlap/],
    [{ solver: "tutorial", circles: row(7000) }, /tutorial solver/],
    [{ circles: [{ cx: 0, cy: 0, r: 1e-9, vx: 1 }] }, /radii for its circles to travel/],
    [{ fixedPolygons: [scribble] }, /outline/],
  ]) {
    await assertRefused(tab, () => tab.openFile(scene), cause);
  }
});

test("a step with too many collisions pauses the scene, whatever limit the file sets", async () => {
  const tab = await openPlayground();
  const scene = {
    maxCollisionsPerStep: 1e9,
    circles: [{ cx: 0, cy: 0, r: 1, vx: 1e8 }],
    fixedCircles: [{ cx: 0, cy: 0, r: 2 }],
  };
  await tab.replaceWorld(() => tab.openFile(scene));
  await tab.frames();
  assert.match(await tab.notice(), /^Paused: .*maxCollisionsPerStep/);
  assert.ok(await tab.run(() => view.paused));
});
