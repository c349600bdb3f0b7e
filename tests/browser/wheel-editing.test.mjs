// In the playground: wheels, charges, solids, and links that break or end on a fixed shape.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, useBrowser } from "./harness.mjs";
import { downloaded, draw, openDetails, press, sceneOf, shows, type } from "./lab.mjs";

const { open, openPlayground } = useBrowser();

const box = (name) => `#inspector [name=${name}]`;
const select = (tab, id) => tab.page.selectOption("#selection", `${id}`);
const linksOf = (tab) => tab.run(() => world.links());

async function openScene(scene, options = { reducedMotion: "reduce" }) {
  const tab = await openPlayground("tutorial", options);
  const bounds = { x1: -200, y1: -200, x2: 200, y2: 200 };
  await tab.replaceWorld(() => tab.openFile({ bounds, ...scene }));
  return tab;
}

test("each field is typed, and outlasts Undo, a reload, a file, a link and Embed", async () => {
  const tab = await open("index.html#new", { permissions: ["clipboard-read", "clipboard-write"] });
  await shows(tab, "A new scene");
  await openDetails(tab);
  await type(tab, { "#pair-strength": -40 });
  await type(tab, { "#pair-power": -1 });
  await draw(tab, "mouse", "circle", [-100, 100]);
  const wheel = { inertia: 1, motorSpin: -3, motorTorque: 500, charge: 2 };
  await type(tab, wheel);
  await tab.page.check(box("fixedRotation"));
  await draw(tab, "mouse", "fixedCircle", [100, 100]);
  await type(tab, { restitution: 2 });
  await tab.page.check(box("solid"));
  await draw(tab, "mouse", "spring", [
    [-100, 100],
    [100, 100],
  ]);
  await type(tab, { stiffness: 900, maxTension: 1e7 });
  await tab.page.uncheck(box("collide"));

  const parts = ({ pairForce, circles, fixedCircles, links }) => ({
    pairForce,
    circles,
    fixedCircles,
    links,
  });
  const scene = parts(await sceneOf(tab));
  assert.deepEqual(scene.pairForce, { strength: -40, power: -1 });
  assertNear(scene.circles[0], { ...wheel, fixedRotation: 1 }, 0);
  assertNear(scene.fixedCircles[0], { restitution: 2, solid: 1 }, 0);
  assertNear(scene.links[0], { fixedCircle: 0, stiffness: 900, maxTension: 1e7, collide: 0 }, 0);

  const travel = async (button) => {
    for (let i = 0; i < 30 && (await tab.page.isEnabled(button)); i++) await press(tab, button);
  };
  await travel("#undo");
  assert.equal((await sceneOf(tab)).pairForce, undefined);
  await travel("#redo");
  assert.deepEqual(parts(await sceneOf(tab)), scene);
  await tab.page.reload();
  await shows(tab, "My scene");
  assert.deepEqual(parts(await sceneOf(tab)), scene);
  assert.deepEqual(parts(JSON.parse((await downloaded(tab, "#save")).text)), scene);

  await tab.page.click("#link");
  await tab.notice();
  const other = await open(await tab.run(() => navigator.clipboard.readText()));
  await shows(other, "My scene");
  assert.deepEqual(parts(await sceneOf(other)), scene);

  await press(tab, "#embed");
  await tab.page.uncheck("#embed-library");
  const [, json] = (await tab.page.inputValue("#embed-code")).match(/json">([^]*?)<\/script>/);
  assert.deepEqual(parts(JSON.parse(json)), scene);
});

test("a link is drawn to a turned shape, moved in its frame, and deleted with it", async () => {
  const tab = await openScene({
    circles: [{ cx: -100, cy: 0, r: 20 }],
    fixedCircles: [{ cx: 0, cy: 0, r: 190 }],
    fixedPolygons: [{ cx: 100, cy: 0, x: [-80, 80], y: [0, 0], angle: Math.PI / 2 }],
  });
  await draw(
    tab,
    "mouse",
    "rope",
    [
      [-100, 0],
      [0, -100],
    ],
    [
      [100, 60],
      [-100, 0],
    ],
  );
  const [toPoint, toShape] = await linksOf(tab);
  assert.equal(toPoint.b, undefined, "the inside of an arena is no shape to end on");
  assertNear(toShape, { a: 1, b: 3, x: 60, y: 0 }, 1);
  await draw(tab, "mouse", "grab", [
    [100, 60],
    [100, 40],
    [100, 20],
  ]);
  assertNear((await linksOf(tab))[1], { b: 3, x: 20, y: 0 }, 1);
  await tab.page.press('.handle[title="Fixed end"]', "ArrowUp");
  const { x, y } = (await linksOf(tab))[1];
  assert.ok(x > 21 && Math.abs(y) < 1, `up the screen is along the shape, not ${x}, ${y}`);
  await select(tab, 3);
  await press(tab, "#delete");
  await tab.frames();
  assert.deepEqual(
    (await linksOf(tab)).map(({ id }) => id),
    [toPoint.id],
  );
});

test("a link shows its tension, and once broken is mended by Reset after an edit", async () => {
  const scene = {
    gravity: { x: 0, y: -100 },
    circles: [{ cx: 0, cy: 0, r: 10, m: 3 }],
    links: [{ a: 0, x: 0, y: 100, maxTension: 400 }],
  };
  const tab = await openScene(scene, {});
  await select(tab, 2);
  await press(tab, "#play");
  await tab.frames(20);
  assertNear(Number(await tab.page.inputValue(box("tension"))), 300, 0.01);
  assert.equal(await tab.page.isEditable(box("tension")), false);
  await tab.run(() => world.applyImpulse(1, 0, -500));
  await tab.frames(20);
  assert.ok(await tab.page.isHidden("#inspector"));
  assert.equal(await tab.page.locator('#selection [value="2"]').count(), 0);
  await select(tab, 1);
  await type(tab, { m: 2 });
  await tab.replaceWorld(() => press(tab, "#reset"));
  assert.equal((await linksOf(tab)).length, 1);
  assertNear((await tab.circles())[0], { m: 2, cy: 0 }, 1e-6);
});

test("a shape that waits for room says so, and can be copied", async () => {
  const wall = { x: [0, 0], y: [-50, 50] };
  const fixedPolygons = [wall, { ...wall, cx: 30, move: { cx: 0, seconds: 0.2 } }];
  const tab = await openScene({ circles: [{ cx: 10, cy: 0, r: 10 }], fixedPolygons }, {});
  await select(tab, 3);
  await press(tab, "#play");
  await tab.frames(30);
  assert.ok(await tab.page.isChecked(box("isBlocked")));
  assert.ok(await tab.page.isDisabled(box("isBlocked")));
  await press(tab, "#duplicate");
  assert.equal((await sceneOf(tab)).fixedPolygons.length, 3);
});

test("a built-in scene's pair force, once taken away, stays away after a reload", async () => {
  const tab = await openPlayground("eight");
  await openDetails(tab);
  await type(tab, { "#pair-power": 5 });
  assert.match(await tab.text("#pair-power-field .problem"), /^Its power of distance must be/);
  await type(tab, { "#pair-strength": "" });
  await tab.page.reload();
  await shows(tab, "Three bodies");
  assert.equal(await tab.run(() => world.settings.pairForce), undefined);
});

test("a circle's energy goes by its inertia", async () => {
  const tab = await openScene({ circles: [{ cx: 0, cy: 0, r: 10, m: 2, spin: 3, inertia: 1 }] });
  const { text } = await downloaded(tab, "#csv");
  const [head, first] = text.split(/\r?\n/).map((line) => line.split(","));
  assertNear(Number(first[head.findIndex((name) => /Circle.*kinetic/i.test(name))]), 900, 1e-9);
});

test("too many charges, or too strong a pull between them, are refused", async () => {
  const charges = (length) =>
    Array.from({ length }, (_, i) => ({ cx: 3 * i, cy: 0, r: 1, charge: 1 }));
  for (const [count, strength, message] of [
    [2001, 1, /2,001 charged circles/],
    [2, 1e12, /radii/],
  ]) {
    const tab = await openPlayground();
    await tab.openFile({ pairForce: { strength }, circles: charges(count) });
    assert.match(await tab.notice(), message);
  }
});
