// Typing into the playground: numbers, ramps, links, moves, sliders and Fit.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, useBrowser } from "./harness.mjs";
import { draw, openDetails, press, type } from "./lab.mjs";

const { openPlayground } = useBrowser();

const box = (name) => `#inspector [name="${name}"]:visible`;
const select = (tab, id) => tab.page.selectOption("#selection", `${id}`);
const get = (tab, id) => tab.run((id) => world.get(id), id);
const settingsOf = (tab) => tab.run(() => world.settings);
const bob = (cx, cy) => ({ cx, cy, r: 5 });

async function openScene(scene) {
  const tab = await openPlayground("tutorial", { reducedMotion: "reduce" });
  const bounds = { x1: -200, y1: -200, x2: 200, y2: 200 };
  await tab.replaceWorld(() => tab.openFile({ bounds, ...scene }));
  await openDetails(tab);
  return tab;
}

test("a number is read as people type it, and a doubtful one is refused", async () => {
  const tab = await openScene({ circles: [bob(0, 0)] });
  const read = (texts) =>
    tab.page.$eval(
      "#gravity-value",
      (input, texts) =>
        texts.map((value) => {
          Object.assign(input, { value }).dispatchEvent(new Event("change"));
          return document.querySelector(".problem")?.textContent ?? 0 - world.settings.gravity.y;
        }),
      texts,
    );
  for (const [value, ...texts] of [
    [9.81, "9,81", " 9.81 ", "９．８１", "９，８１", "９。８１", "٩٫٨١", "+9,81", "981e-2"],
    [-0.125, "−0,125", "– .125", "－１/８", "-1,25E−1", "-1.25 × 10^-1"],
    [1234.5, "1 234,5", "1\u202f234.5", "1,234.5", "1.234,5", "1’234.5", "1234,500"],
    [1e6, "1,000,000", "1.000.000", "1 000 000", "0xF4240"],
    [1, "1.000", "1,", "1,00"],
  ]) {
    assert.deepEqual(await read(texts), Array(texts.length).fill(value), String(texts));
  }
  const wrong = [
    "9 81",
    "1,2,3",
    "10²",
    "1/0",
    "-",
    ",",
    "1e",
    "1e2e3",
    "--1",
    "9.81 m",
    "1.000.5",
  ];
  assert.deepEqual(
    await read(wrong),
    wrong.map((text) => `Gravity must be a number, got “${text}”.`),
  );
  assert.deepEqual(await read(["1,000", "2e12"]), [
    "Gravity could be 1000 or 1: type one of those.",
    "Gravity must be a finite number within ±1e12, got 2e12.",
  ]);
});

test("an emptied box takes its default, or keeps a value that has none", async () => {
  const tab = await openScene({
    restitution: 0.5,
    gravity: { x: 1, y: -10 },
    table: { g: 5 },
    circles: [bob(30, 40)],
    fixedCircles: [{ cx: 0, cy: 0, r: 9, sensor: true, gravity: { x: 3, y: 4 } }],
  });
  await type(tab, { "#restitution-value": "", "#sideways-value": " ", "#table-g": "" });
  const settings = { restitution: 1, gravity: { x: 0, y: -10 }, table: { g: 981 } };
  assertNear(await settingsOf(tab), settings, 0);
  await select(tab, 1);
  await type(tab, { cx: "", r: "" });
  assertNear(await get(tab, 1), bob(0, 40), 0);
  await select(tab, 2);
  await type(tab, { "gravity.y": "" });
  assert.deepEqual((await get(tab, 2)).gravity, { x: 3, y: -10 });
  await type(tab, { "gravity.x": "" });
  assert.equal((await get(tab, 2)).gravity, undefined);
  assert.equal(await tab.page.locator(".problem").count(), 0);
});

test("a ramp shows its slope and length, and takes others, however it was drawn", async () => {
  const tab = await openScene({
    fixedPolygons: [
      { x: [-100, 100], y: [50, -50] },
      { x: [100, -100], y: [-50, 50] },
      { x: [-50, 50], y: [-100, 100], angle: Math.PI / 2 },
    ],
  });
  for (const id of [1, 2, 3]) {
    await select(tab, id);
    const shown = ["slope", "foot", "length"].map((name) => tab.page.inputValue(box(name)));
    assert.deepEqual(await Promise.all(shown), ["26.5651", "right", "223.607"]);
    await type(tab, { slope: "30°", length: 100 });
    const { x, y, angle } = await get(tab, id);
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const side = id === 1 ? -1 : 1;
    const first = [x[0] * cos - y[0] * sin, x[0] * sin + y[0] * cos];
    assertNear(first, [side * 25 * Math.sqrt(3), -side * 25], 1e-9);
    assert.equal(await tab.page.inputValue(box("slope")), "30");
  }
  await select(tab, 1);
  await tab.page.selectOption(box("foot"), "left");
  assertNear((await get(tab, 1)).y, [-25, 25], 1e-9);
  await type(tab, { vertices: "0,5 1,5\n2,5; 3\n4,5" });
  assertNear(await get(tab, 1), { x: [0.5, 2.5, 4], y: [1.5, 3, 5] }, 0);
  await type(tab, { vertices: "1, 2" });
  assert.ok(await tab.page.isHidden("[name=slope]"));
});

