/* global canvas, view */

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, BLUE, CLEAR, useBrowser } from "./harness.mjs";

const { openHost, openView } = useBrowser();

const RED = [255, 0, 0, 255];

test("the tutorial's picture has its axes, border, edges, dots and outlines", async () => {
  const tab = await openView(null, { axes: true });
  const assertInk = async (x, y, gray, what) => {
    const [red, green, blue, alpha] = await tab.pixel(x, y);
    assertNear([red, green, blue], [gray, gray, gray], 3, what);
    assert.ok(alpha > 80, `${what} is too faint: ${alpha}`);
  };
  await assertInk(20, 0, 211, "x axis");
  await assertInk(0, 150, 211, "y axis");
  await assertInk(-200, 150, 0, "border");
  await assertInk(-120, 31, 128, "edge of the open polygon");
  await assertInk(125, -14, 128, "closing edge of the closed polygon");
  await assertInk(-90, 61, 128, "vertex dot");
  await assertInk(120, 160, 128, "arena");
  await assertInk(20, -150, 128, "small fixed circle");
  await assertInk(110, 80, 0, "first circle");
  await assertInk(-80, -80, 0, "second circle");
  assert.deepEqual(await tab.pixel(80, 80), CLEAR, "circles are hollow");
  assert.deepEqual(await tab.pixel(95, 80), CLEAR, "and have no spoke");
  assert.deepEqual(await tab.pixel(-90, 20), CLEAR, "the open polygon stays open");
});

test("the debug view has the tutorial's labels, in their places and colours", async () => {
  const tab = await openView(null, { debug: true });
  const labels = await tab.run(() => {
    const context = canvas.getContext("2d");
    const labels = [];
    context.fillText = (text, x, y) =>
      labels.push(`${text} ${x} ${y} ${context.fillStyle} ${context.font} ${context.textAlign}`);
    Carom.draw(context, world, { debug: true });
    return labels;
  });
  assert.equal(labels.length, 7 + 2 + 3 * 3);
  for (const label of [
    "140.0,10.0 340 190 #000000",
    "-90.0,-60.0 110 260 #000000",
    "FC0 200 200 #808080",
    "FC1 200 350 #808080",
    "C0 280 120 #808080",
    "80.0,80.0 280 136 #000000",
    "90.0,30.0 370 86 #0000ff",
    "C2 200 120 #808080",
  ]) {
    assert.ok(labels.includes(`${label} 12px sans-serif center`), label);
  }
  assert.deepEqual(await tab.pixel(50, -110), [0, 0, 255, 255], "the dot at centre + velocity");
  assert.deepEqual((await tab.pixel(140, 100)).slice(0, 3), [0, 0, 255], "the line to it");
});

test("a colour fills a circle and tints a fixed shape, and text that is none is ignored", async () => {
  const tab = await openView({
    circles: [
      { cx: -100, cy: 0, r: 30, color: "rgb(0, 150, 255)" },
      { cx: 0, cy: 0, r: 30, color: '"><img src=x onerror=alert(1)>' },
    ],
    fixedCircles: [{ cx: 100, cy: 0, r: 30, color: "red" }],
  });
  assert.deepEqual(await tab.pixel(-100, 0), BLUE);
  assert.deepEqual(await tab.pixel(0, 0), CLEAR);
  assert.deepEqual((await tab.pixel(30, 0)).slice(0, 3), [0, 0, 0]);
  assertNear(await tab.pixel(100, 0), [255, 0, 0, 51], 1);
  assertNear(await tab.pixel(129, 0), RED, 20);
});

test("a spoke shows the angle, anticlockwise, and a sensor is dashed", async () => {
  const tab = await openView({
    circles: [{ cx: 0.5, cy: 0, r: 50, angle: Math.PI / 2 }],
    fixedPolygons: [{ x: [-100, 100], y: [-100.5, -100.5], sensor: true }],
  });
  assert.deepEqual(await tab.pixel(0, 25), [0, 0, 0, 255]);
  assert.deepEqual(await tab.pixel(0, -25), CLEAR);
  assert.equal((await tab.pixel(-98, -100))[3], 255);
  assert.deepEqual(await tab.pixel(-94, -100), CLEAR);
});

