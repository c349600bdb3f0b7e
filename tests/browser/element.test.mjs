/* global clock, element */

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, CLEAR, useBrowser } from "./harness.mjs";

const { openHost } = useBrowser({
  "/red.json": "{ circles: [{ cx: 0, cy: 0, r: 20, color: 'red' },] } // as typed",
  "/moving.json": "{ circles: [{ cx: 0, cy: 0, r: 20, vx: 10 }] }",
  "/metres.json": "{ circles: [{ cx: 3, cy: 3, r: 0.1, color: 'red' }] }",
  "/hostile.json": '{ "<img src=x onerror=alert(1)>": 1 }',
});

async function openElement(attributes = "") {
  const tab = await openHost(`<carom-world id="element" ${attributes}></carom-world><main></main>`);
  await tab.run(() => element.ready.then(Boolean, String));
  await tab.frames();
  return tab;
}

test("elements share no state", async () => {
  const tab = await openHost("<carom-world></carom-world>".repeat(2));
  const states = await tab.run(async () => {
    const elements = [...document.querySelectorAll("carom-world")];
    for (const each of elements) each.scene = Carom.tutorialScene;
    const worlds = await Promise.all(elements.map(({ ready }) => ready));
    elements[1].view.pause();
    worlds[1].addCircle({ cx: 0, cy: 0, r: 5 });
    clock.run(2);
    return elements.map(({ world, clientHeight }) => [
      world.circles().length,
      world.circles()[0].cx,
      clientHeight,
    ]);
  });
  assertNear(
    states,
    [
      [3, 81.5, 400],
      [4, 80, 400],
    ],
    1e-9,
  );
});

test("it loads src, follows its attributes and options, and can be dragged in", async () => {
  const tab = await openElement('src="red.json" interactive debug="false"');
  assert.deepEqual(await tab.pixel(0, 0), [255, 0, 0, 255]);
  await tab.stroke("mouse", [0, 0], [60, 40]);
  assertNear(await tab.run(() => element.world.circles()[0]), { cx: 60, cy: 40 }, 1e-6);

  const seen = await tab.run(async () => {
    const seen = [];
    const look = () => seen.push(JSON.parse(JSON.stringify(element.view.options)));
    element.toggleAttribute("axes");
    element.options.speed = 2;
    look();
    element.options = { debug: true };
    element.setAttribute("src", "red.json?again");
    await element.ready;
    look();
    return seen;
  });
  assert.deepEqual(seen, [
    { interactive: true, debug: false, axes: true, speed: 2 },
    { interactive: true, debug: true, axes: true },
  ]);
  assert.equal(await tab.run(() => element.world.circles()[0].cx), 0);
});

test("its attributes are properties too, and fit shows a scene in any unit", async () => {
  const tab = await openElement();
  const attributes = await tab.run(async () => {
    Object.assign(element, { src: "metres.json", fit: true, axes: true, interactive: true });
    element.axes = false;
    await element.ready;
    return [element.getAttributeNames(), element.src, element.view.options.interactive];
  });
  assert.deepEqual(attributes, [["id", "src", "fit", "interactive"], "metres.json", true]);
  const circles = await tab.run(() => {
    element.interactive = "circles";
    return [element.interactive, element.getAttribute("interactive"), element.options.interactive];
  });
  assert.deepEqual(circles, ["circles", "circles", "circles"]);
  await tab.frames();
  assert.deepEqual(await tab.pixel(170, 0), [255, 0, 0, 255]);
  await tab.run(() => (element.fit = false));
  await tab.frames();
  assert.equal((await tab.pixel(170, 0))[3], 0);
});

test("moving it keeps a pause", async () => {
  const tab = await openElement('src="red.json"');
  const isPaused = await tab.run(() => {
    element.view.pause();
    document.querySelector("main").append(element);
    return element.view.paused;
  });
  assert.ok(isPaused);
});

test("moving it keeps its world, removing it frees all, and adding it again works", async () => {
  const tab = await openElement('src="moving.json"');
  const result = await tab.run(async () => {
    const moved = element;
    const first = moved.world;
    document.querySelector("main").append(moved);
    await null;
    const isKept = moved.world === first && clock.waiting.size === 1;
    moved.remove();
    await null;
    const left = [moved.world, moved.view, clock.waiting.size];
    const disposed = await Promise.resolve()
      .then(() => first.step())
      .catch(String);
    // As React does in development: in, out and in again, before anything has loaded.
    const { ready } = moved;
    document.body.append(moved);
    moved.remove();
    await null;
    document.body.append(moved);
    const second = await ready;
    clock.run(61);
    return { isKept, left, disposed, time: second.time, frames: clock.waiting.size };
  });
  assert.ok(result.isKept);
  assert.deepEqual(result.left, [null, null, 0]);
  assert.match(result.disposed, /dispose/);
  assertNear(result, { time: 1, frames: 1 }, 1e-9);
});