test("a typed length moves what hangs from a rod or a rope, and nothing jumps later", async () => {
  const tab = await openScene({
    circles: [bob(30, -40), bob(30, -90), bob(150, -50)],
    links: [
      { a: 0, x: 0, y: 0 },
      { a: 1, b: 0, type: "rope" },
      { a: 2, x: 150, y: 0, type: "rope", length: 80 },
    ],
  });
  for (const [id, length, expected] of [
    [4, 100, [bob(60, -80), bob(60, -130)]],
    [5, 70, [bob(60, -80), bob(60, -150)]],
    [5, 20, [bob(60, -80), bob(60, -100)]],
    [6, 60, { 2: bob(150, -50) }],
    [6, 30, { 2: bob(150, -30) }],
  ]) {
    await select(tab, id);
    await type(tab, { length });
    assertNear(await tab.circles(), expected, 1e-9);
  }
  await select(tab, 1);
  await type(tab, { cx: 28 });
  assertNear((await tab.circles())[0], bob(28, -96), 1e-4);
  const before = (await tab.circles()).map(({ cx, cy }) => ({ cx, cy }));
  await tab.replaceWorld(() => press(tab, "#reset"));
  await tab.run(() => world.step(1));
  assertNear(await tab.circles(), before, 1e-3);
});

test("a pin that is nudged takes its bob along", async () => {
  const tab = await openScene({ circles: [bob(0, -50)], links: [{ a: 0, x: 0, y: 0 }] });
  await select(tab, 2);
  await tab.page.locator("canvas").first().press("ArrowUp");
  const { y } = await get(tab, 2);
  assert.ok(y > 0);
  assertNear(await tab.circles(), [bob(0, y - 50)], 1e-9);
});

test("a bob that two rods hold goes to where both have their lengths", async () => {
  const pins = [0, 50].map((x) => ({ a: 0, x, y: 0 }));
  const tab = await openScene({ circles: [bob(32, -24)], links: pins });
  await select(tab, 2);
  await type(tab, { length: Math.hypot(50, 30) });
  assertNear(await tab.circles(), [bob(50, -30)], 1e-4);
});

test("a new spring has a stiffness, which stays when its mass changes", async () => {
  const tab = await openScene({ circles: [{ cx: 0, cy: 0, r: 20, m: 2 }] });
  await draw(tab, "mouse", "spring", [
    [0, 0],
    [0, 100],
  ]);
  // m (2π)², for one swing a second.
  assert.equal(await tab.page.inputValue(box("stiffness")), "79");
  await select(tab, 1);
  await type(tab, { m: 8 });
  assert.equal((await get(tab, 2)).stiffness, 79);
  await select(tab, 2);
  await type(tab, { hertz: 3 });
  assert.deepEqual(await tab.run(() => [world.get(2).hertz, "stiffness" in world.get(2)]), [
    3,
    false,
  ]);
});

test("Solid gives way to what the engine refuses beside it", async () => {
  const tab = await openScene({ fixedCircles: [{ cx: 0, cy: 0, r: 50, oneWay: true }] });
  await select(tab, 1);
  for (const name of ["oneWay", "sensor"]) {
    await tab.page.check(box("solid"));
    assertNear(await get(tab, 1), { solid: 1, oneWay: 0 }, 0);
    await tab.page.check(box(name));
    assertNear(await get(tab, 1), { solid: 0, [name]: 1 }, 0);
  }
});

test("a move is typed for a fixed shape and for a link", async () => {
  const tab = await openScene({
    circles: [bob(100, -100)],
    fixedCircles: [{ cx: 0, cy: 0, r: 10 }],
    links: [{ a: 0, x: 100, y: 0 }],
  });
  await select(tab, 2);
  await type(tab, { "move.cx": -80, "move.angle": 90, "move.seconds": 4 });
  await select(tab, 3);
  await type(tab, { "move.length": 40, "move.seconds": 2 });
  await tab.run(() => world.step(1));
  assertNear(await get(tab, 2), { cx: -20, angle: Math.PI / 8 }, 1e-9);
  assertNear(await get(tab, 1), { cy: -70 }, 1e-3);
  await select(tab, 2);
  await type(tab, { "move.cx": "", "move.angle": "" });
  assert.equal((await get(tab, 2)).move, undefined);
});

test("a slider steps from a typed value to the next, in a view of any width", async () => {
  const tab = await openScene({ circles: [bob(0, 0)] });
  for (const [width, name, from, key, to] of [
    [400, "gravity", 9.81, "ArrowRight", 9.9],
    [2, "gravity", 9.81, "ArrowLeft", 9.8],
    [4, "gravity", 9.87, "ArrowRight", 9.9],
    [4, "gravity", -9.81, "ArrowRight", -9.8],
    [400, "gravity", 500, "ArrowUp", 510],
    [400, "friction", 1.5, "ArrowRight", 1.51],
    [400, "restitution", 0.955, "ArrowDown", 0.95],
  ]) {
    await type(tab, { "#span-value": width, [`#${name}-value`]: from });
    await tab.page.press(`#${name}`, key);
    assert.equal(await tab.page.inputValue(`#${name}-value`), String(to), `from ${from}`);
  }
});

test("Fit fills the view with a scene in metres", async () => {
  const tab = await openScene({
    circles: [
      { cx: 2, cy: 1, r: 1 },
      { cx: 1, cy: 20, r: 0.1 },
    ],
    fixedPolygons: [{ x: [0, 12], y: [4, 0] }],
  });
  await press(tab, "#fit");
  const { x1, y1, x2, y2 } = (await settingsOf(tab)).bounds;
  assert.ok(x1 <= 0 && x2 >= 12 && y1 <= 0 && y2 >= 20.1 && x2 - x1 < 22, `${[x1, y1, x2, y2]}`);
});
