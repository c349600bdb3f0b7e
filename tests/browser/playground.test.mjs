/* global view */

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, CLEAR, phone, playgroundFile, useBrowser } from "./harness.mjs";
import { draw, openDetails, press, type } from "./lab.mjs";

const { open, openPlayground } = useBrowser();

const time = (tab) => tab.run(() => world.time);

test("from file://, on the real clock, it runs and shows what the console adds", async () => {
  const tab = await open(playgroundFile, { realClock: true });
  await tab.until(() => window.world?.time > 0.1);
  const { x, width, height } = await tab.page.locator("#canvas").boundingBox();
  assert.deepEqual([width, height], [400, 400]);
  assertNear(x + width / 2, 1100 / 2, 1, "the canvas's centre");
  await tab.run(async () => {
    world.clear();
    world.addCircle({ cx: 0, cy: 120, r: 15, color: "red" });
    await new Promise(requestAnimationFrame);
  });
  assert.deepEqual(await tab.pixel(5, 125), [255, 0, 0, 255]);
  assert.deepEqual(await tab.pixel(5, -125), CLEAR);
});

test("each console example works when pasted, twice over, into any scene", async () => {
  const tab = await openPlayground();
  const snippets = await tab.page.locator("#snippets pre").allTextContents();
  const [add, fall, kick, paint] = snippets.map((text) => () => tab.run(`{ ${text} }; 0`));
  assert.equal(snippets.length, 4);
  await add();
  await kick();
  assertNear((await tab.circles())[3], { cx: 0, cy: 120, vx: 200, vy: 300 }, 1e-9);
  await paint();
  await fall();
  await tab.frames(60);
  assert.match((await tab.circles())[3].color, /^hsl/);
  assert.equal(await tab.page.inputValue("#gravity-value"), "500");

  for (const entry of await tab.page.locator("[name=scene]:not([value=stress])").all()) {
    await tab.replaceWorld(() => entry.evaluate((input) => input.click()));
    await tab.run(`${[...snippets, ...snippets].map((text) => `{ ${text} }`).join("")}; 0`);
    await tab.frames(10);
    assert.equal(await tab.text("#notice-text"), "");
    assert.match(await tab.text("#caption"), /^[^.]+\.$/, "the caption is one sentence");
  }
});

test("no scene's name is an element's id, to which its address would scroll", async () => {
  const tab = await openPlayground();
  const names = await tab.page.$$eval("[name=scene]", (list) => list.map(({ value }) => value));
  assert.equal(await tab.page.locator(["new", ...names].map((id) => `#${id}`).join()).count(), 0);
});

test("pause, step, speed, reset and the debug switch", async () => {
  const tab = await openPlayground();
  await tab.page.click("#play");
  await tab.frames(30);
  assert.equal(await time(tab), 0);
  await tab.page.click("#step");
  assertNear((await tab.circles())[0], { cx: 81.5, cy: 80.5 }, 1e-9);
  await tab.page.selectOption("#speed", "2");
  await tab.page.click("#play");
  await tab.frames(1 + 144, 144);
  assertNear(await time(tab), 1 / 60 + 2, 1e-9);

  await tab.page.check("[name=solver][value=tutorial]");
  await tab.replaceWorld(() => tab.page.click("#reset"));
  assertNear((await tab.circles())[0], { cx: 80, cy: 80 }, 0);
  assert.deepEqual(await tab.run(() => [world.settings.solver, view.options.speed]), [
    "tutorial",
    2,
  ]);
  await tab.page.click("#play");
  assert.deepEqual(await tab.pixel(50, -110), CLEAR);
  await tab.page.check("#debug");
  await tab.frames();
  assert.deepEqual(await tab.pixel(50, -110), [0, 0, 255, 255]);
});

test("the sliders change the world, and what a solver refuses is said and undone", async () => {
  const tab = await openPlayground();
  const values = { gravity: 300, restitution: 0.5, friction: 0.25, damping: 1.5, stopSpeed: 4 };
  await tab.page.check("[name=solver][value=tutorial]");
  await tab.page.press("#gravity", "End");
  assert.match(await tab.notice(), /gravity/);
  assert.equal(await tab.page.inputValue("#gravity"), "0");

  await tab.page.check("[name=solver][value=auto]");
  for (const name in values) await tab.page.fill(`#${name}`, String(values[name]));
  assertNear(await tab.run(() => world.settings), { ...values, gravity: { x: 0, y: -300 } }, 0);
  await tab.page.click("[name=solver][value=tutorial]");
  assert.match(await tab.notice(), /^Cannot use “tutorial”/);
  assert.ok(await tab.page.isChecked("[name=solver][value=auto]"));
});

