// Making a scene in the playground: its tools, handles and inspector.

/* global view */

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, phone, useBrowser } from "./harness.mjs";
import { draw, fullSceneOf, keys, openDetails, press, shows, type } from "./lab.mjs";

const { open } = useBrowser();

async function openEmpty(options) {
  const tab = await open("index.html#new", options);
  await shows(tab, "A new scene");
  return tab;
}

/** A stroke from pairs of coordinates. */
const line = (...numbers) => numbers.flatMap((x, i) => (i % 2 ? [] : [[x, numbers[i + 1]]]));

for (const device of ["mouse", "touch"]) {
  const options = device === "touch" ? phone : {};

  test(`by ${device}, everything that the engine has is drawn, moved and deleted`, async () => {
    const tab = await openEmpty(options);
    const use = (...strokes) => draw(tab, device, ...strokes);
    await use("circle", line(-150, 150, -120, 190), [-50, 100]);
    await use("fixedCircle", line(150, 150, 180, 150));
    await use("arc", line(-180, -120, -80, -120));
    await use("segment", line(-180, 40, -80, 0));
    await use("polygon", [-40, -180], [60, -180], [10, -120], [-39, -179]);
    await use("box", line(100, -180, 180, -140));
    await use("rotor", line(0, -40, 40, -40));
    await use("zone", line(100, -100, 180, 0));
    await use("rod", line(-150, 150, -50, 100));
    await use("rope", line(-50, 180, -50, 100));
    await use("spring", line(-50, 100, 40, 100));
    await use("attractor", [100, 60]);
    await use("grab", line(150, 150, 150, 100));
    const scene = await fullSceneOf(tab);
    const expected = {
      circles: [
        { cx: -150, cy: 150, r: 50 },
        { cx: -50, cy: 100, r: 20 },
      ],
      fixedCircles: [
        { cx: 150, cy: 100, r: 30 },
        { cx: -130, cy: -120, r: 50, startAngle: -Math.PI, endAngle: 0 },
      ],
      fixedPolygons: [
        { cx: -130, cy: 20, x: [-50, 50], y: [20, -20], isClosed: 0 },
        { cx: 10, cy: -150, x: [-50, 50, 0], y: [-30, -30, 30], isClosed: 1 },
        { cx: 140, cy: -160, x: [-40, 40, 40, -40], isClosed: 1 },
        { cx: 0, cy: -40, x: [-40, 40], spin: 2 },
        { cx: 140, cy: -50, sensor: 1, damping: 2 },
      ],
      links: [
        { a: 0, b: 1, length: Math.hypot(100, 50) },
        { a: 1, x: -50, y: 180, length: 80 },
        { a: 1, x: 40, y: 100, length: 90 },
      ],
      attractors: [{ cx: 100, cy: 60 }],
    };
    assertNear(scene, expected, 1e-9);
    assert.deepEqual(await tab.run(() => world.links().map((link) => link.type)), [
      "rod",
      "rope",
      "spring",
    ]);

    await use("erase", [100, 60], [-50, 150], [-150, 150], [10, -160]);
    const left = await fullSceneOf(tab);
    assertNear(left, { circles: { length: 1 }, fixedPolygons: { length: 4 } }, 0);
    assert.deepEqual([left.links.length, left.attractors], [1, undefined]);
  });

  test(`by ${device}, handles set a velocity, a radius, a corner and the end of an arc`, async () => {
    const tab = await openEmpty(options);
    const use = (...strokes) => draw(tab, device, ...strokes);
    const pull = async (name, to) => {
      const handle = await tab.page.locator(`.handle[title="${name}"]`).boundingBox();
      const { x, y, width } = await tab.page.locator("#canvas").boundingBox();
      const from = [handle.x - x, y - handle.y].map((offset, i) => {
        const sign = i ? -1 : 1;
        return (400 * (offset + (sign * handle.width) / 2)) / width - sign * 200;
      });
      await use("grab", [from, to]);
    };
    await use("circle", line(-100, 100, -70, 100));
    // The arrow reaches as far as the circle goes in half a second.
    await pull("Velocity", [0, 50]);
    await pull("Radius", [-140, 100]);
    assertNear((await tab.circles())[0], { cx: -100, cy: 100, vx: 200, vy: -100, r: 40 }, 0);
    await pull("Velocity", [-100, 100]);
    assertNear((await tab.circles())[0], { vx: 0, vy: 0 }, 0);

    await use("segment", line(40, 100, 160, 100));
    await use("grab");
    await pull("Corner 2", [180, 160]);
    await use("arc", line(-80, -80, 80, -80));
    await use("grab");
    await pull("End of the arc", [60, -20]);
    const expected = {
      fixedPolygons: [{ cx: 100, x: [-60, 80], y: [0, 60] }],
      fixedCircles: [{ endAngle: Math.PI / 4 }],
    };
    assertNear(await fullSceneOf(tab), expected, 1e-12);
  });
}

