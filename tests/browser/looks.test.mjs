// Ink, labels and pictures.

/* global canvas, view */

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, CLEAR, useBrowser } from "./harness.mjs";

/** Twice as wide as it is high: green at both ends, and between them red and then blue. */
const flag = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 4 2">
  <path fill="lime" d="M0 0h4v2H0z"/><path fill="red" d="M1 0h1v2H1z"/>
  <path fill="blue" d="M2 0h1v2H2z"/></svg>`;
const flagUrl = `data:image/svg+xml,${encodeURIComponent(flag)}`;
const [RED, BLUE, WHITE] = [
  [255, 0, 0, 255],
  [0, 0, 255, 255],
  [255, 255, 255, 255],
];

const { openView } = useBrowser({ "/broken.png": "not a picture" });

/** In world units: the box round the pixels that are inked, and the share of them that are blurred. */
const inked = (tab) =>
  tab.run(() => {
    const { width } = canvas;
    const { data } = canvas.getContext("2d").getImageData(0, 0, width, width);
    const found = { x: 0, y: 0, reach: 0, solid: 0, partial: 0 };
    for (let i = 0; i < width * width; i++) {
      if (data[4 * i + 3] < 16) continue;
      const [x, y] = [i % width, Math.floor(i / width)].map(
        (at) => (400 * (at + 0.5)) / width - 200,
      );
      found.x = Math.max(found.x, Math.abs(x));
      found.y = Math.max(found.y, Math.abs(y));
      found.reach = Math.max(found.reach, Math.hypot(x, y));
      found[data[4 * i + 3] < 240 ? "partial" : "solid"]++;
    }
    return found;
  });

test("plain outlines and debug text take the canvas's colour, or ink", async () => {
  const crowd = Array.from({ length: 600 }, (_, i) => ({ cx: 0.5 + 20 * i, cy: -100.5, r: 5 }));
  const scene = { circles: [{ cx: 0.5, cy: 0.5, r: 50 }, ...crowd] };
  const html = '<div style="color: white"><canvas width="400" height="400"></canvas></div>';
  const tab = await openView(scene, { debug: true }, { html });
  const colors = async () => {
    const pixels = await Promise.all([tab.pixel(-50, 1), tab.pixel(0, 0), tab.pixel(5, -100)]);
    return pixels.map((pixel) => pixel.slice(0, 3));
  };
  const texts = await tab.run(() => {
    const texts = {};
    const context = canvas.getContext("2d");
    context.fillText = (text) => (texts[text] = context.fillStyle);
    window.clock.run(1);
    view.options.debug = false;
    window.clock.run(1);
    return texts;
  });
  assert.equal(texts["0.5,0.5"], "#ffffff");
  assert.ok("C0" in texts && "id 1" in texts, "a view's debug has the label and the id");
  assertNear(
    await colors(),
    [WHITE, CLEAR, WHITE].map((c) => c.slice(0, 3)),
    1,
  );
  await tab.run(() => (canvas.style.background = "ivory"));
  await tab.frames();
  assertNear(
    await tab.pixel(-50, 1),
    [0, 0, 0],
    1,
    "white would be lost on the canvas's own paper",
  );
  await tab.run(() => (view.options.ink = "red"));
  await tab.frames();
  assertNear(
    await colors(),
    [RED, CLEAR, RED].map((c) => c.slice(0, 3)),
    1,
  );
  await assert.rejects(
    tab.run(() => (view.options.ink = "blakc")),
    /ink must be a CSS colour, got "blakc"/,
  );
});

test("the debug view's negative numbers read the same on a right-to-left page", async () => {
  const scene = { circles: [{ cx: -50, cy: -20, r: 5 }] };
  const pictures = [];
  for (const dir of ["ltr", "rtl"]) {
    const html = `<canvas dir="${dir}" width="400" height="400"></canvas>`;
    const tab = await openView(scene, { debug: true }, { html });
    pictures.push(await tab.run(() => canvas.toDataURL()));
  }
  assert.ok(pictures[0] === pictures[1]);
});

test("a label fits its circle, turns with it, stays text, and is sharp at pixel ratio 3", async () => {
  const scene = { circles: [{ cx: 0, cy: 0, r: 60, color: "transparent" }] };
  const tab = await openView(scene, {}, { deviceScaleFactor: 3 });
  const show = async (fields) => {
    await tab.run((fields) => (world.set(1, fields), window.clock.run(1)), fields);
    return inked(tab);
  };
  for (const label of [
    "I",
    "many short words to be wrapped on several lines",
    "<img src=x>\n&amp;",
  ]) {
    const { reach } = await show({ label });
    assert.ok(reach > 25 && reach <= 60, `"${label}" reaches ${reach}`);
  }
  assert.equal(await tab.page.locator("img").count(), 0);

  const level = await show({ label: "HHHHH" });
  assert.ok(level.x > 3 * level.y);
  assertNear(await show({ angle: Math.PI / 2 }), { x: level.y, y: level.x }, 0.5);
  const turning = await show({ angle: 1, cx: 0.1 });
  const resting = await show({});
  assertNear(resting, { x: turning.x, y: turning.y }, 0.5, "at rest");
  // Stems are about 12 pixels wide. An edge blurred over one pixel gives 2 in 11; over three, 6 in 9.
  for (const r of [60, 75]) {
    const { solid, partial } = await show({ angle: 0.5, r });
    assert.ok(partial < solid / 3, `${partial} blurred pixels to ${solid} solid ones`);
  }
});

test("a picture covers its circle and turns with it, and one that fails or is barred is left out", async () => {
  const tab = await openView({});
  const requests = [];
  tab.page.on("request", (request) => requests.push(new URL(request.url()).pathname));
  await tab.run((image) => {
    view.options.canLoadImage = ({ pathname }) => pathname !== "/barred.png";
    world.addCircle({ cx: 0, cy: 100, r: 50, image });
    world.addCircle({ cx: 0, cy: -100, r: 50, image, angle: Math.PI / 2 });
    for (const [i, image] of ["broken.png", "barred.png", "http://[no"].entries()) {
      world.addCircle({ cx: 150, cy: 100 * i - 100, r: 20, color: "red", image });
    }
  }, flagUrl);
  const broken = tab.page.waitForResponse(/broken/);
  await tab.until(() => {
    window.clock.run(1);
    return canvas.getContext("2d").getImageData(180, 100, 1, 1).data[3];
  });
  await broken;
  await tab.settle();
  await tab.frames(3);
  const expected = [
    [-45, 100, RED],
    [45, 100, BLUE],
    [45, 145, CLEAR],
    [0, -145, RED],
    [0, -55, BLUE],
    [150, -100, RED],
    [150, 0, RED],
    [150, 100, RED],
  ];
  for (const [x, y, color] of expected)
    assert.deepEqual(await tab.pixel(x, y), color, `${x}, ${y}`);
  assert.deepEqual(
    requests.filter((path) => path.endsWith(".png")),
    ["/broken.png"],
  );
});
