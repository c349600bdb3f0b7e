/* global canvas, clock, view */

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, useBrowser } from "./harness.mjs";

const { openHost, openView } = useBrowser({
  "/red.svg": `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0H1V1H0" fill="red"/></svg>`,
});

const time = (tab) => tab.run(() => world.time);
const waitingFrames = (tab) => tab.run(() => clock.waiting.size);

test("the world runs in real time at any frame rate, times the speed", async () => {
  const tab = await openView();
  await tab.frames(60, 60);
  assertNear(await time(tab), 1, 1e-9);
  await tab.frames(144, 144);
  assertNear(await time(tab), 2, 1e-9);
  await tab.run(() => {
    window.stepped = 0;
    Object.assign(view.options, { speed: 0.25, beforeStep: (dt) => (window.stepped += dt) });
  });
  await tab.frames(30, 30);
  assertNear(await time(tab), 2.25, 1e-9);
  assertNear(await tab.run(() => window.stepped), 0.25, 1e-9);
});

test("a paused view shows edits, steps singly, and resumes without catching up", async () => {
  const tab = await openView({});
  await tab.run(() => {
    view.pause();
    world.addCircle({ cx: 0, cy: 0, r: 9, color: "red" });
  });
  await tab.frames(60);
  assert.equal(await time(tab), 0);
  assert.deepEqual(await tab.pixel(0, 0), [255, 0, 0, 255]);
  await tab.run(() => view.step());
  assert.equal(await time(tab), 1 / 60);
  await tab.run(() => view.play());
  await tab.frames(2);
  assertNear(await time(tab), 2 / 60, 1e-9);
});

