// The playground's readouts, plots, marks, arrows, trails and CSV.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { dist } from "../support/browser.mjs";
import { assertNear, BLUE, CLEAR, ORANGE, phone, useBrowser } from "./harness.mjs";
import { downloaded, keys, keysOf, press, shows, type } from "./lab.mjs";

const { open, openPlayground } = useBrowser();

/** Opens a file, and runs it with trails for exactly so many frames. */
async function run(scene, frames, options) {
  const tab = await openPlayground("tutorial", options);
  await press(tab, "#play");
  await tab.replaceWorld(() => tab.openFile(scene));
  await press(tab, "#trails");
  await press(tab, "#play");
  await tab.frames(frames + 1);
  await press(tab, "#play");
  return tab;
}

/** The top and the bottom of a chart's orange or blue line, as shares of the plot's height. */
async function reachOf(tab, chart, colour) {
  await tab.settle();
  return tab.page.$eval(
    `#${chart}-chart`,
    (figure, [red, , blue]) => {
      const canvas = figure.querySelector("canvas");
      const [all, area] = [canvas, figure.querySelector(".probe")].map((each) =>
        each.getBoundingClientRect(),
      );
      const [width, height] = [area.width, area.height].map(Math.floor);
      const { data } = canvas
        .getContext("2d")
        .getImageData(area.x - all.x, area.y - all.y, width, height);
      const rows = [];
      for (let i = 0; i < data.length; i += 4) {
        const isLine = data[i + 3] > 150 && Math.hypot(data[i] - red, data[i + 2] - blue) < 30;
        if (isLine) rows.push(Math.floor(i / 4 / width) / height);
      }
      return [rows[0], rows.at(-1)];
    },
    colour,
  );
}

/** Where a time is on the screen, on a chart that is scrolled into view. */
async function placeOf(tab, chart, time) {
  await tab.settle();
  return tab.page.$eval(
    `#${chart}-chart .probe`,
    (area, time) => {
      area.scrollIntoView({ block: "end" });
      const [from, to] = ["min", "max"].map((end) => +area.getAttribute(`aria-value${end}`));
      const { x, y, width, height } = area.getBoundingClientRect();
      return [x + (width * (time - from)) / (to - from), y + height / 2];
    },
    time,
  );
}

const intervalOf = async (tab) =>
  parseFloat((await tab.text("#circle-chart .interval b")).slice(5));

async function totalsOf(tab) {
  const { text } = await downloaded(tab, "#csv");
  return text
    .trimEnd()
    .split("\r\n")
    .slice(1)
    .map((row) => +row.split(",")[4]);
}

const g = 9.81;
/** A rod of length 1, let go at 30°. */
const pendulum = {
  gravity: { x: 0, y: -g },
  bounds: { x1: -2, y1: 0, x2: 2, y2: 4 },
  circles: [{ cx: 0.5, cy: 3 - Math.sqrt(0.75), r: 0.08, m: 2 }],
  links: [{ a: 0, x: 0, y: 3 }],
};
/** Gauss's form: the small swing's period, over the arithmetic-geometric mean of 1 and cos(θ / 2). */
function periodOf(angle) {
  let [a, b] = [1, Math.cos(angle / 2)];
  for (let i = 0; i < 5; i++) [a, b] = [(a + b) / 2, Math.sqrt(a * b)];
  return (2 * Math.PI) / Math.sqrt(g) / a;
}
const swing = periodOf(Math.PI / 6);

const label = '=1+1,"é"\n<b>';
const thrown = {
  gravity: { x: 0, y: -100 },
  circles: [{ cx: -150, cy: 0, r: 10, m: 2, vx: 50, vy: 100, color: "red", label }],
};

