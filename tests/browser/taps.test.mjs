// What a press means: a tap, a drag, or a scroll of the page.

/* global canvas, log, view */

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, phone, useBrowser } from "./harness.mjs";

const { openView } = useBrowser();

const bounds = { x1: -200, y1: -200, x2: 200, y2: 200 };
const html =
  '<canvas width="400" height="400" style="width: 100%"></canvas><p style="height: 3000px">';
const ball = (tab) => tab.run(() => world.circles()[0]);
const takeLog = (tab) => tab.run(() => log.splice(0));

async function openLogged(scene, options, device = "mouse") {
  const page = device === "touch" ? { ...phone, html } : {};
  const tab = await openView(scene, { bounds, ...options }, page);
  await tab.run(() => {
    window.log = [];
    for (const name of ["onTap", "onGrab", "onRelease"]) {
      view.options[name] = ({ data, vx }) =>
        log.push(`${name} ${data} ${Math.round(vx / 10) * 10}`);
    }
    canvas.onclick = () => log.push("click");
  });
  return tab;
}

for (const device of ["mouse", "touch"]) {
  test(`by ${device}, a tap leaves the motion alone, and a throw or a hold is no tap`, async () => {
    const scene = { circles: [{ cx: 0, cy: 0, r: 30, vx: 60, spin: 2, data: "ball" }] };
    const tab = await openLogged(scene, { interactive: "circles" }, device);
    await tab[device]("down", [0, 0]);
    await tab.frames(6);
    await tab[device]("drag", [2, 0], 0.05);
    await tab[device]("up", [2, 0], 0.05);
    assertNear(await ball(tab), { cx: 6, cy: 0, vx: 60, spin: 2 }, 1e-9);
    const click = device === "mouse" ? ["click"] : [];
    assert.deepEqual(await takeLog(tab), ["onTap ball 60", ...click]);

    await tab[device]("down", [6, 0]);
    await tab[device]("drag", [56, 0], 0.05);
    await tab[device]("up", [56, 0], 0);
    assert.deepEqual(await takeLog(tab), ["onGrab ball 60", "onRelease ball 1000"]);

    await tab.run(() => world.set(world.circles()[0].id, { cx: 0, vx: 60 }));
    await tab[device]("down", [0, 0]);
    await tab.frames(40);
    await tab[device]("up", [0, 0]);
    assertNear(await ball(tab), { cx: 0, vx: 0 }, 1e-6);
    assert.deepEqual(await takeLog(tab), ["onGrab ball 60", "onRelease ball 0", ...click]);

    // With no onTap a press takes hold at once, and a tap gives the motion back.
    await tab.run(() => (delete view.options.onTap, world.set(world.circles()[0].id, { vx: 60 })));
    await tab[device]("down", [0, 0]);
    await tab.frames(6);
    await tab[device]("up", [0, 0], 0.1);
    assertNear(await ball(tab), { cx: 0, vx: 60 }, 1e-6);
  });
}

test('with "circles", a finger on a wall scrolls the page, as one on a locked ball does', async () => {
  const scene = {
    circles: [{ cx: 100, cy: -100, r: 30, data: "locked" }],
    fixedPolygons: [{ x: [-150, 0], y: [-100, -100] }],
  };
  const tab = await openLogged(scene, { interactive: "circles" }, "touch");
  await tab.run(() => (view.options.canGrab = ({ data }) => data !== "locked"));
  for (const x of [-50, 100]) {
    await tab.run(() => scrollTo(0, 0));
    await tab.stroke("touch", [x, -100], [x, -50], [x, 0], [x, 50]);
    await tab.until(() => scrollY > 50);
  }
  assertNear(await tab.run(() => world.fixedPolygons()[0]), { cx: 0, cy: 0 }, 0);
  assertNear(await ball(tab), { cx: 100, cy: -100 }, 0);
  assert.deepEqual(await takeLog(tab), []);
});

test("what is unseen or locked is not taken, though what is locked can be tapped", async () => {
  const hidden = { r: 20, color: "transparent" };
  const scene = {
    circles: [
      { ...hidden, cx: -100, cy: 0 },
      { ...hidden, cx: 0, cy: 0, label: "seen" },
      { cx: 100, cy: 0, r: 20, data: "locked" },
    ],
    fixedCircles: [{ ...hidden, cx: 0, cy: 100 }],
  };
  const tab = await openLogged(scene, { interactive: true, walls: true });
  const found = () =>
    tab.run(() =>
      [
        [100, 200],
        [200, 200],
        [300, 200],
        [200, 100],
        [1, 50],
      ].map(([clientX, clientY]) => view.shapeAt({ clientX, clientY }) !== null),
    );
  await tab.run(() => (view.options.canGrab = ({ data }) => data !== "locked"));
  assert.deepEqual(await found(), [false, true, false, false, false]);
  await tab.stroke("mouse", [100, 0]);
  assert.deepEqual(await takeLog(tab), ["onTap locked 0", "click"]);
  await tab.frames();
  assert.equal(await tab.run(() => canvas.style.cursor), "pointer");

  await tab.run(() => Object.assign(view.options, { drawCircle() {}, drawFixed() {} }) && null);
  assert.deepEqual(await found(), [true, true, false, true, false]);
});

test("each grab has one release, however it ends, and what a callback throws is reported", async () => {
  const tab = await openLogged({}, { interactive: true });
  const endings = [
    () => world.clear(),
    () => (view.options.interactive = false),
    () => (world.dispose(), view.destroy()),
  ];
  await tab.run(() => {
    world.addCircle({ cx: 0, cy: 0, r: 20 });
    view.options.onTap = () => JSON.parse("{");
    view.options.onError = ({ name }) => log.push(name);
  });
  await tab.stroke("mouse", [0, 0]);
  assert.deepEqual(await takeLog(tab), ["SyntaxError", "click"]);
  for (const end of endings) {
    await tab.run(() => {
      view.options.interactive = true;
      world.clear();
      world.addCircle({ cx: 0, cy: 0, r: 20, data: "ball" });
    });
    await tab.mouse("down", [0, 0]);
    await tab.mouse("drag", [50, 0]);
    await tab.run(end);
    await tab.frames();
    await tab.mouse("up", [50, 0]);
    const calls = (await takeLog(tab)).filter((entry) => entry !== "click");
    assert.deepEqual(calls, ["onGrab ball 0", "onRelease ball 0"], String(end));
  }
});
