// The embedding examples, as they are built into dist/.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { dist, launchChromium, serve, visit } from "../support/browser.mjs";

let browser, server;
before(async () => ([browser, server] = await Promise.all([launchChromium(), serve(dist)])));
after(() => Promise.all([browser.close(), server.close()]));

/** Waits for three different pictures: one may be of the blank canvas, and one of a still scene. */
async function seeMotion(page) {
  const pictures = new Set();
  while (pictures.size < 3) pictures.add(String(await page.locator("canvas").screenshot()));
}

const pages = {
  "embed/script-tag.html": "file",
  "embed/bundler/index.html": "file",
  "embed/element.html": "server",
  "embed/module.html": "server",
  "embed/worker.html": "server",
  "bubbles/index.html": "file",
};
for (const [path, from] of Object.entries(pages)) {
  test(`${path} moves, opened from a ${from}`, { timeout: 60_000 }, () => {
    const folder = from === "file" ? pathToFileURL(dist) : server.url;
    return visit(browser, `${folder}examples/${path}`, seeMotion);
  });
}

for (const path of [
  ...Object.keys(pages),
  "embed/hero.html",
  "embed/inline.html",
  "embed/index.html",
]) {
  test(`${path} fits in 320 pixels`, () =>
    visit(browser, "about:blank", async (page) => {
      await page.setViewportSize({ width: 320, height: 600 });
      await page.goto(`${server.url}examples/${path}`, { waitUntil: "networkidle" });
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 320);
    }));
}

test("the scene of embed/element.html is whole in 320 pixels", () =>
  visit(browser, `${server.url}examples/embed/element.html`, async (page) => {
    await page.setViewportSize({ width: 320, height: 600 });
    const corner = await page.$eval("carom-world", async (element) => {
      await element.ready;
      const { right, top } = element.getBoundingClientRect();
      return element.view.toWorld({ clientX: right, clientY: top });
    });
    assert.ok(corner.x >= 160 && corner.y >= 160, JSON.stringify(corner));
  }));

test("the strip of bubbles is as wide as the page, with each bubble whole on it", () =>
  visit(browser, `${server.url}examples/bubbles/`, async (page) => {
    await page.setViewportSize({ width: 360, height: 700 });
    assert.equal((await page.locator("canvas").boundingBox()).width, 360);
    await page.evaluate(() => {
      const labels = (window.labels = new Set());
      CanvasRenderingContext2D.prototype.fillText = function (text, _x, _y, widest) {
        const { e: x, f: y } = this.getTransform();
        const room = Math.min(x, y, this.canvas.width - x, this.canvas.height - y);
        // Text may be 1.8 radii wide, and a resting circle may sink into a wall by a pixel.
        labels[room > widest / 1.8 - 1 ? "add" : "delete"](text);
      };
    });
    await page.waitForFunction(() => window.labels.size === 12);
  }));

test("every link in the list of examples leads somewhere", () =>
  visit(browser, `${server.url}examples/embed/`, async (page) => {
    const links = await page.$$eval("a", (anchors) => anchors.map(({ href }) => href));
    assert.notEqual(links.length, 0);
    for (const link of links) assert.equal((await fetch(link)).status, 200, link);
  }));
