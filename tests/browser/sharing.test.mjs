// Scenes in and out of the playground: files and links, whole, damaged and hostile.

/* global view */

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { deflateSync } from "node:zlib";
import { assertNear, useBrowser } from "./harness.mjs";
import { downloaded, everything, fieldsOfFormat2, press, sceneOf, shows, type } from "./lab.mjs";

const { open, openPlayground } = useBrowser();

const clipboard = { permissions: ["clipboard-read", "clipboard-write"] };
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
  await press(tab, "#dismiss");
}

test("a saved file opens as the same scene, by the picker and by a drop", async () => {
  const tab = await openPlayground("slopes");
  const scene = await sceneOf(tab);
  await tab.frames(30);
  const { name, path, text } = await downloaded(tab, "#save");
  assert.equal(name, `${await tab.text("#title")}.json`);
  assert.ok(!("maxCollisionsPerStep" in JSON.parse(text)), "the page's own limit is not saved");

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

test("after a run, a file, a link and Embed give the set-up and its name, or if asked the present", async () => {
  const tab = await openPlayground("tutorial", clipboard);
  await tab.replaceWorld(() => tab.openFile({ circles: [{ cx: 0, cy: 0, r: 5, vx: 10 }] }));
  await tab.frames(30);
  assert.equal(await tab.run(() => world.time), 0, "a file waits for Play");
  const title = 'Lab 3: "m/s" & <Å>?';
  await type(tab, { "#name": title });
  await tab.run(() => world.step(2));
  for (const [choice, name, cx] of [
    ["start", title, 0],
    ["present", `${title} at 2 s`, 20],
  ]) {
    await press(tab, `[name=handout][value=${choice}]`);
    const file = await downloaded(tab, "#save");
    await tab.page.click("#link");
    await tab.until(() => document.getElementById("notice-text").textContent.startsWith("Link"));
    const other = await open(await tab.run(() => navigator.clipboard.readText()), {
      reducedMotion: "reduce",
    });
    await shows(other, name);
    assertNear(await other.circles(), [{ cx }], 1e-9);
    await other.replaceWorld(() => other.openFile(file.text, file.name));
    assert.equal(await other.text("#title"), name);
    assertNear(await other.circles(), [{ cx }], 1e-9);

    await press(tab, "#embed");
    const [label, json] = await tab.run(() => {
      const html = document.getElementById("embed-code").value;
      const made = new DOMParser().parseFromString(html, "text/html").querySelector("carom-world");
      document.getElementById("embed-dialog").close();
      return [made.ariaLabel, made.textContent];
    });
    assert.equal(label, name);
    assertNear(JSON.parse(json).circles, [{ cx }], 1e-9);
  }
  await press(tab, "#reset");
  assert.ok(await tab.page.isChecked("[name=handout][value=start]"));
});

/** Every field that `expected` has, at any depth, is in `actual`. */
function assertHolds(actual, expected, where = "the scene") {
  if (typeof expected !== "object" || !expected) return assert.equal(actual, expected, where);
  for (const key in expected) assertHolds(actual?.[key], expected[key], `${where}.${key}`);
}

test("a copied link opens the same scene in another tab, with every field", async () => {
  const tab = await openPlayground("box", clipboard);
  await tab.replaceWorld(() => tab.openFile(everything));
  // Safari takes a write only while the click is still being handled.
  await tab.run(() => {
    const write = navigator.clipboard.write.bind(navigator.clipboard);
    navigator.clipboard.write = (items) => (window.event?.type === "click" ? write(items) : fail());
    const fail = () => Promise.reject(new DOMException("", "NotAllowedError"));
  });
  await tab.page.click("#link");
  assert.match(await tab.notice(), /^Link copied/);
  const other = await open(await tab.run(() => navigator.clipboard.readText()));
  await shows(other, "scene");
  assert.deepEqual(await sceneOf(other), await sceneOf(tab));
  assertHolds(await sceneOf(other), everything);
});

test("a link of format 2, as it was saved, still opens", async () => {
  const saved = readFileSync(new URL("saved-link-2.txt", import.meta.url), "utf8").trim();
  const tab = await open(`index.html${saved}`);
  await shows(tab, "A shared scene");
  assertHolds(await sceneOf(tab), { ...fieldsOfFormat2, version: 3, table: undefined });
  assert.deepEqual(await tab.run(() => view.options.bounds), fieldsOfFormat2.bounds);
});

test("a link of format 3, as it was saved, opens whole", async () => {
  const read = (path) => readFileSync(new URL(path, import.meta.url), "utf8").trim();
  const tab = await open(`index.html${read("saved-link-3.txt")}`, { reducedMotion: "reduce" });
  await shows(tab, "A shared scene");
  const { maxCollisionsPerStep, ...scene } = await sceneOf(tab);
  assert.deepEqual(scene, JSON.parse(read("../scene/samples/version-3.json")));
  assert.equal(maxCollisionsPerStep, 500_000, "the page adds only its own limit");
});

test("Embed gives HTML that shows this scene on another page, whatever its labels", async () => {
  const tab = await openPlayground("tutorial", clipboard);
  await tab.replaceWorld(() => tab.openFile(everything));
  await tab.page.selectOption("#selection", "1");
  await type(tab, { label: "</script><!--<script><img>" });
  const scene = await sceneOf(tab);
  await press(tab, "#embed");
  for (const isIncluded of [true, false]) {
    await tab.page.setChecked("#embed-library", isIncluded);
    await tab.page.click("#embed-copy");
    await tab.until(() => document.getElementById("embed-status").textContent === "Copied.");
    const html = await tab.run(() => navigator.clipboard.readText());
    assert.equal(html.includes("<script src"), !isIncluded);
    const page = await open("host.html");
    await page.page.route("**/pasted.html", (route) =>
      route.fulfill({ contentType: "text/html; charset=utf-8", body: html }),
    );
    await page.page.goto(new URL("pasted.html", page.page.url()).href);
    const shown = await page.run(async () =>
      (await document.querySelector("carom-world").ready).toJSON(),
    );
    assert.ok(!("maxCollisionsPerStep" in shown), "the page's own limit is not embedded");
    assert.deepEqual({ ...shown, maxCollisionsPerStep: scene.maxCollisionsPerStep }, scene);
    assert.equal(await page.page.locator("img").count(), 0);
  }
});

test("a scene from a file loads no picture from another address, even after a reload", async () => {
  const tab = await openPlayground();
  const asked = [];
  const square = '<svg xmlns="http://www.w3.org/2000/svg" style="background: lime"/>';
  await tab.page.route("http://pictures.test/**", (route) => {
    asked.push(route.request().url());
    return route.fulfill({ contentType: "image/svg+xml", body: square });
  });
  const circles = ["//pictures.test/a.svg", `data:image/svg+xml,${square}`].map((image, i) => ({
    ...{ cx: 100 * i, cy: 0, r: 40, color: "red" },
    image,
  }));
  const showsPicture = async (x) => {
    for (let tries = 0; tries < 100 && (await tab.pixel(x, 0))[1] < 255; tries++) {
      await tab.settle();
      await tab.frames();
    }
    assert.deepEqual(await tab.pixel(x, 0), [0, 255, 0, 255]);
  };
  for (const load of [() => tab.openFile({ circles }), () => tab.page.reload()]) {
    await load();
    await shows(tab, "scene");
    await showsPicture(100);
    await tab.frames(10);
    assert.deepEqual([await tab.pixel(0, 0), asked], [[255, 0, 0, 255], []]);
    assert.ok(await tab.page.isVisible("#pictures"));
  }

  await tab.replaceWorld(() => press(tab, "#new-scene"));
  await tab.run((circle) => world.addCircle(circle), circles[0]);
  await Promise.all([tab.page.waitForRequest("http://pictures.test/a.svg"), tab.frames(10)]);
  assert.ok(await tab.page.isHidden("#pictures"));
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
    ["rgb(255, 150, 0)", undefined, 4],
  );
});

test('a link that says "contact" opens as "auto"', async () => {
  const scene = { version: 1, solver: "contact", circles: [{ cx: 0, cy: 0, r: 7 }] };
  const tab = await open(`index.html${linkTo(JSON.stringify(scene))}`);
  await shows(tab, "A shared scene");
  assert.deepEqual(await tab.run(() => [world.settings.solver, world.get(1).r]), ["auto", 7]);
  assert.ok(await tab.page.isChecked("[name=solver][value=auto]"));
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
    [{}, /no shapes and no settings/],
    [{ version: 3, circles: [] }, /no shapes and no settings/],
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
  await press(tab, "#play");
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
  const dot = { cx: 0, cy: 0, r: 1 };
  const [sun, zone] = [
    { cx: 0, cy: 1, strength: 1 },
    { ...dot, sensor: true, damping: 1 },
  ];
  const scribble = { x: many(5000, (i) => (i % 2) * 200), y: many(5000, (i) => i / 25) };
  for (const [scene, cause] of [
    [{ circles: row(120_001) }, /120,001 circles; the page takes 120,000/],
    [{ circles: row(3001).map((circle) => ({ ...circle, mask: 0 })) }, /separate layers/],
    [{ fixedCircles: row(30_001) }, /30,001 fixed circles and vertices/],
    [{ circles: many(50_000, () => ({ cx: 0, cy: 0, r: 1 })) }, /overlap/],
    [{ solver: "tutorial", circles: row(7000) }, /tutorial solver/],
    [{ circles: [{ cx: 0, cy: 0, r: 1e-9, vx: 1 }] }, /radii for its circles to travel/],
    [{ fixedPolygons: [scribble] }, /outline/],
    [{ circles: row(2), links: many(30_001, () => ({ a: 0, b: 1 })) }, /30,001 links/],
    [{ circles: row(2), links: many(5000, () => ({ a: 0, x: 190, y: 190 })) }, /outline/],
    [{ circles: row(3000), attractors: many(1000, () => sun) }, /a circle and an attractor/],
    [{ circles: row(3000), fixedCircles: many(1000, () => zone) }, /edge of a zone/],
    [{ circles: [{ ...dot, label: "a".repeat(50_001) }] }, /characters of labels/],
    [
      { circles: row(501).map((one) => ({ ...one, image: `${one.cx}` })) },
      /501 different pictures/,
    ],
    [{ circles: [{ ...dot, ax: 1e12 }] }, /to travel/],
    [{ circles: [dot], attractors: [{ ...sun, strength: 1e12 }] }, /to travel/],
    [{ circles: [dot], fixedCircles: [{ ...dot, r: 2, kick: 1e12 }] }, /to travel/],
    [{ circles: [dot], fixedPolygons: [{ x: [1, 1e4], y: [0, 0], spin: 1e4 }] }, /to sweep/],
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
  await press(tab, "#play");
  await tab.frames(2);
  assert.match(await tab.notice(), /^Paused: .*maxCollisionsPerStep/);
  assert.ok(await tab.run(() => view.paused));
  await tab.run(() => (world.set(1, { vx: 1 }), view.play()));
  await tab.frames();
  assert.equal(await tab.text("#notice-text"), "");
});