test("by keyboard alone, a scene is drawn, aimed, copied, deleted and run", async () => {
  const tab = await openEmpty();
  await tab.page.press("[name=tool]:checked", "ArrowRight");
  await tab.page.focus("canvas");
  await keys(tab, "ArrowUp ArrowUp ArrowUp ArrowUp Enter Tab ArrowRight ArrowRight");
  assertNear(await tab.circles(), [{ cx: 0, cy: 40, r: 20, vx: 40, vy: 0 }], 0);
  await keys(tab, "Shift+Tab t t ArrowDown ArrowDown ArrowDown ArrowDown");
  await keys(tab, "ArrowLeft Enter ArrowRight ArrowRight ArrowDown Enter");
  assertNear((await fullSceneOf(tab)).fixedPolygons, [{ x: [-10, 10], y: [5, -5] }], 0);

  await keys(tab, "Shift+T Shift+T Shift+T n ArrowLeft Alt+ArrowUp Control+d");
  assertNear(
    await tab.circles(),
    [
      { cx: -10, cy: 41 },
      { cx: 40, cy: 41, vx: 40 },
    ],
    0,
  );
  await keys(tab, "Delete Control+z Control+y Escape ArrowUp ArrowUp ArrowUp ArrowUp Enter");
  assert.deepEqual([(await tab.circles()).length, await tab.text("#getter")], [1, "world.get(1)"]);
  await keys(tab, "Space");
  await tab.frames(61);
  assertNear(await tab.circles(), [{ cx: 30 }], 1e-9);
  await keys(tab, "r + + Shift+ArrowRight");
  assertNear(await tab.circles(), [{ cx: -10 }], 0);
  assertNear((await fullSceneOf(tab)).bounds, { x1: -75, y1: -100, x2: 125, y2: 100 }, 1e-6);
});

test("the inspector types each kind's fields, and says what is wrong with one by its label", async () => {
  const tab = await openEmpty();
  await openDetails(tab);
  await draw(tab, "mouse", "circle", [0, 100]);
  await type(tab, { r: 12.5, m: "3e2", vx: "−40", angle: "90°", ay: 5, label: "<b>" });
  const ball = { r: 12.5, m: 300, vx: -40, angle: Math.PI / 2, ay: 5 };
  assertNear((await tab.circles())[0], ball, 1e-15);
  assert.equal(await tab.text("#selection :checked"), "Circle 1 (<b>)");

  for (const [text, message] of [
    ["-3", "Radius must be a positive number, got -3."],
    ["big", "Radius must be a number, got “big”."],
    ["1,500", "Radius could be 1500 or 1.5: type one of those."],
  ]) {
    await type(tab, { r: text });
    await tab.frames(10);
    assert.deepEqual(
      [await tab.text(".problem"), await tab.page.inputValue("[name=r]")],
      [message, text],
    );
  }
  await tab.page.press("[name=r]", "Escape");
  assert.equal(await tab.page.inputValue("[name=r]"), "12.5");
  await type(tab, { m: "" });
  assertNear((await tab.circles())[0].m, Math.PI * 12.5 ** 2, 1e-9);

  await draw(tab, "mouse", "fixedCircle", [100, 0]);
  await type(tab, { startAngle: 90, kick: 7, spin: -1 });
  await draw(tab, "mouse", "zone", line(-150, -150, -50, -50));
  await type(tab, { "gravity.y": 30, damping: "", vertices: "0 0\n40, 0\n0;40" });
  await draw(tab, "mouse", "rod", line(0, 100, 0, 180));
  await tab.page.selectOption("[name=type]", "spring");
  await type(tab, { hertz: 0.5, length: 60, x: 10 });
  await draw(tab, "mouse", "attractor", [-100, 100]);
  await type(tab, { strength: -5, power: 0, r: 50 });
  const expected = {
    fixedCircles: [{ startAngle: Math.PI / 2, endAngle: 1.5 * Math.PI, kick: 7, spin: -1 }],
    fixedPolygons: [{ gravity: { x: 0, y: 30 }, x: [0, 40, 0], y: [0, 0, 40] }],
    links: [{ hertz: 0.5, length: 60, x: 10, y: 180 }],
    attractors: [{ strength: -5, power: 0, r: 50 }],
  };
  const scene = await fullSceneOf(tab);
  assertNear(scene, expected, 1e-15);
  assert.equal(scene.fixedPolygons[0].damping, undefined);
});