test("bounds are fitted without stretching, even in metres far from the origin", async () => {
  const x = 1e8;
  const tab = await openView(
    { circles: [{ cx: x + 1, cy: 0.25, r: 0.1, color: "red" }] },
    { bounds: { x1: x - 2, y1: -1, x2: x + 2, y2: 1 } },
  );
  for (const [dx, dy] of [
    [8, 0],
    [-8, 0],
    [0, 8],
    [0, -8],
  ]) {
    assert.deepEqual(await tab.pixel(100 + dx, 25 + dy), RED);
    assert.deepEqual(await tab.pixel(100 + 1.5 * dx, 25 + 1.5 * dy), CLEAR);
  }
});

test("drawCircle is centred and upright, and afterDraw is in world coordinates", async () => {
  const tab = await openView(
    { circles: [{ cx: 50, cy: 25, r: 20, angle: 2, data: "red" }] },
    { bounds: { x1: -100, y1: -100, x2: 100, y2: 100 } },
  );
  await tab.run(() => {
    view.options.drawCircle = (context, { r, data }) => {
      context.fillStyle = data;
      context.fillRect(0, 0, r, r);
    };
    view.options.afterDraw = (context, { pixel, visible, write }) => {
      window.told = { pixel, visible };
      context.fillRect(-50, 50, 10, 10);
      context.font = "100px sans-serif";
      write("█", -75, -75);
    };
  });
  await tab.frames();
  assert.deepEqual(await tab.pixel(135, 15), RED, "right of and below the centre");
  assert.deepEqual(await tab.pixel(60, 50), CLEAR, "the usual outline is gone");
  assert.deepEqual(await tab.pixel(-90, 110), [0, 0, 0, 255]);
  assert.equal((await tab.pixel(-120, -100))[3], 255, "text stands above its baseline");
  const visible = { x1: -100, y1: -100, x2: 100, y2: 100 };
  assert.deepEqual(await tab.run(() => window.told), { pixel: 0.5, visible });
});

test("beforeDraw lies beneath the shapes, and drawFixed is given each outline", async () => {
  const tab = await openView({
    circles: [{ cx: 0, cy: 100, r: 10, color: "rgb(0, 150, 255)" }],
    fixedCircles: [{ cx: 50, cy: 100, r: 10, data: "red" }],
    fixedPolygons: [{ cx: -50, cy: -100, x: [0, 40, 0], y: [0, 0, 40], data: "red" }],
  });
  await tab.run(() => {
    view.options.beforeDraw = (context) => context.fillRect(-200, 0, 400, 200);
    view.options.drawFixed = (context, { data }) => {
      context.fillStyle = data;
      context.fill();
    };
  });
  await tab.frames();
  assert.deepEqual(await tab.pixel(100, 100), [0, 0, 0, 255]);
  assert.deepEqual(await tab.pixel(0, 100), BLUE);
  assert.deepEqual(await tab.pixel(50, 100), RED);
  assert.deepEqual(await tab.pixel(-40, -90), RED);
  assert.deepEqual(await tab.pixel(-52, -100), CLEAR, "the usual vertex dot is gone");
});

for (const pegs of [0, 400]) {
  test(`among ${pegs} pegs, fixed shapes are shown as they move and change`, async () => {
    const tab = await openView({
      fixedCircles: [
        { cx: -100, cy: 100, r: 10, vx: 100, color: "red" },
        { cx: 0, cy: 0, r: 10, color: "red" },
        ...Array.from({ length: pegs }, (_, i) => ({ cx: i - 200, cy: -190, r: 0.3 })),
      ],
    });
    const isInked = async (x, y) => (await tab.pixel(x, y))[3] > 0;
    await tab.frames(60);
    assert.deepEqual([await isInked(-100, 100), await isInked(0, 100)], [false, true]);
    await tab.run(() => world.set(world.fixedCircles()[1].id, { cx: 50 }));
    await tab.frames();
    assert.deepEqual([await isInked(0, 0), await isInked(50, 0)], [false, true]);
    await tab.run(() => (view.options.bounds = { x1: -100, y1: -100, x2: 100, y2: 100 }));
    await tab.frames();
    assert.deepEqual([await isInked(50, 0), await isInked(100, 0)], [false, true]);
  });
}

