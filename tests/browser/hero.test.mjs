// <carom-world balls>, on the example of a hero section that has no script of its own.

/* global element */

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { dist, launchFirefox, visit } from "../support/browser.mjs";
import { assertNear, deepestOverlap, phone, useBrowser } from "./harness.mjs";

const { open, openHost } = useBrowser();
const heroFile = pathToFileURL(`${dist}examples/embed/hero.html`).href;

/** Runs in the page: where things are on screen, by the browser's own account. */
function measure() {
  const boxOf = (selector) => document.querySelector(selector).getBoundingClientRect().toJSON();
  const balls = [...document.querySelectorAll("nav a")].map((link) => {
    const { x, y, width, height } = link.getBoundingClientRect();
    return { cx: x + width / 2, cy: y + height / 2, r: width / 2 };
  });
  return { balls, hero: boxOf("carom-world"), heading: boxOf("h1") };
}

/** Each is inside the hero, outside the pill of the heading, and on something. */
function assertLanded({ balls, hero, heading }) {
  assert.equal(balls.length, 30);
  assert.ok(deepestOverlap(balls) < 0.1);
  const round = heading.height / 2;
  for (const ball of balls) {
    const { cx, cy, r } = ball;
    const toWalls = Math.min(cx - hero.left, hero.right - cx, cy - hero.top, hero.bottom - cy) - r;
    const spine = Math.min(Math.max(cx, heading.left + round), heading.right - round);
    const toHeading = Math.hypot(cx - spine, cy - heading.top - round) - round - r;
    const gaps = balls
      .filter((other) => other.cy > cy)
      .map((other) => Math.hypot(other.cx - cx, other.cy - cy) - other.r - r);
    assert.ok(Math.min(toWalls, toHeading) > -2, `${JSON.stringify(ball)} is in something`);
    const toSupport = Math.min(hero.bottom - cy - r, toHeading, ...gaps);
    assert.ok(toSupport < 2, `${JSON.stringify(ball)} is in the air`);
  }
}

async function openLanded(options) {
  const tab = await open(heroFile, options);
  await tab.run(() => (window.element = document.querySelector("carom-world")).ready.then(Boolean));
  await tab.run(() => {
    window.struck = new Set();
    element.world.on("hit", ({ b }) => window.struck.add(element.view.elementOf(b)?.localName));
  });
  await tab.settle();
  await tab.frames(600);
  return tab;
}

/** The index of the highest ball that has nothing but air between it and the hero's top. */
const highestOf = (balls) => balls.reduce((best, { cy }, i) => (cy < balls[best].cy ? i : best), 0);

test("the links fall, bounce off the heading, and land again in a narrower window", async () => {
  const tab = await openLanded();
  assert.deepEqual(await tab.page.$$eval("script", (all) => all.map(({ text }) => text)), [""]);
  assert.ok(await tab.run(() => window.struck.has("h1")));
  assertLanded(await tab.run(measure));
  await tab.page.setViewportSize({ width: 600, height: 800 });
  await tab.settle();
  await tab.frames(600);
  assertLanded(await tab.run(measure));
});

test("a window that is tiny for a moment, as for a screenshot, moves no link", async () => {
  const tab = await openLanded();
  const places = () => tab.run(() => element.world.circles().map(({ cx, cy }) => [cx, cy]));
  const [before, usual] = [await places(), tab.page.viewportSize()];
  for (const size of [{ width: 100, height: 100 }, usual]) {
    await tab.page.setViewportSize(size);
    await tab.settle();
    await tab.frames(3);
  }
  await tab.frames(60);
  assertNear(await places(), before, 2);
});

test("a link follows the mouse and is not clicked by that, but is by a click", async () => {
  const tab = await openLanded();
  const { balls } = await tab.run(measure);
  const index = highestOf(balls);
  const { cx, cy } = balls[index];
  await tab.page.mouse.move(cx, cy);
  await tab.page.mouse.down();
  await tab.page.mouse.move(cx, cy - 100, { steps: 4 });
  await tab.frames(10);
  assertNear((await tab.run(measure)).balls[index], { cx, cy: cy - 100 }, 2);
  await tab.page.mouse.up();
  await tab.settle();
  assert.equal(tab.page.url(), heroFile);

  const link = tab.page.locator("nav a").nth(index);
  const href = await link.evaluate(({ href }) => href);
  await tab.page.mouse.click(cx, cy - 100);
  await tab.page.waitForURL(href);
});

