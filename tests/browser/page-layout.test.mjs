// The playground under a finger and a scroll: what is pinned, and presses that mean nothing.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, phone, useBrowser } from "./harness.mjs";
import { draw, openDetails, shows } from "./lab.mjs";

const { open, openPlayground } = useBrowser();

async function openWithCircleTool(options) {
  const tab = await open("index.html#new", options);
  await shows(tab, "A new scene");
  await draw(tab, "mouse", "circle");
  return tab;
}

test("what is pinned covers nothing below it, at any size and scroll", async () => {
  const tab = await openPlayground("tutorial", { reducedMotion: "reduce" });
  await tab.page.selectOption("#selection", "1");
  await openDetails(tab);
  for (const [width, height, isEnlarged] of [
    [360, 740],
    [768, 1024],
    [1024, 768],
    [1440, 900],
    [1440, 900, true],
  ]) {
    await tab.page.setViewportSize({ width, height });
    const overlaps = await tab.run((isEnlarged = false) => {
      document.body.classList.toggle("enlarged", isEnlarged);
      const selector = "#frame, #transport, #switches, .more, footer";
      const found = new Set();
      for (let top = 0; top < document.documentElement.scrollHeight; top += 25) {
        scrollTo(0, top);
        const parts = [...document.querySelectorAll(selector)];
        for (const [i, a] of parts.entries()) {
          for (const b of parts.slice(0, i)) {
            // On a phone the controls pass beneath the canvas.
            if (innerWidth < 740 && a.id === "switches") continue;
            const [p, q] = [a, b].map((part) => part.getBoundingClientRect());
            const across = Math.min(p.right, q.right) - Math.max(p.left, q.left);
            const down = Math.min(p.bottom, q.bottom) - Math.max(p.top, q.top);
            if (across > 1 && down > 1) found.add(`${b.id} on ${a.id || a.className}`);
          }
        }
      }
      return [...found];
    }, isEnlarged);
    assert.deepEqual(overlaps, [], `${width} wide`);
  }
});

for (const device of ["mouse", "touch"]) {
  test(`by ${device}, a double click adds one circle, and so do two slow ones`, async () => {
    const tab = await openWithCircleTool(device === "touch" ? phone : {});
    for (const action of ["down", "up", "down", "up"]) await tab[device](action, [50, 50], 0.08);
    assert.deepEqual([(await tab.circles()).length, await tab.text("#notice-text")], [1, ""]);
    await tab.stroke(device, [50, 50]);
    assert.match(await tab.notice(), /just like it/);
    assertNear(await tab.circles(), { length: 1, 0: { cx: 50, cy: 50 } }, 0);
  });
}

test("a swipe over the canvas scrolls the page, and adds nothing", async () => {
  const tab = await openWithCircleTool(phone);
  for (const step of [
    [30, 0],
    [0, 30],
  ]) {
    const at = (i) => step.map((part) => i * part - 100);
    await tab.touch("down", at(0));
    for (let i = 1; i <= 6; i++) await tab.touch("drag", at(i), 0.03);
    await tab.touch("up", at(6), 0.03);
  }
  await tab.until(() => scrollY > 0);
  assert.deepEqual(await tab.circles(), []);
});

test("on a phone the canvas makes room for the keyboard, and comes back after Enter", async () => {
  const tab = await openPlayground("box", phone);
  const layout = () =>
    tab.run(() => {
      const [canvas, box] = ["canvas", "friction-value"].map((id) =>
        document.getElementById(id).getBoundingClientRect(),
      );
      const isSeen = document.elementFromPoint(box.x + 5, box.y + 5)?.id === "friction-value";
      return { isSeen, isPinned: canvas.top === 0 };
    });
  await tab.page.focus("#friction-value");
  // As a browser does, to bring the box above the keyboard.
  await tab.run(() => scrollBy(0, document.activeElement.getBoundingClientRect().top - 200));
  assert.deepEqual(await layout(), { isSeen: true, isPinned: false });
  await tab.page.fill("#friction-value", "0,3");
  await tab.page.keyboard.press("Enter");
  assert.deepEqual(await layout(), { isSeen: true, isPinned: true });
  assert.equal(await tab.run(() => world.settings.friction), 0.3);
});
