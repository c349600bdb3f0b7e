// Work in the playground is never lost: not by Reset, a reload, another scene or another tab.

/* global view */

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, useBrowser } from "./harness.mjs";
import { downloaded, draw, fullSceneOf, openDetails, press, sceneOf, shows, type } from "./lab.mjs";

const { open, openPlayground } = useBrowser();

const ownScenes = (tab) => tab.page.locator("#own-scenes label").allTextContents();

/** A ball at (−100, 0) that moves to the right at 50, and is selected. */
async function openWork() {
  const tab = await openPlayground();
  await tab.replaceWorld(() => press(tab, "#new-scene"));
  await draw(tab, "mouse", "circle", [-100, 0]);
  await type(tab, { vx: 50 });
  return tab;
}

async function reload(tab) {
  await tab.page.reload();
  await tab.until(() => window.world);
  await tab.frames();
}

async function runOneSecond(tab) {
  await press(tab, "#play");
  await tab.frames(61);
  await press(tab, "#play");
}

test("Reset goes back to the start with every edit, and with nothing else of the run", async () => {
  const tab = await openWork();
  await runOneSecond(tab);
  await type(tab, { m: 7, "#restitution-value": 0.5 });
  await draw(tab, "mouse", "fixedCircle", [100, 100]);
  assertNear(await tab.circles(), [{ cx: -50, m: 7 }], 1e-9);
  await press(tab, "#reset");
  const start = await sceneOf(tab);
  const expected = { restitution: 0.5, circles: [{ cx: -100, m: 7 }], fixedCircles: [{ cx: 100 }] };
  assertNear(start, expected, 0);
  assert.ok(await tab.run(() => view.paused));

  await runOneSecond(tab);
  await tab.page.selectOption("#selection", "1");
  await type(tab, { vy: 10 });
  await runOneSecond(tab);
  await press(tab, "#reset");
  assertNear(await tab.circles(), [{ cx: -100, cy: 0, vx: 50, vy: 10 }], 0);
  await press(tab, "#undo");
  assert.deepEqual(await sceneOf(tab), start);

  // While it runs, to move a wall is an edit, and to move a circle is play.
  await press(tab, "#play");
  await draw(
    tab,
    "mouse",
    "grab",
    [
      [100, 100],
      [100, 50],
    ],
    [
      [-100, 0],
      [-100, -50],
    ],
  );
  assertNear(await tab.circles(), [{ cy: -50 }], 1e-3);
  await press(tab, "#reset");
  assertNear(await fullSceneOf(tab), { circles: [{ cy: 0 }], fixedCircles: [{ cy: 50 }] }, 1e-3);
});

test("a drag, a copy, a link and a deletion after a run leave the other starts alone", async () => {
  const tab = await openWork();
  await draw(tab, "mouse", "circle", [-100, 100], [-100, -100]);
  await type(tab, { vy: -20 });
  await runOneSecond(tab);
  await draw(tab, "mouse", "grab", [
    [-100, -120],
    [0, -120],
    [50, -150],
  ]);
  await tab.page.selectOption("#selection", "1");
  await press(tab, "#duplicate");
  await draw(tab, "mouse", "rope", [
    [-50, 0],
    [-100, 50],
  ]);
  await draw(tab, "mouse", "erase", [-100, 100]);
  await press(tab, "#reset");
  const { circles, links } = await fullSceneOf(tab);
  assert.deepEqual(
    circles.map(({ id }) => id),
    [1, 3, 4],
  );
  assertNear(
    circles,
    [
      { cx: -100, vx: 50 },
      { cx: 50, cy: -150, vy: -20 },
      { cy: 0, vx: 50 },
    ],
    0,
  );
  assertNear(circles[2].cx, -100 + 2 * circles[0].r, 10, "the copy is beside the start");
  assertNear(links, [{ x: -100, y: 50, length: 50 }], 1e-9);

  await runOneSecond(tab);
  const present = await sceneOf(tab);
  await press(tab, "#restart");
  await runOneSecond(tab);
  await press(tab, "#reset");
  assert.deepEqual(await sceneOf(tab), present);
});

test("what a drag pulls along is in the start, and after a run the rods there keep their length", async () => {
  const tab = await openPlayground();
  const circles = [0, 100].map((cx) => ({ cx, cy: 0, r: 10 }));
  const bounds = { x1: -200, y1: -200, x2: 200, y2: 200 };
  const free = { cx: -100, cy: 100, r: 10, vx: 30 };
  const scene = { bounds, circles: [...circles, free], links: [{ a: 0, b: 1 }] };
  await tab.replaceWorld(() => tab.openFile(scene));
  await draw(tab, "mouse", "grab", [
    [100, 0],
    [120, 0],
    [150, 0],
  ]);
  await press(tab, "#reset");
  assertNear(await tab.circles(), [{ cx: 50 }, { cx: 150 }, free], 0.01);
  await runOneSecond(tab);
  await draw(tab, "mouse", "grab", [
    [50, 0],
    [20, 0],
    [-50, 0],
  ]);
  await press(tab, "#reset");
  assertNear(await tab.circles(), [{ cx: -50 }, { cx: 50 }, free], 0.01);
});