test("the readouts count circles and collisions, and a constant energy plots as level", async () => {
  // It crosses a gap of 20 forty times a second.
  const scene = {
    circles: [{ cx: 0, cy: 0, r: 10, m: 0.002, vx: 800 }],
    fixedCircles: [{ cx: 0, cy: 0, r: 20 }],
  };
  const tab = await run(scene, 720);
  assert.deepEqual([await tab.text("#circles"), await tab.text("#time")], ["1", "12.00"]);
  assertNear(await tab.number("#collisions"), 40, 1.5);
  assert.deepEqual(await keysOf(tab, "world"), ["Total energy 640", "Kinetic 640", "Potential 0"]);
  for (const key of ["blue", "violet"]) await press(tab, `#world-chart .key.${key}`);
  assert.deepEqual(await keysOf(tab, "world"), ["Total energy 640", "Kinetic ", "Potential "]);
  const [top, bottom] = await reachOf(tab, "world", ORANGE);
  assertNear(top, bottom, 0.04);
  const ends = await tab.page.$eval("#world-chart .probe", (area) => [
    +area.ariaValueMin,
    +area.ariaValueMax,
  ]);
  assertNear(ends, [2, 12], 1e-6);
});

test("the total energy follows masses that the console changes", async () => {
  const tab = await openPlayground("slopes");
  await press(tab, "#play");
  const expected = (await tab.circles()).reduce((sum, { m, cy }) => sum + m * 400 * (cy + 200), 0);
  await tab.run(() => world.circles().forEach(({ id, m }) => world.set(id, { m: 10 * m })));
  await tab.frames(10);
  const [shown] = await keysOf(tab, "world");
  assert.equal(shown, `Total energy ${+((10 * expected) / 1e9).toPrecision(4)}B`);
});

test("a thrown ball's plots, trail and CSV follow its parabola, and its label stays text", async () => {
  const tab = await run(thrown, 180);
  await tab.page.selectOption("#selection", "1");
  assert.deepEqual(await keysOf(tab, "circle"), ["x 0", "y −150"]);
  const [x, y] = await placeOf(tab, "circle", 1);
  await tab.page.mouse.move(x + 3, y);
  assert.equal(await tab.text("#circle-chart .cursor span"), "1.000 s", "the time of the top");
  assert.deepEqual(await keysOf(tab, "circle"), ["x −100", "y 50"]);
  await tab.page.mouse.move(0, 0);
  await press(tab, "[name=circle-plot][value=velocity]");
  assert.deepEqual(await keysOf(tab, "circle"), ["vx 50", "vy −200"]);
  await press(tab, "[name=circle-plot][value=energy]");
  assert.deepEqual(await keysOf(tab, "circle"), [
    "Kinetic + mgh 12.5K",
    "Kinetic 42.5K",
    "mgh −30K",
  ]);
  await press(tab, "[name=world-plot][value=momentum]");
  assert.deepEqual(await keysOf(tab, "world"), ["Momentum x 100", "Momentum y −400"]);

  const [red, green, , opacity] = await tab.pixel(-100, 50);
  assert.ok(red > 200 && green < 50 && opacity > 30, "the trail passes through the top");
  assert.deepEqual(await tab.pixel(-100, 40), CLEAR);

  const { text } = await downloaded(tab, "#csv");
  const [head, ...rows] = text.trimEnd().split("\r\n");
  assert.match(head, /^\uFEFF"([^"]|"")*"(,"([^"]|"")*")*$/);
  const headings = [...head.matchAll(/"((?:[^"]|"")*)"/g)].map(([, h]) => h.replaceAll('""', '"'));
  assert.equal(headings[5], `Circle 1 (${label}) x`);
  assert.equal(rows.length, 181);
  rows.forEach((row, frame) => {
    const t = frame / 60;
    const [x, y, vy] = [50 * t - 150, 100 * t - 50 * t * t, 100 - 100 * t];
    const kinetic = 50 ** 2 + vy ** 2;
    const expected = [t, 100, 2 * vy, kinetic, 12_500, x, y, 50, vy, 2, kinetic, 200 * y];
    assertNear(row.split(",").map(Number), expected, 1e-6);
    assert.equal(expected.length, headings.length);
  });
});

