/* global view */

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, CLEAR, phone, playgroundFile, useBrowser } from "./harness.mjs";

const { open, openPlayground } = useBrowser();

const time = (tab) => tab.run(() => world.time);

test("from file://, on the real clock, it runs and shows what the console adds", async () => {
  const tab = await open(playgroundFile, { realClock: true });
  await tab.until(() => window.world?.time > 0.1);
  const { x, width, height } = await tab.page.locator("canvas").boundingBox();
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
  assert.equal(await tab.text("#gravity-value"), "500");

  for (const entry of await tab.page.locator("[name=scene]:not([value=stress])").all()) {
    await tab.replaceWorld(() => entry.click());
    for (const paste of [add, fall, kick, paint, add, fall, kick, paint]) await paste();
    await tab.frames(10);
    assert.equal(await tab.text("#notice-text"), "");
    assert.match(await tab.text("#caption"), /^[^.]+\.$/, "the caption is one sentence");
  }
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
  assert.deepEqual(await tab.run(() => [world.stats().solver, view.options.speed]), [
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

test("the readouts count circles and collisions, and plot the energy", async () => {
  const tab = await openPlayground();
  // It crosses a gap of 20 forty times a second.
  await tab.run(() => {
    world.clear();
    world.addFixedCircle({ cx: 0, cy: 0, r: 20 });
    world.addCircle({ cx: 0, cy: 0, r: 10, m: 0.002, vx: 800 });
  });
  await tab.frames(720);
  assert.deepEqual([await tab.text("#circles"), await tab.text("#total")], ["1", "640"]);
  assertNear(await tab.number("#collisions"), 40, 1);
  const heights = (await tab.page.getAttribute("#total-path", "d")).match(/,[\d.]+/g);
  assert.deepEqual([heights.length, new Set(heights).size], [100, 1]);

  await tab.run(() => world.configure({ gravity: { x: 0, y: -100 } }));
  await tab.frames(10);
  assertNear(
    await tab.number("#total"),
    640 + 0.002 * 100 * 200,
    0.5,
    "with m·g·h above the floor",
  );
});

for (const device of ["mouse", "touch"]) {
  test(`by ${device}, each kind of shape is added, dragged and deleted`, async () => {
    const tab = await openPlayground("tutorial", device === "touch" ? phone : {});
    const use = async (tool, ...strokes) => {
      await tab.page.check(`[name=tool][value=${tool}]`);
      await tab.run(() => scrollTo(0, 0));
      for (const points of strokes) await tab.stroke(device, ...points);
      return tab.run(() => [...world.circles(), ...world.fixedCircles(), ...world.fixedPolygons()]);
    };
    await tab.run(() => world.clear());
    await use("circle", [
      [-100, 100],
      [-70, 140],
    ]);
    await use("fixedCircle", [
      [100, 100],
      [130, 100],
    ]);
    await use("segment", [
      [-150, -50],
      [-50, -100],
    ]);
    await use("polygon", [[50, -50]], [[150, -50]], [[100, -120]], [[52, -51]]);
    const shapes = await use("grab", [
      [100, 100],
      [100, 50],
    ]);
    const expected = [
      { cx: -100, cy: 100, r: 50 },
      { cx: 100, cy: 50, r: 30 },
      { x: [-150, -50], y: [-50, -100], isClosed: 0 },
      { x: [50, 150, 100], y: [-50, -50, -120], isClosed: 1 },
    ];
    assertNear(shapes, expected, 0.01);
    assert.equal((await use("erase", [[-100, 100]], [[100, -70]])).length, 2);
    assert.deepEqual(await use("erase", [[100, 50]], [[-100, -75]]), []);
  });
}

test("every control has a name and is reached by Tab, and shapes are added by keyboard", async () => {
  const tab = await openPlayground("stress");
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
    const all = [...document.querySelectorAll("a, button, input, select, canvas")];
    const isStop = (control) =>
      control.checkVisibility() && (control.type !== "radio" || control.checked);
    window.unreached = new Set(all.filter(isStop));
    addEventListener("focusin", ({ target }) => window.unreached.delete(target));
  });
  for (let i = 0; i < 30; i++) await tab.page.keyboard.press("Tab");
  assert.deepEqual(await tab.run(() => [...window.unreached].map(({ id }) => id)), []);

  await tab.run(() => world.clear());
  await tab.page.press("[name=tool]:checked", "ArrowRight");
  for (const key of ["ArrowUp", "ArrowUp", "Enter", "Enter"]) await tab.page.press("canvas", key);
  assertNear((await tab.circles())[0], { cx: 0, cy: 25, r: 16 }, 1e-6);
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
