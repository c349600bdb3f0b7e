// Labels and pictures as real pages have them: tints, wide logos, other scripts, workers, late fonts.

/* global canvas, view */

import assert from "node:assert/strict";
import { test } from "node:test";
import { dist, serve } from "../support/browser.mjs";
import { CLEAR, useBrowser } from "./harness.mjs";

/** Four times as wide as it is high: red at the left end, and blue at the right. */
const banner = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 2">
  <path fill="lime" d="M0 0h8v2H0z"/><path fill="red" d="M0 0h1v2H0z"/>
  <path fill="blue" d="M7 0h1v2H7z"/></svg>`;
const [RED, LIME, BLUE] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
];

const worker = `import { createWorld } from "./carom.js";
  import { draw } from "./canvas.js";
  onmessage = async ({ data: [script, argument] }) =>
    eval(script)({ createWorld, draw }, argument).then(postMessage, reportError);`;

const { openHost, openView } = useBrowser({ "/banner.svg": banner, "/worker.js": worker });

const inPage = (tab, script, argument) =>
  tab.run(`(${script})(Carom, ${JSON.stringify(argument)})`);

async function inWorker(tab, script, argument) {
  return tab.run(
    (message) =>
      new Promise((resolve, reject) => {
        const worker = new Worker("worker.js", { type: "module" });
        worker.onmessage = ({ data }) => resolve(data);
        worker.onerror = ({ message }) => reject(new Error(message));
        worker.postMessage(message);
      }),
    [`(${script})`, argument],
  );
}

const ball = { cx: 0, cy: 0, r: 100 };
/** One that the machine has, and that no browser falls back on. */
const FONT = 'local("DejaVu Sans Mono"), local("Liberation Mono"), local("Courier New")';

test("a label on a translucent colour stands out from what shows through", async () => {
  const tab = await openView({ circles: [{ ...ball, label: "I" }] });
  const cases = [
    ["", "#0b6fc222", 0],
    ["", "rgb(0 0 0 / 10%)", 0],
    ["", "oklch(0.3 0.1 250 / 0.2)", 0],
    ["", "color-mix(in srgb, navy 15%, transparent)", 0],
    ["", "#000080ee", 255],
    ["background: #111; color: #eee", "#ffff0022", 255],
    ["background: #111; color: #eee", "#ffff00ee", 0],
    ["background: #111", "#0b6fc222", 255],
    ["background: linear-gradient(navy, black); color: white", "#ffffff22", 255],
    ["color-scheme: dark; color: canvastext", "hsl(60 100% 90% / 0.1)", 255],
  ];
  for (const [style, color, level] of cases) {
    await tab.run(
      ([style, color]) => ((document.body.style.cssText = style), world.set(1, { color })),
      [style, color],
    );
    await tab.frames();
    assert.deepEqual(await tab.pixel(0, 0), [level, level, level, 255], `${color} on ${style}`);
  }
});

test('with "contain" a wide logo is whole, and with upright it does not turn', async () => {
  const circles = [{ ...ball, angle: Math.PI, color: "transparent", image: "banner.svg" }];
  const tab = await openView({ circles }, { imageFit: "contain" });
  await tab.until(() => {
    window.clock.run(1);
    return canvas.getContext("2d").getImageData(200, 200, 1, 1).data[3];
  });
  const pixels = async (options) => {
    await tab.run((options) => void Object.assign(view.options, options), options);
    await tab.frames(3);
    // Its corners are on the rim, at (±97, ±24).
    return Promise.all([tab.pixel(-93, 20), tab.pixel(93, -20), tab.pixel(0, 30)]);
  };
  assert.deepEqual(await pixels({}), [BLUE, RED, CLEAR]);
  assert.deepEqual(await pixels({ upright: true }), [RED, BLUE, CLEAR]);
  assert.deepEqual(await pixels({ imageFit: "cover" }), [LIME, LIME, LIME]);
  await assert.rejects(pixels({ imageFit: "fill" }), /imageFit must be "cover" or "contain"/);
});

test("an upright label looks the same at any angle", async () => {
  const tab = await openHost("");
  const pictures = await tab.run(async (ball) => {
    const pictures = [];
    for (const [angle, upright] of [
      [0, false],
      [3, true],
      [3, false],
    ]) {
      const world = await Carom.createWorld({ circles: [{ ...ball, angle, label: "Up" }] });
      const canvas = document.createElement("canvas");
      Carom.draw(canvas.getContext("2d"), world, { upright });
      pictures.push(canvas.toDataURL());
    }
    return pictures;
  }, ball);
  assert.ok(pictures[0] === pictures[1] && pictures[0] !== pictures[2]);
});

test("a label is wrapped where its language allows", async () => {
  const tab = await openHost("");
  const linesOf = (label) =>
    tab.run(async (label) => {
      // So large that it is written straight on the canvas.
      const world = await Carom.createWorld({ circles: [{ cx: 0, cy: 0, r: 300, label }] });
      const context = document.createElement("canvas").getContext("2d");
      const lines = [];
      context.fillText = (text) => lines.push(text);
      Carom.draw(context, world);
      return lines;
    }, label);
  const graphemes = (text) => [...new Intl.Segmenter().segment(text)].map((part) => part.segment);
  for (const label of [
    "「ちょっと」待って、コンピューター（計算機）でシミュレーションしましょう。",
    "あ。い、「う」えー（お）きゃ！く？けっ。こ々、「さ」しょ。",
    "物理引擎，让圆形碰撞、滚动（和堆积）。",
    "がぎぐげご𠮷野家👨‍👩‍👧家族🇯🇵葛\u{e0100}飾ぱぴぷ".normalize("NFD"),
  ]) {
    for (let start = 0; start < 4; start++) {
      const text = "字".repeat(start) + label;
      const lines = await linesOf(text);
      assert.ok(lines.length >= 3, lines.join("|"));
      assert.deepEqual(lines.flatMap(graphemes), graphemes(text));
      assert.doesNotMatch(lines.join("|"), /\|[。、，」）！？ー々ゃゅょっュョ]|[「（]\|/);
    }
  }
  const thai = ["ฉัน", "ชอบ", "กิน", "ข้าว", "กับ", "เพื่อน", "ที่", "บ้าน"];
  const lines = await linesOf(thai.join(""));
  assert.ok(lines.length > 1 && lines.join("") === thai.join(""));
  for (const line of lines) assert.match(line, new RegExp(`^(${thai.join("|")})+$`));
  for (const word of ["Donaudampfschiff", "東京", "col·lecció", "e-mail"]) {
    assert.deepEqual(await linesOf(word), [word]);
  }
  assert.deepEqual(await linesOf("Ada  Lovelace"), ["Ada", "Lovelace"]);
  assert.deepEqual(await linesOf(" "), [""]);
});

/** Draws until the picture has come or failed, and then a little more. */
async function showPicture({ createWorld, draw }, image) {
  const world = await createWorld({ circles: [{ cx: 0, cy: 0, r: 9, image }] });
  const context = new OffscreenCanvas(20, 20).getContext("2d");
  const errors = [];
  const onImageError = ({ message }, address) => errors.push([address, message]);
  const centre = () => [...context.getImageData(10, 10, 1, 1).data];
  for (let more = 3; more > 0; more -= errors.length || centre()[3] ? 1 : 0) {
    draw(context, world, { onImageError });
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
  return { centre: centre(), errors };
}

test("in a worker a picture is shown, or is reported once with the reason", async (t) => {
  const tab = await openHost("<canvas></canvas>");
  const png = await tab.page.$eval("canvas", (canvas) => {
    Object.assign(canvas.getContext("2d"), { fillStyle: "red" }).fillRect(0, 0, 300, 150);
    return canvas.toDataURL().split(",")[1];
  });
  const files = { "/red.png": Buffer.from(png, "base64") };
  const open = await serve(dist, { files, headers: { "access-control-allow-origin": "*" } });
  const closed = await serve(dist, { files });
  t.after(() => (open.close(), closed.close()));

  const shown = await inWorker(tab, showPicture, `${open.url}red.png`);
  assert.deepEqual(shown, { centre: RED, errors: [] });
  for (const [run, image, reason] of [
    [inWorker, "banner.svg", /"banner.svg".*no SVG in a worker/],
    [inWorker, `${closed.url}red.png`, /needs CORS/],
    [inWorker, "missing.png", /answered 404/],
    [inPage, "worker.js", /not a picture/],
    [inPage, "http://[no", /not a URL/],
  ]) {
    const { errors } = await run(tab, showPicture, image);
    assert.deepEqual(
      errors.map(([address]) => address),
      [image],
    );
    assert.match(errors[0][1], reason);
  }
  // The browser logs the requests that it refused.
  const others = tab.errors.splice(0).filter((text) => !/CORS|Failed to load resource/.test(text));
  assert.deepEqual(others, []);
});

/** The pictures before and after a font comes, and that of a canvas that never lacked it. */
async function drawAroundFont({ createWorld, draw }, [source, r]) {
  const world = await createWorld({ circles: [{ cx: 0, cy: 0, r, label: "illicit" }] });
  const newContext = () => {
    if (!self.document) {
      return Object.assign(new OffscreenCanvas(300, 150).getContext("2d"), {
        font: `9px Late${r}`,
      });
    }
    const canvas = document.body.appendChild(document.createElement("canvas"));
    canvas.style.fontFamily = `Late${r}`;
    return canvas.getContext("2d");
  };
  const paint = (context) => {
    for (let i = 0; i < 2; i++) draw(context, world);
    return context.getImageData(0, 0, 300, 150).data.join();
  };
  const context = newContext();
  const before = paint(context);
  const face = new FontFace(`Late${r}`, source);
  (self.document ?? self).fonts.add(await face.load());
  const after = paint(context);
  return { hasChanged: after !== before, isAsNew: after === paint(newContext()) };
}

test("a font that loads between two calls of draw is used, in a page and in a worker", async () => {
  const tab = await openHost("");
  for (const run of [inPage, inWorker]) {
    for (const r of [60, 250]) {
      const seen = await run(tab, drawAroundFont, [FONT, r]);
      assert.deepEqual(seen, { hasChanged: true, isAsNew: true }, `${run.name}, radius ${r}`);
    }
  }
});

test("a picture that comes late is shown in a view that has gone to rest", async () => {
  const tab = await openView({ circles: [ball] });
  const request = new Promise((resolve) => tab.page.route("**/banner.svg", resolve));
  await tab.run(() => (view.pause(), world.set(1, { image: "banner.svg" })));
  await tab.frames(5);
  await (await request).continue();
  await tab.until(() => window.clock.waiting.size > 0);
  await tab.frames();
  assert.deepEqual(await tab.pixel(0, 0), LIME);
});