test("a src that fails shows its message in place, as text, until another succeeds", async () => {
  const tab = await openElement('src="hostile.json"');
  assert.match(await tab.text("carom-world p"), /^Cannot show hostile.json: .*<img src=x/);
  assert.equal(await tab.page.locator("img").count(), 0);

  const load = (src) =>
    tab.run((src) => {
      element.setAttribute("src", src);
      return element.ready.then(() => "ready", String);
    }, src);
  assert.match(await load("missing.json"), /404/);
  assert.equal(
    await tab.text("carom-world p"),
    "Cannot show missing.json: the server answered 404",
  );
  assert.equal(await load("red.json"), "ready");
  assert.equal(await tab.text("carom-world p"), "");
  assert.match(tab.errors.pop(), /404/);
});

test("with no scene it says so and shows none, until it is given one", async () => {
  const tab = await openElement();
  const state = async () => [await tab.text("carom-world p"), await tab.pixel(0, 0)];
  const [message, pixel] = await state();
  assert.match(message, /has no scene/);
  assert.deepEqual([pixel, await tab.run(() => element.world)], [CLEAR, null]);

  await tab.run(() => Object.assign(element, { src: "red.json" }).ready.then(Boolean));
  await tab.frames();
  assert.deepEqual(await state(), ["", [255, 0, 0, 255]]);

  const reason = await tab.run(() => Object.assign(element, { src: "" }).ready.catch(String));
  assert.match(reason, /has no scene/);
  assert.deepEqual(await state(), [message, CLEAR]);
});

test("a scene may come a moment after the element, or before it is defined", async () => {
  const tab = await openHost("");
  const radii = await tab.run(async () => {
    const sceneOf = (r) => ({ circles: [{ cx: 0, cy: 0, r }] });
    const late = document.body.appendChild(document.createElement("carom-world"));
    const { ready } = late;
    setTimeout(() => (late.scene = sceneOf(1)));
    // An element of another document is upgraded when it joins this one.
    const early = document.implementation.createHTMLDocument().createElement("carom-world");
    document.body.append(Object.assign(early, { scene: sceneOf(2), imageFit: "contain" }));
    const worlds = await Promise.all([ready, early.ready]);
    return [...worlds.map((world) => world.circles()[0].r), early.view.options.imageFit];
  });
  assert.deepEqual(radii, [1, 2, "contain"]);
});

test("a wrong attribute is named and has no effect, until it is put right", async () => {
  const tab = await openElement('src="red.json"');
  for (const [name, wrong, right] of [
    ["interactive", "circle", "circles"],
    ["walls", "opne", "OPEN"],
    ["paused", "no", "paused"],
    ["upright", "<b>", "true"],
    ["image-fit", "fill", "contain"],
    ["width", "30 px", "30%"],
    ["height", "-3", "300"],
  ]) {
    const set = (text) =>
      tab.run(
        ([name, text]) => {
          element.setAttribute(name, text);
          const { view, width, height } = element;
          return JSON.stringify([view.options, view.paused, width, height]);
        },
        [name, text],
      );
    const before = await tab.run(() => {
      const { view, width, height } = element;
      return JSON.stringify([view.options, view.paused, width, height]);
    });
    assert.equal(await set(wrong), before, name);
    assert.ok((await tab.text("carom-world p")).startsWith(`${name}="${wrong}" is not understood`));
    assert.notEqual(await set(right), before, name);
    assert.equal(await tab.text("carom-world p"), "");
  }
});

test("an inline script of the wrong type is named, and loads once it has the right one", async () => {
  const tab = await openHost('<carom-world id="element"><script>{}</script></carom-world>');
  const outcome = () => tab.run(() => element.ready.then(() => "ready", String));
  assert.match(await outcome(), /<script> has no type, and needs type="application\/json"/);
  assert.match(await tab.text("carom-world p"), /<script> has no type/);
  await tab.run(() => (element.firstChild.type = "text/json"));
  assert.match(await outcome(), /has type="text\/json"/);
  await tab.run(() => (element.firstChild.type = "application/json"));
  assert.equal(await outcome(), "ready");
});

test("the error of a callback goes when the view plays again", async () => {
  const tab = await openElement('src="red.json"');
  await tab.run(() => {
    element.options.beforeStep = () => {
      throw new Error("a slip");
    };
  });
  await tab.frames(2);
  assert.equal(await tab.text("carom-world p"), "a slip");
  assert.match(tab.errors.pop(), /a slip/);
  await tab.run(() => ((element.options = {}), element.view.play()));
  assert.equal(await tab.text("carom-world p"), "");
});