test("Reset drops what the console has done, whatever is edited after it", async () => {
  const tab = await openWork();
  const fromConsole = () =>
    tab.run(() => {
      world.configure({ friction: 0.5, gravity: { x: 7, y: 0 } });
      return world.addCircle({ cx: 0, cy: -100, r: 30 });
    });
  await fromConsole();
  await tab.page.fill("#gravity", "300");
  await type(tab, { m: 7 });
  await draw(tab, "mouse", "circle", [100, 100]);
  await type(tab, { m: 9 });
  await draw(tab, "mouse", "grab", [0, -100]);
  await type(tab, { r: 10 });
  assert.match(await tab.notice(), /^Reset will drop this/);
  await press(tab, "#reset");
  assert.deepEqual(
    (await tab.circles()).map(({ m }) => m),
    [7, 9],
  );
  assert.equal(await tab.run(() => world.settings.friction), 0);
  assert.deepEqual(await tab.run(() => world.settings.gravity), { x: 0, y: -300 });

  const id = await fromConsole();
  await press(tab, "#restart");
  await press(tab, "#reset");
  assert.equal(await tab.run((id) => world.get(id).r, id), 30);
});

test("Undo and Redo retrace each edit, and the opening of another scene or a file", async () => {
  const tab = await openWork();
  const states = [await sceneOf(tab)];
  for (const action of [
    () => press(tab, "#duplicate"),
    () =>
      draw(tab, "mouse", "grab", [
        [-50, 0],
        [0, 50],
        [50, 50],
      ]),
    () => tab.page.fill("#gravity", "300"),
    () => press(tab, "#delete"),
    () => tab.replaceWorld(() => tab.openFile({ circles: [{ cx: 1, cy: 2, r: 3 }] })),
    () => tab.replaceWorld(() => press(tab, "[name=scene][value=balls]")),
  ]) {
    await action();
    states.push(await sceneOf(tab));
    assert.notDeepEqual(states.at(-1), states.at(-2));
  }
  for (const [button, expected] of [
    ["#undo", states.slice(0, -1).reverse()],
    ["#redo", states.slice(1)],
  ]) {
    for (const state of expected) {
      await press(tab, button);
      assert.deepEqual(await sceneOf(tab), state);
    }
  }
  assert.equal(await tab.page.getAttribute("#redo", "aria-disabled"), "true");
});

test("a reload keeps the work, its name and its view, and the page still opens on the tutorial", async () => {
  const tab = await openWork();
  await openDetails(tab);
  await type(tab, { "#name": "<i>Ramp</i>", "#span-value": 800 });
  const work = await sceneOf(tab);
  await runOneSecond(tab);
  await tab.page.reload();
  await shows(tab, "<i>Ramp</i>");
  assert.deepEqual(await sceneOf(tab), work);
  assertNear(await tab.run(() => view.options.bounds), { x1: -400, y2: 400 }, 0);

  await tab.page.goto(tab.page.url().split("#")[0]);
  await shows(tab, "The tutorial");
  await tab.page.fill("#friction", "0.5");
  await tab.page.reload();
  await tab.until(() => window.world?.settings.friction === 0.5);
  assert.deepEqual(await ownScenes(tab), ["<i>Ramp</i>"], "a setting makes no new scene");
  await draw(tab, "mouse", "erase", [80, 80]);
  assert.deepEqual(await ownScenes(tab), ["<i>Ramp</i>", "The tutorial, edited"]);

  await tab.replaceWorld(() => press(tab, "#own-scenes input"));
  await tab.replaceWorld(() => press(tab, "#discard"));
  assert.deepEqual(await ownScenes(tab), ["The tutorial, edited"]);
  await press(tab, "#undo");
  await tab.page.reload();
  await shows(tab, "<i>Ramp</i>");
  assert.deepEqual(await sceneOf(tab), work);
});

test("what another tab has kept is not overwritten, and storage that is full is told of", async () => {
  const tab = await openWork();
  const other = await tab.page.context().newPage();
  await other.goto(tab.page.url());
  await other.selectOption("#selection", { label: "Circle 1" });
  await other.waitForFunction(() => world.circles().length === 1, null, { polling: 10 });
  await other.fill("#gravity", "100");
  await tab.until(() => Object.values(localStorage)[0].includes('"y":-100'));
  await type(tab, { m: 3 });
  const kept = await tab.run(() => Object.values(localStorage).join());
  assert.ok(kept.includes('"y":-100') && kept.includes('"m":3'));

  await tab.run(() => {
    const { setItem } = Storage.prototype;
    Storage.prototype.setItem = function (...entry) {
      if (this === sessionStorage) return setItem.apply(this, entry);
      throw new DOMException("", "QuotaExceededError");
    };
  });
  await type(tab, { m: 4 });
  assert.match(await tab.notice(), /^Save this scene as a file.*storage is full/);
  assert.equal((await tab.circles())[0].m, 4);
  assert.deepEqual(await ownScenes(tab), ["My scene", "My scene (2)"]);
  await reload(tab);
  assert.equal((await tab.circles())[0].m, 4);
  assert.match(await tab.text("#safety"), /not kept: .*full/);
});