test("two presses near peaks give a pendulum's period, and a mark can be dragged and cleared", async () => {
  const tab = await run(pendulum, 420);
  await tab.page.selectOption("#selection", "1");
  const { mouse } = tab.page;
  await mouse.click(...(await placeOf(tab, "circle", swing - 0.15)));
  await mouse.click(...(await placeOf(tab, "circle", 2 * swing + 0.15)));
  assertNear(await intervalOf(tab), swing, 0.001);

  await press(tab, "#circle-chart .larger");
  await mouse.move(...(await placeOf(tab, "circle", 2 * swing)));
  assert.ok((await tab.page.locator("dialog .probe").boundingBox()).width > 800);
  await mouse.down();
  await mouse.move(...(await placeOf(tab, "circle", 3 * swing + 0.03)));
  await mouse.up();
  assertNear(await intervalOf(tab), 2 * swing, 0.001);
  await keys(tab, "Escape");
  await tab.page.waitForSelector("aside #circle-chart");
  assertNear(await intervalOf(tab), 2 * swing, 0.001);
  await press(tab, "#reset");
  assert.equal(await tab.text("#circle-chart .interval b"), "");
});

test("a finger marks a period, pauses the scene, and reads what it slides to", async () => {
  const tab = await run(pendulum, 280, phone);
  await tab.page.selectOption("#selection", "1");
  await press(tab, "#play");
  for (const time of [swing / 2 + 0.1, 1.5 * swing - 0.1]) {
    await tab.page.touchscreen.tap(...(await placeOf(tab, "circle", time)));
  }
  assertNear(await intervalOf(tab), swing, 0.001);
  assert.equal(await tab.text("#play-text"), "Play");
  for (const [type, time] of [
    ["touchStart", 0.5],
    ["touchMove", 1.5],
    ["touchMove", swing],
    ["touchEnd"],
  ]) {
    const [x, y] = await placeOf(tab, "circle", time ?? 0);
    await tab.session.send("Input.dispatchTouchEvent", {
      type,
      touchPoints: time ? [{ x, y }] : [],
    });
  }
  await tab.settle();
  assertNear(+(await keysOf(tab, "circle"))[0].slice(2), 0.5, 0.001);
  assertNear(await intervalOf(tab), swing, 0.001);
  assert.equal(await tab.run(() => document.documentElement.scrollWidth), 360);
});

test("the larger view plays on where the canvas has scrolled away, and gives the page back", async () => {
  const tab = await run(pendulum, 0, { ...phone, viewport: { width: 640, height: 360 } });
  await placeOf(tab, "world", 0);
  const top = await tab.run(() => scrollY);
  await press(tab, "#world-chart .larger");
  await tab.settle();
  await press(tab, "#plot-play");
  await tab.frames(61);
  await press(tab, "#plot-play");
  assert.equal(await tab.text("#time"), "1.00");
  await press(tab, "#plot-close");
  await tab.page.waitForSelector("aside #world-chart");
  assert.equal(await tab.run(() => scrollY), top);
});

test("a small, high oscillation fills the plot, and keys read a spring's period", async () => {
  const [m, stiffness] = [0.5, 40];
  const scene = {
    ...pendulum,
    circles: [{ cx: 1, cy: 20 - (m * g) / stiffness + 0.01, r: 0.08, m }],
    links: [{ a: 0, x: 1, y: 21, type: "spring", length: 1, stiffness }],
  };
  const tab = await run(scene, 900);
  await tab.page.selectOption("#selection", "1");
  assertNear(await reachOf(tab, "circle", BLUE), [0.07, 0.93], 0.03);
  const [top, bottom] = await reachOf(tab, "circle", ORANGE);
  assertNear(top, bottom, 0.04, "x, which is level");

  const period = 2 * Math.PI * Math.sqrt(m / stiffness);
  const area = tab.page.locator("#circle-chart .probe");
  await area.focus();
  await keys(tab, "Shift+ArrowLeft Enter Shift+ArrowLeft Shift+ArrowLeft Enter");
  assertNear(await intervalOf(tab), period, 0.001);
  await keys(tab, "Delete");
  assert.equal(await tab.text("#circle-chart .interval b"), "");

  // The larger view goes back to the start, which has scrolled away.
  await press(tab, "#circle-chart .larger");
  await tab.page.locator("#plot-scroll").fill("0");
  await area.focus();
  await keys(tab, "Home");
  assert.equal(await area.getAttribute("aria-valuetext"), "0.000 s, x 1, y 19.8874");
  await tab.page.selectOption("#plot-seconds", "Whole run");
  assert.ok((await area.getAttribute("aria-valuemax")) >= 15);
});

