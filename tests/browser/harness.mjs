// Opens pages in Chromium, with a clock that the test drives and a real mouse and finger.

import assert from "node:assert/strict";
import { after, afterEach, before } from "node:test";
import { pathToFileURL } from "node:url";
import { collectErrors, dist, launchChromium, serve } from "../support/browser.mjs";

export const playgroundFile = pathToFileURL(`${dist}index.html`).href;

export const BLUE = [0, 150, 255, 255];
export const ORANGE = [255, 150, 0, 255];
export const CLEAR = [0, 0, 0, 0];

export function assertNear(actual, expected, tolerance, what = "value") {
  if (typeof expected === "object") {
    for (const key in expected) assertNear(actual[key], expected[key], tolerance, `${what}.${key}`);
    return;
  }
  const isNear = Math.abs(actual - expected) <= tolerance;
  assert.ok(isNear, `${what} is ${actual}, not ${expected} ± ${tolerance}`);
}

/** Runs in the page. Frames come, and `performance.now` moves, only when the test says so. */
export function installClock() {
  let lastId = 0;
  const clock = (window.clock = {
    now: 0,
    /** What each reading of `performance.now` takes, in milliseconds. */
    reading: 0,
    waiting: new Map(),
    realFrame: window.requestAnimationFrame.bind(window),
    run(frames, hertz = 60) {
      for (let i = 0; i < frames; i++) {
        const now = (clock.now += 1000 / hertz);
        const callbacks = [...clock.waiting.values()];
        clock.waiting.clear();
        for (const callback of callbacks) callback(now);
      }
    },
  });
  performance.now = () => (clock.now += clock.reading);
  window.requestAnimationFrame = (callback) => (clock.waiting.set(++lastId, callback), lastId);
  window.cancelAnimationFrame = (id) => clock.waiting.delete(id);
}

/** Runs in the page, so that an example plays the same way every time. */
export function seedRandom() {
  let state = 20240229;
  Math.random = () => (state = (state * 48271) % 2147483647) / 2147483647;
}

/** A page whose first canvas is addressed in world coordinates. */
class Tab {
  /** From the canvas's centre to its edges. */
  reach = { x: 200, y: 200 };
  /** Of the last input, in seconds. Events carry it, so a throw's speed is the test's to choose. */
  #inputTime = Date.now() / 1000;

  constructor(page, session) {
    Object.assign(this, { page, session, errors: collectErrors(page) });
  }

  run(script, argument) {
    return this.page.evaluate(script, argument);
  }

  until(condition, argument) {
    return this.page.waitForFunction(condition, argument, { polling: 10 });
  }

  frames(count = 1, hertz = 60) {
    return this.run(([count, hertz]) => window.clock.run(count, hertz), [count, hertz]);
  }

  /** Lets the browser lay out, deliver input and tell its observers. */
  settle() {
    return this.run(async () => {
      for (let i = 0; i < 2; i++) await new Promise(window.clock.realFrame);
    });
  }

  text(selector) {
    return this.page.textContent(selector);
  }

  circles() {
    return this.run(() => world.circles());
  }

  /** The number that an element's text starts with. */
  async number(selector) {
    return parseFloat((await this.text(selector)).replaceAll(",", ""));
  }

  /** The canvas's own pixel whose top left corner is at (x, y). */
  pixel(x, y) {
    return this.page.$eval(
      "canvas",
      (canvas, [x, y, reach]) => {
        const at = [
          (canvas.width * (reach.x + x)) / (2 * reach.x),
          (canvas.height * (reach.y - y)) / (2 * reach.y),
        ];
        return [...canvas.getContext("2d").getImageData(...at, 1, 1).data];
      },
      [x, y, this.reach],
    );
  }

