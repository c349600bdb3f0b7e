// A bot plays each game at length, by mouse and keys, in Chromium and Firefox.

/* global clock, game, race, worlds */

import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { collectErrors, dist, launchChromium, launchFirefox } from "../support/browser.mjs";
import { installClock, seedRandom } from "./harness.mjs";

const SPACE = " ";
const viewport = { width: 360, height: 560 };

const browsers = {
  Chromium: {
    launch: launchChromium,
    seconds: 50,
    async newPage(browser) {
      const page = await browser.newPage({ viewport });
      for (const script of [installClock, seedRandom]) await page.addInitScript(script);
      return page;
    },
  },
  Firefox: {
    launch: launchFirefox,
    seconds: 25, // its frames cost more
    async newPage(browser) {
      const page = await browser.newPage();
      await page.setViewport(viewport);
      for (const script of [installClock, seedRandom]) await page.evaluateOnNewDocument(script);
      return page;
    },
  },
};

/** Runs in the page. Frames are uneven, and time passes within one, as on a real machine. */
function runFrames(seconds) {
  clock.reading = 0.25;
  const timeOf = () => (window.world ? world.time : worlds.galton.time + worlds.gas.time);
  // Every drawing call is made and checked, but painting the pixels would take most of the time.
  const contexts = [...document.querySelectorAll("canvas")].map((canvas) =>
    canvas.getContext("2d"),
  );
  for (const context of contexts) {
    context.save();
    context.clip(new Path2D());
  }
  let played = 0;
  for (const end = clock.now + 1000 * seconds; clock.now < end;) {
    const before = timeOf();
    clock.run(1, 15 + 2 * Math.random());
    played += Math.max(0, timeOf() - before);
  }
  for (const context of contexts) context.restore();
  return { played, notice: document.getElementById("stopped")?.textContent ?? "" };
}

/** Uses only what Playwright's pages and Puppeteer's have in common. */
class Bot {
  /** The seconds that it has waited, and those by which the world moved on meanwhile. */
  waited = 0;
  played = 0;

  constructor(page) {
    this.page = page;
  }

  read(script) {
    return this.page.evaluate(script);
  }

  text(selector) {
    return this.page.$eval(selector, (element) => element.textContent);
  }

  async wait(seconds) {
    this.waited += seconds;
    const { played, notice } = await this.page.evaluate(runFrames, seconds);
    assert.equal(notice, "");
    this.played += played;
  }

  /** `across` and `down` are shares of the element's box. */
  async point(across, down, selector = "canvas") {
    const { x, y, width, height } = await this.page.$eval(selector, async (element) => {
      const { top, bottom } = element.getBoundingClientRect();
      if (top < 0 || bottom > innerHeight) {
        element.scrollIntoView({ block: "nearest" });
        // A view learns from real frames whether it is on the screen.
        for (let i = 0; i < 3; i++) await new Promise(clock.realFrame);
      }
      return element.getBoundingClientRect().toJSON();
    });
    await this.page.mouse.move(Math.round(x + across * width), Math.round(y + down * height));
  }

  async click(across, down, selector) {
    await this.point(across, down, selector);
    await this.page.mouse.down();
    await this.page.mouse.up();
  }

  press(selector) {
    return this.click(0.5, 0.5, selector);
  }

  async hold(key, seconds) {
    await this.page.keyboard.down(key);
    await this.wait(seconds);
    await this.page.keyboard.up(key);
  }

  /** For a view whose units are CSS pixels. */
  async throwAcross(turn) {
    await this.point(0.5, 0.5);
    await this.wait(2);
    const place = await this.read(() => {
      const { clientWidth, clientHeight } = document.querySelector("canvas");
      const [{ cx, cy }] = world
        .circles()
        .sort((a, b) => Math.hypot(a.cx, a.cy) - Math.hypot(b.cx, b.cy));
      return [0.5 + cx / clientWidth, 0.5 - cy / clientHeight];
    });
    await this.point(...place);
    await this.page.mouse.down();
    await this.point(spread(turn + 1), 0.2);
    await this.wait(1);
    await this.page.mouse.up();
    await this.wait(6);
  }
}

/** From 0.05 to 0.95, and far from the last few. */
const spread = (turn) => 0.05 + 0.9 * ((0.618 * turn) % 1);
const hasScored = async (bot) =>
  /[1-9]/.test((await bot.text("#best")) + (await bot.text("#score")));