test("the zero of height is the scene's, whatever the view, and is marked", async () => {
  const tab = await run(pendulum, 0);
  const energy = 2 * g * (1 - Math.sqrt(0.75));
  for (const button of ["#zoom-out", "#zoom-in", "#zoom-in", "#reset", "#zoom-out"]) {
    await press(tab, button);
    await tab.frames(8);
    assertNear(await totalsOf(tab), [energy], 1e-9, button);
  }
  const isMarked = async (y) => {
    await tab.frames();
    const row = await Promise.all([-190, -187, -184].map((x) => tab.pixel(x, y)));
    return row.some(([red, green, blue, opacity]) => opacity > 60 && blue > 200 && red > green);
  };
  assert.deepEqual([await isMarked(0), await isMarked(-100)], [true, false]);

  await press(tab, "#play");
  await tab.frames(30);
  await type(tab, { "#zero-height": 1 });
  for (const total of await totalsOf(tab)) assertNear(total, energy + 2 * g, 1e-3);
  assert.deepEqual([await isMarked(0), await isMarked(-100)], [false, true]);
  await type(tab, { "#zero-height": "low" });
  assert.match(await tab.text("#zero-field .problem"), /must be a number/);
  await type(tab, { "#zero-height": "" });
  assert.equal(await tab.page.inputValue("#zero-height"), "2");
});

test("a typed zero of height stays with its scene, over a reload too", async () => {
  const tab = await openPlayground("pit");
  const zero = async () => (await tab.frames(), tab.page.inputValue("#zero-height"));
  const reload = async () => {
    const title = await tab.text("#title");
    await tab.page.reload();
    await shows(tab, title);
  };
  await type(tab, { "#zero-height": 12.5 });
  await reload();
  assert.equal(await zero(), "12.5");
  await tab.replaceWorld(() => tab.openFile(pendulum));
  assert.equal(await zero(), "2");
  await type(tab, { "#zero-height": -1 });
  await reload();
  assert.equal(await zero(), "-1");
  const other = await open(tab.page.url(), {
    storageState: await tab.page.context().storageState(),
  });
  await other.until(() => document.getElementById("zero-height").value === "-1");
});

test("heights are from the lowest surface, or the bottom of a swing that has none below", async () => {
  const tab = await openPlayground();
  const level = (y, more) => ({ x: [-1, 1], y: [y, y], ...more });
  const second = { circles: [...pendulum.circles, { cx: 1, cy: 2, r: 0.1 }] };
  for (const [fields, zero] of [
    [
      { fixedPolygons: [level(0.5), level(-1, { r: 0.25 }), level(-5, { r: 1, sensor: true })] },
      -0.75,
    ],
    [{ fixedPolygons: [level(3)] }, 2],
    [{ fixedCircles: [{ cx: 0, cy: 2, r: 1.5, startAngle: 3.5, endAngle: 6 }] }, 0.5],
    [{ fixedCircles: [{ cx: 0, cy: 0.25, r: 1, startAngle: 0, endAngle: 2 }] }, 0.25],
    [{ ...second, links: [...pendulum.links, { a: 1, b: 0, type: "rope", length: 0.75 }] }, 1.25],
    [{ links: [] }, 0],
  ]) {
    await tab.replaceWorld(() => tab.openFile({ ...pendulum, ...fields }));
    assert.equal(+(await tab.page.inputValue("#zero-height")), zero, JSON.stringify(fields));
  }
});

