// The example of balls with logos, as its visitors meet it.

/* global view */

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, deepestOverlap, phone, useBrowser } from "./harness.mjs";

const { open } = useBrowser();

async function openLogos(options) {
  const tab = await open("examples/logos/index.html", options);
  await tab.until(() => window.view && window.clock.waiting.size === 0);
  return tab;
}

async function scrollToLogos(tab) {
  await tab.page.$eval("canvas", (canvas) => canvas.scrollIntoView({ block: "center" }));
  await tab.until(() => window.clock.waiting.size === 1);
  tab.reach = await tab.page.$eval("canvas", (canvas) => ({
    x: canvas.clientWidth / 2,
    y: canvas.clientHeight / 2,
  }));
}

async function assertPiledAcross(tab) {
  const balls = await tab.circles();
  const edges = balls.flatMap(({ cx, r }) => [cx - r, cx + r]);
  const { r } = balls[0];
  assertNear(
    [Math.min(...edges), Math.max(...edges)],
    [r / 2 - tab.reach.x, tab.reach.x - r / 2],
    0.6 * r,
  );
  assert.ok(balls.every(({ cy }) => Math.abs(cy) < tab.reach.y));
  assert.ok(deepestOverlap(balls) < 0.1);
}

const topBall = (tab) =>
  tab.run(() => {
    const { id, cx, cy, data } = world.circles().reduce((a, b) => (a.cy > b.cy ? a : b));
    return { id, at: [cx, cy], href: data.closest("a").href };
  });

test("on a dark phone they drop when scrolled to, are thrown and tapped, and the page scrolls", async () => {
  const tab = await openLogos({ ...phone, colorScheme: "dark" });
  await tab.frames(60);
  assert.equal(await tab.run(() => world.time), 0);
  await scrollToLogos(tab);
  await tab.frames(40, 15);
  await tab.run(() => world.step(5));
  await assertPiledAcross(tab);

  const address = tab.page.url();
  const { id, at } = await topBall(tab);
  const scrolled = await tab.run(() => scrollY);
  await tab.touch("down", at);
  await tab.touch("drag", [at[0], at[1] + 40], 0.05);
  await tab.touch("up", at, 0);
  assertNear(await tab.run((id) => [world.get(id).vy, scrollY], id), [800, scrolled], 10);
  assert.equal(tab.page.url(), address);

  await tab.stroke("touch", [0, 150], [0, 180], [0, 210], [0, 240]);
  await tab.until((scrolled) => scrollY > scrolled + 30, scrolled);

  await tab.run(
    () => (view.pause(), document.querySelectorAll("li a").forEach((a, i) => (a.href = `#${i}`))),
  );
  await scrollToLogos(tab);
  const tapped = await topBall(tab);
  await tab.stroke("touch", tapped.at);
  await tab.page.waitForURL(tapped.href);
});

test("with reduced motion they have landed already, at any width, and each link takes the keyboard", async () => {
  const tab = await openLogos({ reducedMotion: "reduce", colorScheme: "light" });
  await scrollToLogos(tab);
  await assertPiledAcross(tab);
  const before = await tab.circles();
  await tab.frames(8, 15);
  assertNear(
    await tab.circles(),
    before.map(({ cx, cy }) => ({ cx, cy })),
    2,
  );

  await tab.page.setViewportSize({ width: 420, height: 800 });
  await tab.settle();
  await scrollToLogos(tab);
  await tab.frames(2);
  await tab.run(() => world.step(5));
  await assertPiledAcross(tab);

  const wanted = new Set(
    await tab.run(() => world.circles().map(({ data }) => data.closest("a").href)),
  );
  for (let presses = wanted.size + 1; presses > 0; presses--) {
    await tab.page.keyboard.press("Tab");
    const href = await tab.run(() => document.activeElement.href);
    if (wanted.delete(href)) assert.equal((await fetch(href)).status, 200, href);
  }
  assert.deepEqual([...wanted], []);
});