test("Delete takes one of two shapes that overlap, and a half-drawn polygon is kept", async () => {
  const tab = await openEmpty();
  await draw(tab, "mouse", "fixedCircle", [0, 0], [10, 0]);
  await draw(tab, "mouse", "erase", line(5, 0, 6, 0));
  assert.equal((await fullSceneOf(tab)).fixedCircles.length, 1);

  await draw(tab, "mouse", "polygon", [-100, 100], [0, 150], [100, 100], [100, 50]);
  await keys(tab, "Control+z");
  await draw(tab, "mouse", "grab");
  const open = { x: [-100, 0, 100], y: [-25, 25, -25], isClosed: 0 };
  assertNear((await fullSceneOf(tab)).fixedPolygons, [open], 0);
});

test("paused, a circle that is dragged rests on a wall, or is pulled through, and is not thrown", async () => {
  const tab = await openEmpty();
  await draw(tab, "mouse", "segment", line(-150, 0, 150, 0));
  await draw(tab, "mouse", "circle", [0, 100]);
  await draw(tab, "mouse", "grab", line(0, 100, 50, 10));
  assertNear(await tab.circles(), [{ cx: 50, cy: 20 }], 1e-6);
  await tab.mouse("down", [50, 20]);
  await tab.mouse("drag", [50, -100], 0.02);
  await tab.mouse("up", [50, -100], 0.01);
  assertNear(await tab.circles(), [{ cx: 50, cy: -100, vx: 0, vy: 0 }], 0);

  // A pendulum is drawn aside along its arc.
  await draw(tab, "mouse", "rod", line(50, -100, 50, -50));
  await draw(tab, "mouse", "grab", line(50, -100, 90, -110, 130, -110));
  assertNear(await tab.circles(), [{ cx: 90, cy: -80 }], 0.5);
});

test("the wheel, a drag and a pinch move the view, and the tools follow it into metres", async () => {
  const tab = await openEmpty({ hasTouch: true });
  const bounds = async () => (await fullSceneOf(tab)).bounds;
  await draw(tab, "mouse", "grab", line(0, 0, -100, 50));
  assertNear(await bounds(), { x1: -100, y1: -250, x2: 300, y2: 150 }, 1e-6);

  const { x, y } = await tab.page.locator("#canvas").boundingBox();
  const point = { clientX: x + 300, clientY: Math.round(y) + 100 };
  const before = await tab.run((at) => view.toWorld(at), point);
  await tab.page.mouse.move(point.clientX, point.clientY);
  await tab.page.mouse.wheel(0, -100);
  await tab.until(() => world.settings.bounds.x1 > -100);
  assertNear(await tab.run((at) => view.toWorld(at), point), before, 1e-6);

  await press(tab, "#fit");
  await openDetails(tab);
  await type(tab, { "#span-value": 8 });
  for (const [type, reach] of [["touchStart", 50], ["touchMove", 100], ["touchEnd"]]) {
    const fingers = reach ? [-reach, reach] : [];
    const touchPoints = fingers.map((dx, id) => ({ id, x: x + 200 + dx, y: y + 200 }));
    await tab.session.send("Input.dispatchTouchEvent", { type, touchPoints });
    await tab.settle();
  }
  assertNear(await bounds(), { x1: -2, y1: -2, x2: 2, y2: 2 }, 1e-6);
  await draw(tab, "mouse", "circle", [70, -30]);
  assertNear(await tab.circles(), [{ cx: 0.7, cy: -0.3, r: 0.2 }], 0);
});