test("a number that is typed changes the world, and every control follows the console", async () => {
  const tab = await openPlayground();
  await openDetails(tab);
  await type(tab, { "#gravity-value": 9.81, "#sideways-value": 2, "#restitution-value": 2 });
  assertNear(
    await tab.run(() => world.settings),
    { gravity: { x: 2, y: -9.81 }, restitution: 1 },
    0,
  );
  assert.match(await tab.text(".problem"), /^Restitution must be .*got 2/);

  await draw(tab, "mouse", "grab", [80, 80]);
  await tab.run(() => {
    view.pause();
    Object.assign(view.options, { speed: 3, debug: true });
    world.configure({ solver: "exact", friction: 0.25, rollingResistance: 0.1 });
    world.configure({ bounds: { x1: 0, y1: 0, x2: 50, y2: 50 } });
    world.set(1, { r: 25 });
  });
  await tab.frames(10);
  const shown = await tab.run(() =>
    [
      ...["#speed", "#debug:checked", "[name=solver]:checked", "#friction", "#friction-value"],
      ...["#rollingResistance-value", "#span-value", "[name=r]"],
    ].map((selector) => document.querySelector(selector)?.value),
  );
  assert.deepEqual(shown, ["3", "on", "exact", "0.25", "0.25", "0.1", "50", "25"]);
  assert.equal(await tab.text("#play-text"), "Play");
  await press(tab, "#reset");
  assert.equal(await tab.run(() => view.options.speed), 3);
});

test("in the dark the canvas is dark, and plain outlines are light", async () => {
  const tab = await openPlayground("tutorial", { colorScheme: "dark" });
  const background = await tab.page.$eval("canvas", (c) => getComputedStyle(c).backgroundColor);
  const [red, , , opacity] = await tab.pixel(109, 80);
  assert.ok(background.match(/\d+/g).every((level) => level < 60));
  assert.ok(red > 200 && opacity > 50);
});

test("every control has a name and is reached by Tab", async () => {
  const tab = await openPlayground("stress");
  await openDetails(tab);
  await press(tab, "#more-tools");
  await tab.page.selectOption("#selection", "1");
  const { nodes } = await tab.session.send("Accessibility.getFullAXTree");
  const controls = nodes.filter(({ properties }) =>
    properties?.some(({ name }) => name === "focusable"),
  );
  assert.ok(controls.length > 40);
  assert.deepEqual(
    controls.filter(({ name }) => !name?.value),
    [],
  );

  await tab.run(() => {
    const all = [...document.querySelectorAll("a, button, input, select, summary, [tabindex]")];
    const isStop = (control) =>
      control.checkVisibility() && (control.type !== "radio" || control.checked);
    window.unreached = new Set(all.filter(isStop));
    addEventListener("focusin", ({ target }) => window.unreached.delete(target));
  });
  await tab.page.focus("#new-scene");
  const stops = await tab.run(() => window.unreached.size);
  for (let i = 0; i < stops; i++) await tab.page.keyboard.press("Tab");
  assert.deepEqual(
    await tab.run(() => [...window.unreached].map(({ outerHTML }) => outerHTML)),
    [],
  );
});

test("on a phone it fits and is sharp, and under reduced motion it starts paused", async () => {
  const tab = await openPlayground("gas", { ...phone, reducedMotion: "reduce" });
  await tab.frames(30);
  assert.deepEqual([await time(tab), await tab.text("#play-text")], [0, "Play"]);
  const widths = await tab.page.$eval("canvas", ({ width, clientWidth }) => [
    document.documentElement.scrollWidth,
    width / clientWidth,
  ]);
  assert.deepEqual(widths, [360, 2]);
  await tab.page.tap("#play");
  await tab.frames(2);
  assert.ok((await time(tab)) > 0);
});

test("on a phone the canvas stays in sight while a slider is used", async () => {
  const tab = await openPlayground("box", phone);
  const { canvas, slider } = await tab.run(() => {
    const slider = document.querySelector("aside input[type=range]");
    slider.scrollIntoView();
    const [canvas, box] = [document.querySelector("canvas"), slider].map((element) =>
      element.getBoundingClientRect().toJSON(),
    );
    return { canvas, slider: box };
  });
  assert.equal(canvas.top, 0);
  assert.ok(slider.top >= canvas.bottom);
});

test("on a phone a message is seen, however far down the page is scrolled", async () => {
  const tab = await openPlayground("tutorial", phone);
  await tab.openFile("{");
  await tab.notice();
  const covered = await tab.run(() =>
    [0, 600, 1200, 1800, 9999].filter((top) => {
      scrollTo(0, top);
      const { x, y, width, height } = document
        .getElementById("notice-text")
        .getBoundingClientRect();
      return document.elementFromPoint(x + width / 2, y + height / 2).id !== "notice-text";
    }),
  );
  assert.deepEqual(covered, []);
});

for (const slug of ["pit", "push", "gas", "bridge"]) {
  test(`paused, ${slug} asks for no frame, and still shows what changes`, async () => {
    const tab = await openPlayground(slug);
    const picture = () => tab.page.$eval("#canvas", (canvas) => canvas.toDataURL());
    const rest = async () => {
      await tab.settle();
      await tab.frames(70);
      assert.equal(await tab.run(() => window.clock.waiting.size), 0);
    };
    await tab.run(() => view.pause());
    await tab.mouse("move", [190, 190]);
    await rest();
    assert.equal(await tab.text("#play-text"), "Play");
    const before = await picture();
    await press(tab, "#grid");
    await rest();
    assert.notEqual(await picture(), before);
    await tab.run(() => void world.step(0.25));
    await rest();
    assertNear(await tab.number("#time"), await time(tab), 0.006);
  });
}