for (const ratio of [1, 2]) {
  test(`a crowd looks as if each circle were drawn with arc, at pixel ratio ${ratio}`, async () => {
    const tab = await openHost("");
    const { arcs, worst, inkShare } = await tab.run(async (ratio) => {
      const colors = ["red", "rgb(0 90 200 / 0.5)", undefined];
      // Some straddle the canvas's edges, and the larger ones overlap.
      const circles = Array.from({ length: 1600 }, (_, i) => ({
        cx: (i % 40) * 10.37 - 202,
        cy: Math.floor(i / 40) * 10.41 - 203,
        r: 1.5 + (i % 11) * 0.43,
        color: colors[i % 3],
      }));
      // A canvas gives a small arc too little ink, so the reference is drawn finer and averaged.
      const [side, finer] = [400 * ratio, 8 / ratio];
      const [ours, theirs] = [1, finer].map((scale) => {
        const canvas = document.body.appendChild(document.createElement("canvas"));
        canvas.width = canvas.height = side * scale;
        canvas.style.width = "400px";
        return canvas.getContext("2d");
      });
      let arcs = 0;
      ours.arc = () => arcs++;
      Carom.draw(ours, await Carom.createWorld({ circles }));

      theirs.setTransform(8, 0, 0, -8, 1600, 1600);
      for (const { cx, cy, r, color } of circles) {
        theirs.beginPath();
        theirs.arc(cx, cy, r, 0, 2 * Math.PI);
        theirs.fillStyle = color;
        theirs[color ? "fill" : "stroke"]();
      }
      const [a, b] = [ours, theirs].map((context) => {
        context.globalCompositeOperation = "destination-over";
        context.fillStyle = "white";
        context.fillRect(-1000, -1000, 2000, 2000);
        const { width } = context.canvas;
        const scale = width / side;
        const { data } = context.getImageData(0, 0, width, width);
        const means = new Float32Array(4 * side * side);
        for (let y = 0, from = 0; y < width; y++) {
          for (let x = 0; x < width; x++) {
            const to = 4 * (Math.floor(y / scale) * side + Math.floor(x / scale));
            for (let byte = 0; byte < 4; byte++) means[to + byte] += data[from++] / scale ** 2;
          }
        }
        return means;
      });
      const ink = (bytes) => bytes.reduce((sum, byte) => sum + 255 - byte, 0);
      const worst = a.reduce((worst, byte, i) => Math.max(worst, Math.abs(byte - b[i])), 0);
      return { arcs, worst, inkShare: ink(a) / ink(b) };
    }, ratio);
    assert.equal(arcs, 0, "the crowd is stamped");
    assertNear(inkShare, 1, 0.02);
    assert.ok(worst < 96, `a pixel differs by ${worst}, more than antialiasing explains`);
  });
}

test("draw paints an OffscreenCanvas, and leaves the context as it was", async () => {
  const tab = await openHost("");
  const result = await tab.run(async () => {
    const context = new OffscreenCanvas(100, 60).getContext("2d");
    context.fillStyle = "#123456";
    context.translate(5, 5);
    Carom.draw(
      context,
      await Carom.createWorld({ circles: [{ cx: 20, cy: 20, r: 3, color: "red" }] }),
    );
    return [
      [...context.getImageData(70, 10, 1, 1).data],
      context.fillStyle,
      context.getTransform().e,
    ];
  });
  assert.deepEqual(result, [RED, "#123456", 5]);
});