test("the total energy counts spin, springs, charges and attractors, and holds", async () => {
  const scene = {
    gravity: { x: 0.5, y: -1 },
    pairForce: { strength: -3 },
    circles: [
      { cx: 0, cy: 5, r: 0.5, m: 2, vx: 1, spin: 4, inertia: 1, charge: 2 },
      { cx: 4, cy: 5, r: 0.5, m: 1, charge: 1, gravityScale: 0.5 },
    ],
    links: [{ a: 0, b: 1, type: "spring", length: 3, stiffness: 6 }],
    attractors: [{ cx: 0, cy: 2, strength: 0.4, power: 1 }],
    fixedPolygons: [{ x: [50, 60], y: [-20, -20] }],
  };
  const terms = [
    (2 * 1 ** 2) / 2 + (2 * 0.5 ** 2 * 4 ** 2) / 2,
    (2 + 0.5) * 25 - 0.5 * 0.5 * 4,
    (6 * 1 ** 2) / 2,
    (3 * 2 * 1) / 4,
    (0.4 * (2 * 3 ** 2 + 5 ** 2)) / 2,
  ];
  const expected = terms.reduce((sum, term) => sum + term);
  const totals = await totalsOf(await run(scene, 180));
  assertNear(totals[0], expected, 1e-9);
  for (const total of totals) assertNear(total, expected, 0.01);
});

test("a ball that rolls on a table has 7/10 m·v², and a puck half", async () => {
  const circles = [
    { cx: 0, cy: 0, r: 0.5, m: 10, vx: 2, spinY: 4 },
    { cx: 0, cy: 3, r: 0.5, m: 10, vx: 2, puck: true },
  ];
  const tab = await run({ table: { g }, circles }, 0);
  await tab.page.selectOption("#selection", "1");
  await press(tab, "[name=circle-plot][value=energy]");
  assert.equal((await keysOf(tab, "circle"))[0], "Kinetic + mgh 28");
  assert.equal((await keysOf(tab, "world"))[0], "Total energy 48");
});

test("arrows of velocity and tension are as long as their scales say", async () => {
  const scene = {
    gravity: { x: 0, y: -g },
    bounds: { x1: -2, y1: -2, x2: 2, y2: 2 },
    circles: [
      { cx: 1.5, cy: -1.5, r: 0.05, m: 3 },
      { cx: -1.5, cy: -1, r: 0.05, vx: 1.7, gravityScale: 0 },
    ],
    links: [{ a: 0, x: 1.5, y: 1, type: "rope" }],
  };
  const tab = await run(scene, 10);
  await press(tab, "#velocities");
  await press(tab, "#tensions");
  const { written, speed, force } = await tab.run(() => {
    const canvas = document.getElementById("canvas");
    const [context, written] = [canvas.getContext("2d"), []];
    context.fillText = (text) => written.push(text);
    window.clock.run(1);
    /** The width and the height of what has this colour, between two rows. */
    const sizeOf = ([red, green], from, to) => {
      const { data, width } = context.getImageData(0, from, canvas.width, to - from);
      const found = [];
      for (let i = 0; i < data.length; i += 4) {
        if (data[i + 3] > 60 && Math.hypot(data[i] - red, data[i + 1] - green) < 60)
          found.push(i / 4);
      }
      const sides = [found.map((i) => i % width), found.map((i) => Math.floor(i / width))];
      return sides.map((all) => Math.max(...all) - Math.min(...all) + 1);
    };
    const [green, red] = [
      [31, 174],
      [238, 79],
    ];
    return {
      written,
      speed: sizeOf(green, 50, 400)[0] / sizeOf(green, 0, 50)[0],
      force: sizeOf(red, 50, 400)[1] / sizeOf(red, 0, 50)[0],
    };
  });
  const unitOf = (name) => +written.find((text) => text.startsWith(name)).slice(name.length);
  assertNear([(speed * unitOf("Speed")) / 1.7, (force * unitOf("Force")) / (3 * g)], [1, 1], 0.05);
  assert.ok(written.includes("1.7") && written.includes("29.4"), String(written));
});

test("uPlot is in the page and its licences, and in none of the library's files", () => {
  const has = (file) => /uplot/i.test(readFileSync(dist + file, "utf8"));
  assert.deepEqual(
    ["index.html", "THIRD-PARTY-LICENSES.txt"].filter((file) => !has(file)),
    [],
  );
  const library = ["carom", "carom.global", "canvas", "dom", "scene", "react"];
  assert.deepEqual(
    library.filter((name) => has(`${name}.js`)),
    [],
  );
});
