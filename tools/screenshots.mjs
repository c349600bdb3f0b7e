// Plays the pages in dist/, and writes the manual's pictures: node tools/screenshots.mjs

import { fileURLToPath } from "node:url";
import { launchChromium } from "./browsers.mjs";

const root = new URL("../", import.meta.url);
const imagePath = (name) => fileURLToPath(new URL(`docs/images/${name}`, root));
const browser = await launchChromium();

/** Its clock moves only in `play`, and its dice are seeded, so runs differ little. */
async function open(address, width, height, options) {
  const viewport = { width, height };
  const page = await browser.newPage({ viewport, colorScheme: "dark", ...options });
  await page.addInitScript(() => {
    let state = 3;
    Math.random = () => (state = (state * 16807) % 2147483647) / 2147483647;
  });
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await page.goto(new URL(`dist/${address}`, root).href);
  await page.waitForFunction(() => window.world ?? document.querySelector("carom-world")?.world);
  return page;
}

const play = (page, seconds) => page.clock.runFor(1000 * seconds);
const press = (page, selector) => page.$eval(selector, (control) => control.click());

async function hold(page, key, seconds) {
  await page.keyboard.down(key);
  await play(page, seconds);
  await page.keyboard.up(key);
}

/** A picture of each of those parts of the page, which is then closed. */
async function shoot(page, ...selectors) {
  const pictures = [];
  for (const selector of selectors) pictures.push(await page.locator(selector).screenshot());
  await page.close();
  return pictures;
}

async function pinball() {
  const page = await open("examples/pinball/index.html", 900, 1100);
  await hold(page, "Space", 0.36);
  await play(page, 2.6);
  await hold(page, "ArrowLeft", 0.1);
  return shoot(page, ".board");
}

async function pool() {
  const page = await open("examples/pool/index.html", 1200, 800);
  await page.selectOption("select", "friend");
  await play(page, 0.1);
  await press(page, "#shoot");
  await play(page, 10);
  await page.locator("#power").fill("45");
  await page.locator("#tip").click({ position: { x: 24, y: 36 } });
  await page.locator("canvas").click({ position: { x: 760, y: 200 } });
  await play(page, 0.2);
  return shoot(page, "canvas");
}

async function marbles() {
  const page = await open("examples/marbles/index.html", 1200, 800);
  await page.fill("#seed", "7");
  await press(page, "#start");
  await play(page, 8);
  return shoot(page, ".board");
}

async function hero() {
  const page = await open("examples/embed/hero.html", 540, 580);
  await play(page, 0.8);
  return shoot(page, ".hero");
}

async function pendulum() {
  const page = await open("index.html#pendulum", 1200, 1100, { deviceScaleFactor: 1.5 });
  await play(page, 0.1);
  await page.selectOption("#selection", { index: 2 });
  await play(page, 9.5);
  return shoot(page, "#canvas", "#circle-chart canvas", "#world-chart");
}

async function collage() {
  const tiles = [];
  for (const take of [pinball, pool, pendulum, marbles, hero]) tiles.push(...(await take()));
  const [table, cloth, swing, path, energy, race, links] = tiles.map(
    (png) => `src="data:image/png;base64,${png.toString("base64")}"`,
  );
  const page = await browser.newPage({ viewport: { width: 1760, height: 880 } });
  await page.setContent(`
    <style>
      body { display: grid; gap: 12px; box-sizing: border-box; height: 100vh; margin: 0;
        padding: 12px; background: #07080f;
        grid-template: "a b b e" 440px "a c d e" 54px "a c d f" 1fr / 486px 404px 376px 1fr }
      body > * { width: 100%; height: 100%; min-height: 0; min-width: 0; border-radius: 14px;
        object-fit: cover; background: #12161d }
      div { display: grid; place-content: space-evenly center }
      div img { width: 330px; max-height: 215px; object-fit: cover; object-position: top }
    </style>
    <img ${table} style="grid-area: a"> <img ${cloth} style="grid-area: b">
    <img ${swing} style="grid-area: c">
    <div style="grid-area: d"><img ${path}><img ${energy}></div>
    <img ${race} style="grid-area: e"> <img ${links} style="grid-area: f; object-position: bottom">`);
  await page.screenshot({ path: imagePath("collage.jpg"), quality: 90 });
}

/** The scene that docs/playground.md has its reader make. */
async function playground() {
  const color = "slategray";
  const scene = {
    gravity: { x: 0, y: -9.81 },
    restitution: 0.8,
    friction: 0.3,
    bounds: { x1: -2, y1: -2, x2: 2, y2: 2 },
    circles: [
      { cx: -1.7, cy: 1.3, r: 0.2, m: 1, label: "A", color: "#0096ff" },
      { cx: 0.4, cy: 1.2, r: 0.3, m: 2, label: "B", color: "#ff9600" },
      { cx: 1.4, cy: 1, r: 0.15, m: 0.5, vx: -1, label: "C", color: "#22b06b" },
    ],
    fixedCircles: [
      { cx: 0.4, cy: -0.2, r: 1.5, startAngle: Math.PI, endAngle: 2 * Math.PI, color },
    ],
    fixedPolygons: [{ x: [-1.9, -0.7], y: [1.1, 0.4], color }],
  };
  const page = await open("index.html#new", 1200, 960, {
    colorScheme: "light",
    deviceScaleFactor: 1.25,
  });
  const buffer = Buffer.from(JSON.stringify(scene));
  await page.setInputFiles("#file", { name: "My scene.json", mimeType: "text/plain", buffer });
  await page.waitForFunction(() => world.circles().length > 0);
  await play(page, 0.1);
  await page.selectOption("#selection", { index: 1 });
  await page.check("#trails");
  await page.check("#grid");
  await press(page, "#play");
  await play(page, 3.05);
  await press(page, "#play");
  await play(page, 0.5);
  await page.screenshot({ path: imagePath("playground.png") });
}

try {
  await collage();
  await playground();
} finally {
  await browser.close();
}
