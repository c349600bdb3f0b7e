// A table on a canvas: rolling balls, pucks and patches, and a ball in the hand.

/* global canvas */

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, useBrowser } from "./harness.mjs";

const { openView } = useBrowser();

const [NAVY, WHITE] = [
  [0, 0, 128, 255],
  [255, 255, 255, 255],
];
/** Nothing slows a ball on it. */
const slick = { g: 1000, sliding: 0, rolling: 0, spinning: 0 };
const ball = { cx: 0, cy: 0, r: 100, color: "navy" };
const picture = (tab) => tab.run(() => canvas.toDataURL());

for (const [name, spins, way] of [
  ["spinY carries a ball's top spot to the right", { spinY: 1 }, [1, 0]],
  ["spinX carries a ball's top spot down the screen", { spinX: 1 }, [0, -1]],
]) {
  test(name, async () => {
    const tab = await openView({ table: slick, circles: [{ ...ball, ...spins }] });
    assert.deepEqual(await tab.pixel(0, 0), WHITE);
    await tab.frames(30);
    const out = ball.r * Math.sin(await tab.run(() => world.time));
    const along = (distance) => tab.pixel(...way.map((part) => part * distance));
    assert.deepEqual([await along(out), await along(0), await along(-out)], [WHITE, NAVY, NAVY]);
  });
}

test("a ball's spots turn with its angle, and rest while time does", async () => {
  const tab = await openView({ table: slick, circles: [{ ...ball, spinY: 1 }] });
  await tab.frames(30);
  const out = ball.r * Math.sin(await tab.run(() => (window.view.pause(), world.time)));
  await tab.run(() => world.set(1, { angle: Math.PI / 2 }));
  await tab.frames(20);
  assert.deepEqual([await tab.pixel(0, out), await tab.pixel(out, 0)], [WHITE, NAVY]);
});

test("a labelled ball has faint spots", async () => {
  const tab = await openView({ table: slick, circles: [{ ...ball, label: "." }] });
  const [red] = await tab.pixel(0, 15);
  assert.ok(red > 40 && red < 128, `the spot's red is ${red}`);
});

test("a puck has a ring and no spots, whatever its roll", async () => {
  const tab = await openView({ table: slick, circles: [{ ...ball, puck: true, spinY: 1 }] });
  const before = await picture(tab);
  assert.deepEqual(await tab.pixel(0, 0), NAVY);
  assert.ok((await tab.pixel(0, 72))[0] > 64, "the ring is lighter than the puck");
  await tab.frames(30);
  assert.equal(await picture(tab), before);
});

const sensor = { cx: 0, cy: 0, r: 60, sensor: true, color: "navy" };
const patch = { ...sensor, table: { rolling: 0.3 } };

test("a patch is woven inside its outline while there is a table, in a kept picture too", async () => {
  const pegs = Array.from({ length: 400 }, (_, i) => ({ cx: i - 200, cy: 190, r: 1 }));
  for (const others of [[], pegs]) {
    const tab = await openView({ fixedCircles: [patch, ...others] });
    const alphasAt = (x, y) =>
      tab.run(
        ([x, y]) => {
          const { data } = canvas.getContext("2d").getImageData(200 + x, 200 - y, 10, 10);
          return [...new Set(data.filter((_, i) => i % 4 === 3))];
        },
        [x, y],
      );
    assert.equal((await alphasAt(0, 0)).length, 1);
    await tab.run((table) => world.configure({ table }), slick);
    await tab.frames();
    const woven = await alphasAt(0, 0);
    assert.ok(Math.max(...woven) > Math.min(...woven) + 40, `the weave's alphas are ${woven}`);
    assert.deepEqual(await alphasAt(48, 58), [0]);
  }
});

test("with no table, its fields change no pixel", async () => {
  const circles = [-130, 130].map((cx) => ({ ...ball, cx, r: 50, angle: 1 }));
  const plain = await openView({ circles, fixedCircles: [sensor] });
  const marked = await openView({
    circles: [
      { ...circles[0], spinX: 2, spinY: 3 },
      { ...circles[1], puck: true },
    ],
    fixedCircles: [patch],
  });
  assert.equal(await picture(marked), await picture(plain));
});

test("a ball that is put down stays there, and a tap gives its roll back", async () => {
  const scene = { table: slick, circles: [{ ...ball, r: 40, spinX: 2, spinY: 3 }] };
  const tab = await openView(scene, { interactive: true });
  await tab.mouse("down", [0, 0]);
  await tab.frames(2);
  assertNear((await tab.circles())[0], { spinX: 0, spinY: 0 }, 0);
  await tab.mouse("up", [0, 0], 0.05);
  assertNear((await tab.circles())[0], { spinX: 2, spinY: 3 }, 1e-12);

  await tab.stroke("mouse", [0, 0], [50, 0], [100, 0]);
  await tab.run(() => world.configure({ table: { g: 1000 } }));
  await tab.frames(30);
  assertNear((await tab.circles())[0], { cx: 100, cy: 0, spinX: 0, spinY: 0 }, 1e-9);
});