const isStirred = (bot) => bot.read(() => world.stats().collisions > 100);

async function playBreakout(bot, turn) {
  const x = await bot.read(() => world.circles()[0]?.cx);
  if (x === undefined) await bot.click(spread(turn), 0.8);
  else await bot.point(0.5 + x / 400, 0.8);
  await bot.wait(2.5);
}

/** `play` takes a turn, and `gotOn` tells at the end whether the input had its effect. */
const runs = {
  pool: {
    async play(bot, turn) {
      await bot.click(spread(turn), turn ? spread(2 * turn) : 0.3);
      await bot.hold(SPACE, 5);
    },
    gotOn: (bot) => bot.read(() => !game.state.isBreak),
  },
  merge: {
    async play(bot, turn) {
      if (await bot.text("#banner")) await bot.press("[data-restart]");
      await bot.click(spread(turn), 0.1);
      await bot.wait(1);
      await bot.hold(SPACE, 1);
    },
    gotOn: hasScored,
  },
  pinball: {
    async play(bot, turn) {
      if (await bot.read(() => game.awaitsPlunge)) await bot.hold(SPACE, 0.2 + spread(turn));
      for (const key of ["ArrowLeft", "ArrowRight"]) await bot.hold(key, 1.2);
      for (let i = 0; i < (turn % 8) - 4; i++) await bot.page.keyboard.press("x");
    },
    gotOn: hasScored,
  },
  breakout: { play: playBreakout, gotOn: hasScored },
  "breakout, in bullet mode": {
    start: (bot) => bot.press("#bullet"),
    play: playBreakout,
    gotOn: (bot) => bot.read(() => game.level > 1),
  },
  marbles: {
    start: (bot) => bot.press("#start"),
    async play(bot) {
      if (await bot.read(() => race.isOver)) await bot.press("#replay");
      await bot.point(0.5, 0.5);
      await bot.wait(5);
    },
    gotOn: (bot) => bot.read(() => world.time > 0),
  },
  hockey: {
    async play(bot, turn) {
      await bot.point(spread(turn), 0.5 + 0.45 * spread(2 * turn));
      await bot.wait(2);
      await bot.hold(turn % 2 ? "ArrowUp" : "ArrowDown", 2);
    },
    gotOn: (bot) => bot.read(() => world.circles().some(({ cx, cy }) => cx || cy)),
  },
  lesson: {
    async play(bot, turn) {
      if (turn % 2) await bot.click(spread(turn), 0.5, "#gas input[type=range]");
      await bot.point(0.5, 0.5, turn % 2 ? "#gas canvas" : "#galton canvas");
      await bot.wait(10);
    },
    gotOn: async (bot) =>
      (await bot.text("#landed")) > 0 && (await bot.text("#temperature")) !== "300 K",
  },
  bubbles: { play: (bot, turn) => bot.throwAcross(turn), gotOn: isStirred },
  logos: { play: (bot, turn) => bot.throwAcross(turn), gotOn: isStirred },
};

for (const [browserName, { launch, newPage, seconds }] of Object.entries(browsers)) {
  describe(`in ${browserName}`, () => {
    let browser;
    before(async () => (browser = await launch()));
    after(() => browser.close());

    for (const [name, { start, play, gotOn }] of Object.entries(runs)) {
      test(`${name}: a long run has no error, and does not stop`, async (t) => {
        const page = await newPage(browser);
        t.after(() => page.close());
        const errors = collectErrors(page);
        await page.goto(pathToFileURL(`${dist}examples/${name.split(",")[0]}/index.html`).href);
        await page.evaluate(async () => {
          document.body.style.opacity = "0"; // it takes input, but is not painted
          while (!(window.world ?? window.worlds)) await new Promise(clock.realFrame);
        });
        const bot = new Bot(page);
        await start?.(bot);
        for (let turn = 0; bot.waited < seconds; turn++) {
          const { played } = bot;
          await play(bot, turn);
          assert.deepEqual(errors, []);
          assert.ok(bot.played > played, `the world stands still after ${bot.waited} s`);
        }
        assert.ok(await gotOn(bot), "the input had its effect");
      });
    }
  });
}