test("a finger throws a link, scrolls the page from empty space, and taps", async () => {
  const tab = await openLanded(phone);
  const landed = await tab.run(measure);
  assertLanded(landed);
  let timestamp = Date.now() / 1000;
  async function swipe(x, y, rises) {
    const send = async (type, touchPoints) => {
      timestamp += 1 / 60;
      await tab.session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
      await tab.settle();
      await tab.frames();
    };
    await send("touchStart", [{ x, y }]);
    for (const rise of rises) await send("touchMove", [{ x, y: y - rise }]);
    await send("touchEnd", []);
  }
  const index = highestOf(landed.balls);
  const { cx, cy } = landed.balls[index];
  await swipe(cx, cy, [20, 40, 60]);
  await tab.frames(2);
  assert.ok((await tab.run(measure)).balls[index].cy < cy - 70, "it flies on");
  assert.deepEqual([tab.page.url(), await tab.run(() => scrollY)], [heroFile, 0]);

  await tab.frames(600);
  await swipe(20, 100, [20, 40, 60, 60, 60, 60, 60, 60, 60, 60]);
  await tab.until(() => scrollY > 0);
  const last = tab.page.locator("nav a").last();
  const href = await last.evaluate(({ href }) => href);
  const { cx: x, cy: y } = (await tab.run(measure)).balls.at(-1);
  await tab.page.touchscreen.tap(x, y);
  await tab.page.waitForURL(href);
});

test("the script changes nothing of the layout, so the page is whole without it", async () => {
  const tab = await open(heroFile, { javaScriptEnabled: false });
  const without = await tab.run(measure);
  const other = await open(heroFile);
  await other.page.$eval("carom-world", ({ ready }) => ready.then(Boolean));
  await other.settle();
  assertNear(await other.run(measure), without, 0.1);
});

test("in Firefox they land, and one can be dragged", async (t) => {
  const firefox = await launchFirefox();
  t.after(() => firefox.close());
  await visit(firefox, heroFile, async (page) => {
    const frames = () =>
      page.evaluate(async () => {
        for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
      });
    await page.$eval("carom-world", async (element) => {
      await element.ready;
      for (let frame = 0; frame < 600; frame++) element.view.step();
    });
    await frames();
    const landed = await page.evaluate(measure);
    assertLanded(landed);
    const index = highestOf(landed.balls);
    const [x, y] = [landed.balls[index].cx, landed.balls[index].cy].map(Math.round);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x, y - 60, { steps: 4 });
    await frames();
    assertNear((await page.evaluate(measure)).balls[index], { cx: x, cy: y - 60 }, 2);
    await page.mouse.up();
    await frames();
    assert.equal(page.url(), heroFile);
  });
});

const button = '<button style="width: 40px; height: 40px"></button>';

test("a scene and attributes overrule the defaults, and without balls it is a canvas", async () => {
  const tab = await openHost(`<carom-world id="element" balls="button" height="200">${button}
    <script type="application/json">{ "restitution": 0.9 }</script></carom-world>`);
  const state = (given) =>
    tab.run(async (given) => {
      const { settings } = await Object.assign(element, given).ready;
      const { walls = false, interactive = false } = element.view.options;
      const isShown = element.firstChild.checkVisibility();
      return [settings.restitution, settings.gravity.y, walls, interactive, isShown];
    }, given);
  assert.deepEqual(await state({}), [0.9, -1400, true, true, true]);
  assert.deepEqual(await state({ walls: "open", interactive: false }), [
    0.9,
    -1400,
    "open",
    false,
    true,
  ]);
  assert.deepEqual(await state({ walls: "", interactive: "" }), [0.9, -1400, true, true, true]);
  assert.deepEqual(await state({ balls: "" }), [0.9, 0, false, false, false]);
  assert.equal(await tab.run(() => element.firstChild.style.cssText), "width: 40px; height: 40px;");
});

test("what is wrong with balls is named, and the children stay in view", async () => {
  for (const [attributes, message] of [
    ['balls="a["', /^balls="a\[" is not understood: it must be a CSS selector/],
    ["balls", /^balls="" is not understood/],
    ['balls="button" obstacles="."', /^obstacles="\." is not understood/],
    ['balls="button" debug fit', /^debug does nothing with balls.\nfit does nothing with balls.$/],
  ]) {
    const tab = await openHost(`<carom-world id="element" ${attributes}>${button}</carom-world>`);
    await tab.run(() => element.ready.then(Boolean, String));
    assert.match(await tab.text("carom-world p"), message);
    assert.ok(await tab.page.isVisible("button"));
  }
});

test("moved within the page, it has each ball once", async () => {
  const tab = await openHost(
    `<carom-world id="element" balls="button">${button}</carom-world><main></main>`,
  );
  const counts = await tab.run(async () => {
    const world = await element.ready;
    document.querySelector("main").append(element);
    const ball = element.firstChild;
    return [element.view.elementOf(element.view.idOf(ball)) === ball, world.circles().length];
  });
  assert.deepEqual(counts, [true, 1]);
});