test("with storage blocked the page says so, and holds the visitor back until a file has the work", async () => {
  const tab = await openPlayground();
  await tab.page.addInitScript(() => {
    const get = () => {
      throw new DOMException("", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage"])
      Object.defineProperty(window, name, { get });
  });
  await reload(tab);
  const mayLeave = () =>
    tab.run(() => dispatchEvent(new Event("beforeunload", { cancelable: true })));
  assert.ok(await mayLeave());
  await draw(tab, "mouse", "erase", [80, 80]);
  assert.match(await tab.notice(), /store nothing/);
  assert.match(await tab.text("#safety"), /not kept/);
  assert.ok(!(await mayLeave()));
  const { text } = await downloaded(tab, "#save-set-up");
  assert.equal(JSON.parse(text).circles.length, 2);
  assert.ok(await mayLeave());
  await type(tab, { "#friction-value": 0.5 });
  await tab.replaceWorld(() => press(tab, "#new-scene"));
  assert.ok(!(await mayLeave()));
});

test("Undo and Redo outlast a reload, across scenes, and make no second entry", async () => {
  const tab = await openWork();
  assert.match(await tab.page.innerText("#story"), /may clear it.*Save it as a file/s);
  const states = [await sceneOf(tab)];
  for (const action of [
    () => type(tab, { m: 2 }),
    () => tab.replaceWorld(() => tab.openFile({ circles: [{ cx: 1, cy: 2, r: 3 }] })),
    () => type(tab, { "#gravity-value": 5 }),
    () => type(tab, { "#gravity-value": 6 }),
  ]) {
    await action();
    states.push(await sceneOf(tab));
  }
  await press(tab, "#undo");
  for (const [button, at] of [
    ["#redo", 4],
    ["#undo", 3],
    ["#undo", 2],
    ["#undo", 1],
    ["#undo", 0],
  ]) {
    await reload(tab);
    await press(tab, button);
    assert.deepEqual(await sceneOf(tab), states[at]);
  }
  assert.deepEqual(await ownScenes(tab), ["My scene", "scene"]);

  await tab.page.addInitScript(() => sessionStorage.setItem("carom:journal", '{"steps":[{'));
  await reload(tab);
  assert.deepEqual(await sceneOf(tab), states[0], "a damaged journal costs only Undo");
});

test("a reload shows what another tab has made of the scene since", async () => {
  const tab = await openWork();
  const other = await tab.page.context().newPage();
  await other.goto(tab.page.url());
  await other.waitForFunction(() => window.world?.circles().length === 1, null, { polling: 10 });
  await other.fill("#gravity-value", "100");
  await other.press("#gravity-value", "Enter");
  await tab.until(() => Object.values(localStorage)[0].includes('"y":-100'));
  await tab.page.reload();
  await tab.until(() => window.world?.settings.gravity.y === -100);
});

test("a file opened twice is told apart, and after a damaged link a reload gives the scene that stayed", async () => {
  const tab = await openPlayground();
  for (const r of [3, 3, 4]) {
    await tab.replaceWorld(() => tab.openFile({ circles: [{ cx: 1, cy: 2, r }] }, "Ramp.json"));
  }
  assert.deepEqual(await ownScenes(tab), ["Ramp", "Ramp (2)", "Ramp (3)"]);
  const address = tab.page.url();
  await tab.run(() => void (location.hash = "#scene=eJyr"));
  assert.match(await tab.notice(), /damaged/);
  await reload(tab);
  assert.deepEqual([tab.page.url(), await tab.text("#title")], [address, "Ramp (3)"]);
});

test("a scene that an earlier release has kept opens, and takes edits in place", async () => {
  const tab = await openPlayground();
  const entry =
    'ramp.json\n{"slug":"","isForeign":true,"scene":{"version":2,"circles":[{"cx":1,"cy":2,"r":3}]}}';
  await tab.run((entry) => localStorage.setItem("carom:scene:17", entry), entry);
  await tab.replaceWorld(() => tab.run(() => void (location.hash = "#my-17")));
  assertNear(await tab.circles(), [{ cx: 1, cy: 2, r: 3 }], 0);
  await type(tab, { "#gravity-value": 5 });
  assert.deepEqual(await ownScenes(tab), ["ramp.json"]);
});

test("an address of a scene that this browser lacks says so", async () => {
  const tab = await open("index.html#my-1");
  assert.match(await tab.notice(), /not kept in this browser/);
  assert.equal(await tab.text("#title"), "The tutorial");
});