  async #onScreen([x, y]) {
    const box = await this.page.$eval("canvas", (canvas) =>
      canvas.getBoundingClientRect().toJSON(),
    );
    return {
      x: box.x + (box.width * (1 + x / this.reach.x)) / 2,
      y: box.y + (box.height * (1 - y / this.reach.y)) / 2,
    };
  }

  /** `action` is "move", "down", "drag" or "up"; it comes `seconds` after the last input. */
  async mouse(action, at, seconds = 1) {
    const type = { down: "mousePressed", up: "mouseReleased" }[action] ?? "mouseMoved";
    await this.session.send("Input.dispatchMouseEvent", {
      type,
      ...(await this.#onScreen(at)),
      button: action === "move" ? "none" : "left",
      buttons: action === "down" || action === "drag" ? 1 : 0,
      clickCount: type === "mouseMoved" ? 0 : 1,
      timestamp: (this.#inputTime += seconds),
    });
  }

  async touch(action, at, seconds = 1) {
    await this.session.send("Input.dispatchTouchEvent", {
      type: { down: "touchStart", drag: "touchMove", up: "touchEnd" }[action],
      touchPoints: action === "up" ? [] : [await this.#onScreen(at)],
      timestamp: (this.#inputTime += seconds),
    });
    await this.settle();
  }

  /** Presses at the first point, moves through the others, and lets go at rest. */
  async stroke(device, ...points) {
    await this[device]("down", points[0]);
    for (const point of points.slice(1)) {
      await this[device]("drag", point);
      await this.frames();
    }
    await this[device]("up", points.at(-1));
  }

  /** Does what should replace the playground's world, and waits until it has. */
  async replaceWorld(action) {
    await this.run(() => void (window.formerWorld = world));
    await action();
    await this.until(() => world !== window.formerWorld);
    await this.frames();
  }

  /** Gives the playground a file, as its picker would. */
  openFile(contents, name = "scene.json") {
    const buffer = Buffer.from(typeof contents === "string" ? contents : JSON.stringify(contents));
    return this.page.setInputFiles("#file", { name, mimeType: "application/json", buffer });
  }

  /** The playground's message, once it shows one. */
  async notice() {
    await this.until(() => document.getElementById("notice-text").textContent);
    return this.text("#notice-text");
  }
}

/** The most that any two circles overlap, as a share of the smaller radius. */
export function deepestOverlap(circles) {
  let deepest = 0;
  circles.forEach((a, i) => {
    for (const b of circles.slice(0, i)) {
      const depth = a.r + b.r - Math.hypot(a.cx - b.cx, a.cy - b.cy);
      deepest = Math.max(deepest, depth / Math.min(a.r, b.r));
    }
  });
  return deepest;
}

export const phone = {
  viewport: { width: 360, height: 740 },
  deviceScaleFactor: 2,
  hasTouch: true,
  isMobile: true,
};

/** Sets up a browser for the calling file's tests. An error on any page fails its test. */
export function useBrowser(files = {}) {
  const host = '<!doctype html><meta name="viewport" content="width=device-width">';
  const script = '<script src="carom.global.js"></script><body style="margin: 0">';
  let browser, server;
  let tabs = [];
  before(async () => {
    server = await serve(dist, {
      files: { "/host.html": host + script, "/favicon.ico": "", ...files },
    });
    browser = await launchChromium();
  });
  afterEach(async () => {
    const errors = tabs.flatMap((tab) => tab.errors);
    await Promise.all(tabs.map((tab) => tab.page.context().close()));
    tabs = [];
    assert.deepEqual(errors, []);
  });
  after(() => Promise.all([browser.close(), server.close()]));

  async function open(address, { realClock = false, ...options } = {}) {
    const context = await browser.newContext({
      viewport: { width: 1100, height: 800 },
      ...options,
    });
    if (!realClock) await context.addInitScript(installClock);
    await context.addInitScript(seedRandom);
    const page = await context.newPage();
    const tab = new Tab(page, await context.newCDPSession(page));
    tabs.push(tab);
    await page.goto(new URL(address, server.url).href);
    return tab;
  }

  /** An empty page with `Carom`, and `html` as its body. */
  async function openHost(html, options) {
    const tab = await open("host.html", options);
    await tab.run((html) => void (document.body.innerHTML = html), html);
    return tab;
  }

  /** A canvas with the globals `canvas`, `world` and `view`, after its first frame. */
  async function openView(scene, viewOptions, { html, ...options } = {}) {
    const tab = await openHost(html ?? '<canvas width="400" height="400"></canvas>', options);
    await tab.run(
      async ([scene, options]) => {
        window.canvas = document.querySelector("canvas");
        window.world = await Carom.createWorld(scene ?? Carom.tutorialScene);
        window.view = Carom.mount(window.canvas, world, options);
      },
      [scene, viewOptions],
    );
    await tab.frames();
    return tab;
  }

  /** The playground, after the first frame of the scene that `slug` names. */
  async function openPlayground(slug = "tutorial", options = {}) {
    const tab = await open(`index.html#${slug}`, options);
    await tab.until((slug) => document.querySelector(`[name=scene][value=${slug}]`)?.checked, slug);
    if (!options.realClock) await tab.frames();
    return tab;
  }

  /** An example from file://, after its first frame. */
  async function openExample(name, options) {
    const tab = await open(new URL(`examples/${name}/index.html`, playgroundFile), options);
    await tab.until(() => window.world ?? window.worlds);
    await tab.frames();
    return tab;
  }

  return { open, openHost, openView, openPlayground, openExample };
}