test("a view rests while its tab is hidden or it is off screen, and does not catch up", async () => {
  const tab = await openView(null, {}, { html: '<canvas></canvas><div style="height: 3000px">' });
  const setHidden = (value) =>
    tab.run((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, value);
  await setHidden(true);
  assert.equal(await waitingFrames(tab), 0);
  await tab.frames(600);
  await setHidden(false);
  await tab.frames(2);
  assertNear(await time(tab), 1 / 60, 1e-9);

  await tab.run(() => scrollTo(0, 2000));
  await tab.until(() => clock.waiting.size === 0);
  await tab.frames(600);
  await tab.run(() => scrollTo(0, 0));
  await tab.until(() => clock.waiting.size === 1);
  await tab.frames(2);
  assertNear(await time(tab), 2 / 60, 1e-9);
});

test("steps that cost too much slow the world, and it recovers when they stop", async () => {
  const tab = await openView({});
  const { slow, recovered } = await tab.run(() => {
    const step = world.step.bind(world);
    let millisecondsPerSecond = 6000;
    world.step = (dt) => {
      clock.now += millisecondsPerSecond * dt;
      step(dt);
    };
    clock.run(30);
    const slow = view.stats();
    millisecondsPerSecond = 60;
    clock.run(30);
    return { slow, recovered: view.stats() };
  });
  assert.ok(slow.stepMilliseconds > 6 && slow.stepMilliseconds < 1000 / 60, JSON.stringify(slow));
  assert.ok(slow.pace < 1 / 6);
  assert.equal(recovered.pace, 1);
});

test("steps that cannot be shortened leave the page half of its time", async () => {
  const tab = await openView({});
  const share = await tab.run(() => {
    const start = clock.now;
    let spent = 0;
    world.step = () => ((clock.now += 500), (spent += 500));
    clock.run(600);
    return spent / (clock.now - start);
  });
  assertNear(share, 0.5, 0.03);
});

test("an error pauses the view and is reported once", async () => {
  const tab = await openView({
    circles: [{ cx: 0, cy: 0, r: 1, vx: 1e6 }],
    fixedCircles: [{ cx: 0, cy: 0, r: 9 }],
    maxCollisionsPerStep: 10,
  });
  await tab.run(() => {
    window.reports = [];
    view.options.onError = (error) => window.reports.push(error.message);
  });
  await tab.frames(5);
  assert.ok(await tab.run(() => view.paused));
  await tab.run(() => world.dispose());
  await tab.frames(5);
  const reports = await tab.run(() => window.reports);
  assert.equal(reports.length, 2);
  assert.match(reports[0], /maxCollisionsPerStep/);
  assert.match(reports[1], /dispose/);
  assert.equal(await waitingFrames(tab), 0);
});

test("the canvas follows its size and the pixel ratio, and its layout is not disturbed", async () => {
  const styles = [
    "",
    "max-width: 100%",
    "width: 50%",
    "height: 100px",
    "width: 100%; height: 70px",
    "width: 200px; aspect-ratio: 1",
    "width: 200px; padding: 10px; border: 5px solid; box-sizing: border-box",
  ];
  const html = styles.map((style) => `<canvas width=400 height=100 style="${style}"></canvas>`);
  const tab = await openHost(`<div style="width: 300px">${html.join("").repeat(2)}</div>`, {
    deviceScaleFactor: 2,
    viewport: { width: 500, height: 2000 },
  });
  await tab.run(async (count) => {
    const world = await Carom.createWorld();
    for (const canvas of [...document.querySelectorAll("canvas")].slice(count))
      Carom.mount(canvas, world);
  }, styles.length);
  for (const width of ["300px", "480px"]) {
    await tab.run((width) => (document.querySelector("div").style.width = width), width);
    for (let i = 0; i < 2; i++) await tab.settle().then(() => tab.frames());
    const sizes = await tab.page.$$eval("canvas", (all) =>
      all.map((canvas) => {
        const padding = 2 * parseFloat(getComputedStyle(canvas).paddingTop);
        const css = [canvas.clientWidth - padding, canvas.clientHeight - padding];
        return { css, pixels: [canvas.width / 2, canvas.height / 2] };
      }),
    );
    styles.forEach((style, i) => {
      const [untouched, mounted] = [sizes[i], sizes[styles.length + i]];
      assert.deepEqual(mounted.css, untouched.css, style);
      assertNear(mounted.pixels, mounted.css, 0.5, style);
    });
  }
});

test("destroy leaves nothing behind, and the canvas can be mounted again", async () => {
  const tab = await openHost('<canvas width="300" height="200"></canvas>', {
    deviceScaleFactor: 2,
  });
  async function countListeners() {
    let count = 0;
    for (const expression of ["window", "document", "document.querySelector('canvas')"]) {
      const { result } = await tab.session.send("Runtime.evaluate", { expression });
      const { listeners } = await tab.session.send("DOMDebugger.getEventListeners", {
        objectId: result.objectId,
      });
      count += listeners.length;
    }
    return count;
  }
  await tab.run(async () => {
    window.observing = new Set();
    for (const { prototype } of [ResizeObserver, IntersectionObserver]) {
      const { observe, disconnect } = prototype;
      prototype.observe = function (target) {
        window.observing.add(this);
        observe.call(this, target);
      };
      prototype.disconnect = function () {
        window.observing.delete(this);
        disconnect.call(this);
      };
    }
    window.canvas = document.querySelector("canvas");
    window.world = await Carom.createWorld(Carom.tutorialScene);
  });
  const listeners = await countListeners();
  for (let round = 1; round <= 2; round++) {
    await tab.run(() => void (window.view = Carom.mount(canvas, world, { interactive: true })));
    await tab.frames(61);
    assert.deepEqual(await tab.run(() => [canvas.width, canvas.clientWidth]), [600, 300]);
    assert.ok((await countListeners()) > listeners);
    await tab.run(() => [view.destroy(), view.destroy(), view.play()]);
    assert.equal(await countListeners(), listeners);
    const left = await tab.run(() => [
      window.observing.size,
      clock.waiting.size,
      canvas.style.cssText,
    ]);
    assert.deepEqual(left, [0, 0, ""]);
    assertNear(await time(tab), round, 1e-9);
  }
});

test("a wrong call names its cause", async () => {
  const tab = await openView();
  const messages = await tab.run(() => {
    const spare = document.createElement("canvas");
    return [
      () => Carom.mount(null, world),
      () => Carom.mount(spare, Carom.createWorld()),
      () => Carom.mount(canvas, world),
      () => Carom.mount(spare, world, { debgu: true }),
      () => Carom.mount(spare, world, { bounds: { x1: 0, y1: 0, x2: 0, y2: 1 } }),
      () => (view.options.speed = NaN),
      () => Carom.draw(canvas, world),
    ].map((call) => {
      try {
        return call();
      } catch (error) {
        return error.message;
      }
    });
  });
  [
    /^mount: canvas must be a <canvas> element, got null/,
    /^mount: world must be .* got a promise: await it/,
    /^mount: this canvas has a view/,
    /^mount: unknown option "debgu"/,
    /^mount: bounds must be .* got { x1: 0, y1: 0, x2: 0, y2: 1 }/,
    /speed must be a number above 0.* got NaN/,
    /^draw: context must be a canvas's 2D context/,
  ].forEach((pattern, i) => assert.match(messages[i], pattern));
});

const RED = [255, 0, 0, 255];
const pile = {
  gravity: { x: 0, y: -1000 },
  restitution: 0,
  circles: [{ cx: 0, cy: -100, r: 50, color: "blue" }],
};

async function openAsleep(options) {
  const tab = await openView(pile, { walls: true, ...options });
  await tab.settle();
  await tab.frames(120);
  return tab;
}

test("a view of a sleeping world asks for no frame, and any edit wakes it", async () => {
  const tab = await openAsleep({ interactive: true });
  await tab.run(() => void (window.asleep = world.snapshot()));
  for (const [edit, x, y] of [
    [() => world.set(1, { color: "red" }), 0, -150],
    [() => world.setArrays({ cx: [100], cy: [100] }), 100, -150],
    [() => world.addCircle({ cx: -100, cy: 0, r: 10, color: "red" }), -100, -190],
    [() => world.configure({ gravity: { x: 0, y: 1000 } }), 100, 150],
    [() => void (canvas.style.height = "300px"), 100, 90],
  ]) {
    await tab.settle();
    await tab.frames(2);
    assert.equal(await waitingFrames(tab), 0, String(edit));
    await tab.run(edit);
    await tab.settle();
    await tab.frames(150);
    assert.deepEqual(await tab.pixel(x, y), RED, String(edit));
  }
  await tab.run(() => world.restore(window.asleep));
  await tab.frames(2);
  assert.deepEqual(await tab.pixel(0, -130), [0, 0, 255, 255]);
});

test("a resting view shows a late picture, a new ink and a step made elsewhere", async () => {
  const tab = await openView({ circles: [{ cx: 0, cy: 0, r: 50, vx: 100 }] });
  await tab.run(() => {
    view.pause();
    world.addFixedCircle({ cx: 0, cy: 150, r: 20, solid: true });
    world.set(1, { image: "red.svg" });
  });
  const untilRed = (x, y) =>
    tab.until(
      ([x, y]) => {
        clock.run(1);
        const [red, green] = canvas.getContext("2d").getImageData(200 + x, 200 - y, 1, 1).data;
        return red > green + 50;
      },
      [x, y],
    );
  await untilRed(0, 0);
  await tab.run(() => world.step(1));
  await untilRed(100, 0);
  await tab.run(() => {
    document.adoptedStyleSheets = [new CSSStyleSheet()];
    document.adoptedStyleSheets[0].insertRule("canvas { color: red }");
  });
  await untilRed(0, 150);
});

test("a sleeping world goes on calling the user's logic and drawing", async () => {
  for (const name of ["beforeStep", "afterDraw"]) {
    const tab = await openAsleep();
    const seen = await tab.run((name) => {
      let calls = 0;
      view.options[name] = () => calls++;
      clock.run(60);
      const [before, start] = [calls, world.time];
      clock.run(60);
      return { calls: calls - before, seconds: world.time - start };
    }, name);
    assertNear(seen, { calls: 60, seconds: 1 }, 1e-9);
  }
});

test("with drawOnDemand, the user's drawing is called only after a change or redraw", async () => {
  const tab = await openAsleep({ drawOnDemand: true });
  const calls = await tab.run(() => {
    let calls;
    const after = (action) => ((calls = 0), action(), clock.run(60), calls);
    return [
      after(() => (view.options.afterDraw = () => calls++)),
      after(() => {}),
      after(() => view.redraw()),
      after(() => world.step(1)),
      clock.waiting.size,
    ];
  });
  assert.deepEqual(calls, [1, 0, 1, 1, 0]);
});

test("toPage undoes toWorld, and a view works through a Proxy", async () => {
  const html = '<canvas width=400 height=400 style="margin: 50px; border: 8px solid; scale: 0.5">';
  const tab = await openView({}, { bounds: { x1: 0, y1: 0, x2: 4, y2: 4 } }, { html });
  const seen = await tab.run(() => {
    view.destroy();
    const wrapped = new Proxy(Carom.mount(canvas, new Proxy(world, {}), view.options), {});
    wrapped.step();
    const page = wrapped.toPage({ x: 3, y: 3 });
    return { page, back: wrapped.toWorld(page), paused: wrapped.paused };
  });
  assertNear(seen, { page: { x: 308, y: 208 }, back: { x: 3, y: 3 }, paused: true }, 1e-9);
});
