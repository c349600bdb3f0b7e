// Each of the playground's scenes does what its caption says.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, BLUE, deepestOverlap, ORANGE, phone, useBrowser } from "./harness.mjs";

const { openPlayground } = useBrowser();

const energy = (tab) => tab.run(() => world.stats().kineticEnergy);
const speedOf = ({ vx, vy }) => Math.hypot(vx, vy);

/** `slack` is a share of a radius. */
async function assertApartOnStage(tab, slack = 1e-9) {
  const circles = await tab.circles();
  for (const { cx, cy, r } of circles) {
    const isInside = Math.max(Math.abs(cx), Math.abs(cy)) + r * (1 - slack) <= 200;
    assert.ok(isInside, `a circle at ${cx}, ${cy} is off the stage`);
  }
  assertNear(deepestOverlap(circles), 0, slack, "the deepest overlap");
}

async function assertElastic(tab, frames) {
  const before = await energy(tab);
  await tab.frames(frames);
  assertNear((await energy(tab)) / before, 1, 1e-10, "the share of energy kept");
  await assertApartOnStage(tab);
}

test("the tutorial: the circles keep their energy and stay in the arena", async () => {
  const tab = await openPlayground();
  assertNear(await energy(tab), (Math.PI * (900 + 1600) * 9000) / 2, 1e-6);
  await assertElastic(tab, 1200);
  for (const { cx, cy, r } of await tab.circles()) assert.ok(Math.hypot(cx, cy) + r < 200.001);
  assert.ok(await tab.run(() => world.stats().collisions > 20));
});

test("point and circle: orange while the pointer is inside, paused or not", async () => {
  const tab = await openPlayground("point");
  const colorWithPointerAt = async (at) => {
    await tab.mouse("move", at);
    await tab.frames(2);
    return tab.pixel(0, 0);
  };
  assert.deepEqual(await tab.pixel(0, 0), BLUE);
  assert.deepEqual(await colorWithPointerAt([69, 69]), ORANGE);
  assert.deepEqual(await colorWithPointerAt([72, 72]), BLUE);
  await tab.page.click("#play");
  assert.deepEqual(await colorWithPointerAt([-98, 0]), ORANGE);
  assert.deepEqual(await colorWithPointerAt([-250, 0]), BLUE);
});

for (const device of ["mouse", "touch"]) {
  test(`push, by ${device}: the others are shoved, and stay on the stage`, async () => {
    const tab = await openPlayground("push", device === "touch" ? phone : {});
    const before = await tab.circles();
    await tab.stroke(
      device,
      [0, 0],
      [20, 0],
      [195, 195],
      [-195, 195],
      [195, -195],
      [-195, -195],
      [20, 10],
    );
    await tab[device]("down", [20, 10]);
    await tab.frames(10);
    const after = await tab.circles();
    assertNear(after[0], { cx: 20, cy: 10 }, 0.01);
    assert.ok(after.filter(({ cx }, i) => Math.abs(cx - before[i].cx) > 5).length > 10);
    assert.equal(await energy(tab), 0);
    await assertApartOnStage(tab, 0.02);
  });
}

test("ball against balls: a still ball is dragged in flight, and one ball stays in its own", async () => {
  const tab = await openPlayground("balls");
  await tab.frames(20);
  await tab.stroke("mouse", [125, 120], [125, 100], [140, 80]);
  assertNear(await tab.run(() => world.fixedCircles()[2]), { cx: 140, cy: 80 }, 1e-6);
  for (let second = 0; second < 10; second++) {
    await tab.frames(60);
    const [free, kept] = await tab.circles();
    assertNear([speedOf(free), speedOf(kept)], [Math.hypot(170, 130), Math.hypot(150, 60)], 1e-9);
    assert.ok(Math.hypot(kept.cx - 75, kept.cy + 70) < 88 - 18 + 1e-6);
    assert.ok(Math.hypot(free.cx - 75, free.cy + 70) > 88 + 14 - 1e-6);
  }
});

test("a box of balls: many sizes, and none overlaps or leaves", async () => {
  const tab = await openPlayground("box");
  const radii = (await tab.circles()).map(({ r }) => r);
  assert.ok(Math.max(...radii) > 4 * Math.min(...radii));
  await assertElastic(tab, 600);
});

test("bullet through paper: exact hits it, and tutorial misses at every shot", async () => {
  const tab = await openPlayground("bullet");
  const sidesOfThreeShots = async (hertz) => {
    const sides = [];
    for (let shot = 0; shot < 3; shot++) {
      await tab.run((hertz) => {
        while (world.circles()[0].cy < 0) window.clock.run(1, hertz);
        while (world.circles()[0].cy >= -100) window.clock.run(1, hertz);
      }, hertz);
      sides.push(Math.sign((await tab.circles())[0].cx));
    }
    return sides;
  };
  assert.deepEqual(await sidesOfThreeShots(60), [-1, -1, -1]);
  await tab.page.check("[name=solver][value=tutorial]");
  assert.deepEqual(await sidesOfThreeShots(60), [1, 1, 1]);
  assert.deepEqual(await sidesOfThreeShots(144), [1, 1, 1]);
});

test("Newton's cradle: as many balls leave as came", async () => {
  const tab = await openPlayground("cradle");
  await tab.frames(50);
  const expected = [0, 0, 0, 0, 1, 0, 0, 0, 1, 1, 0, 0, 1, 1, 1].map((moves) => ({
    vx: 150 * moves,
    vy: 0,
  }));
  assertNear(await tab.circles(), expected, 1e-9);
});

test("the gas: its histogram starts as one bar, and ends on the Maxwell–Boltzmann curve", async () => {
  const tab = await openPlayground("gas");
  const shares = async () => {
    const path = await tab.page.getAttribute("#bars-path", "d");
    const heights = [...path.matchAll(/M\S+ [\d.]+,([\d.]+)/g)].map(([, top]) => 100 - top);
    return heights.map((height) => height / heights.reduce((a, b) => a + b));
  };
  assert.ok(await tab.page.isVisible("#speeds-panel"));
  assert.equal((await tab.circles()).length, 2000);
  assert.equal(Math.max(...(await shares())), 1);
  await assertElastic(tab, 300);
  // The bars span 2.7 root-mean-square speeds, and a share e^(−u²) is faster than u of them.
  let slower = 0;
  (await shares()).forEach((share, i, { length }) => {
    assertNear((slower += share), 1 - Math.exp(-(((2.7 * (i + 1)) / length) ** 2)), 0.04);
  });
});

test("the ball pit: it comes to rest, is stirred, and comes to rest again", async () => {
  const tab = await openPlayground("pit");
  const fastest = async () => Math.max(...(await tab.circles()).map(speedOf));
  await tab.frames(480);
  assertNear(await fastest(), 0, 0.5);
  const before = await tab.circles();
  const sweep = Array.from({ length: 24 }, (_, i) => [
    110 * Math.sin(i / 4),
    Math.max(-120, 145 - 30 * i),
  ]);
  await tab.stroke("mouse", ...sweep, [0, 145]);
  await tab.frames(600);
  const moved = (await tab.circles()).filter(({ cx }, i) => Math.abs(cx - before[i].cx) > 10);
  assert.ok(moved.length > 30, `${moved.length} moved`);
  assertNear(await fastest(), 0, 0.5);
  await assertApartOnStage(tab, 0.08);
});

test("the hourglass: every grain runs through and stays in the glass, and it turns over", async () => {
  const tab = await openPlayground("hourglass");
  const { history, escaped } = await tab.run(() => {
    const history = [];
    while (world.time < 60 && !(history.includes(0) && history.at(-1) > 0)) {
      history.push(world.circles().filter(({ cy }) => cy > 0).length / world.stats().circles);
      window.clock.run(15, 15);
    }
    history.push(world.circles().filter(({ cy }) => cy > 0).length / world.stats().circles);
    const isOut = ({ cx, cy }) => world.queryPoint(cx, cy, { kind: "fixedPolygon" }).length === 0;
    return { history, escaped: world.circles().filter(isOut).length };
  });
  assert.equal(history[0], 1);
  assert.ok(history.includes(0), `it jammed: ${history}`);
  assert.ok(history.at(-1) > 0.5, "it turned over");
  assert.equal(escaped, 0);
});

test("the hourglass turns about its neck, wherever it has been dragged", async () => {
  const tab = await openPlayground("hourglass");
  const { above, inside } = await tab.run(() => {
    for (const { id } of world.circles().slice(20)) world.remove(id);
    world.dragTo(world.fixedPolygons()[0].id, 60, 0);
    const count = (isCounted) => world.circles().filter(isCounted).length;
    const isAbove = ({ cy }) => cy > 0;
    while (world.time < 20 && count(isAbove) > 0) window.clock.run(15, 15);
    while (world.time < 20 && count(isAbove) === 0) window.clock.run(3, 15);
    const isIn = ({ cx, cy }) => world.queryPoint(cx, cy, { kind: "fixedPolygon" }).length > 0;
    return { above: count(isAbove), inside: count(isIn) };
  });
  assert.deepEqual([above, inside], [20, 20]);
});

test("rolling downhill: g·sin θ on ice, and two thirds of that rolling, at any size", async () => {
  const tab = await openPlayground("slopes");
  await tab.frames(90);
  const [sliding, ...rolling] = await tab.circles();
  const expected = 400 * (7 / 25) * 1.5;
  assertNear([speedOf(sliding) / expected, sliding.spin], [1, 0], 0.02);
  for (const disc of rolling) {
    assertNear(speedOf(disc) / expected, 2 / 3, 0.02);
    assertNear((-disc.spin * disc.r) / speedOf(disc), 1, 0.02);
  }
});

/** What `read` gives after each of so many frames. */
function watch(tab, frames, read) {
  return tab.run(`Array.from({ length: ${frames} }, () => (clock.run(1), (${read})()))`);
}

const totalEnergy = () => world.stats().kineticEnergy + world.stats().potentialEnergy;

/** The most that any rod or rope is longer than its length, as a share of that. */
const stretch = () =>
  Math.max(
    ...world.links().map(({ type, a, b, x, y, length }) => {
      const [from, to] = [world.get(a), b ? world.get(b) : { cx: x, cy: y }];
      return type === "spring" ? 0 : Math.hypot(from.cx - to.cx, from.cy - to.cy) / length - 1;
    }),
  );

test("the spinning hexagon: the ball is kept moving, and stays inside at any spin", async () => {
  const tab = await openPlayground("hexagon");
  const inTheFrameOfTheWalls = () => {
    const [[{ cx, cy, vx, vy }], [{ angle }]] = [world.circles(), world.fixedPolygons()];
    const normals = [0, 1, 2, 3, 4, 5].map((i) => angle + ((i + 0.5) * Math.PI) / 3);
    const out = Math.max(...normals.map((normal) => cx * Math.cos(normal) + cy * Math.sin(normal)));
    return { out, speed: Math.hypot(vx, vy) };
  };
  for (const spin of [1, 30]) {
    await tab.run((spin) => world.set(world.fixedPolygons()[0].id, { spin }), spin);
    const frames = await watch(tab, 300, inTheFrameOfTheWalls);
    // The apothem, less the wall's half thickness and nine tenths of the ball's radius.
    assert.ok(frames.every(({ out }) => out < 180 * Math.cos(Math.PI / 6) - 3 - 0.9 * 16));
    assert.ok(frames.slice(-60).some(({ speed }) => speed > 100));
  }
});

test("rings with gaps: balls cross a ring only at its gap, and one gets out and comes back", async () => {
  const tab = await openPlayground("rings");
  const { crossings, strays } = await tab.run(() => {
    const away = ({ cx, cy }) => Math.hypot(cx, cy);
    let [crossings, strays] = [0, 0];
    while (world.time < 120 && world.circles().every((ball) => away(ball) < 400)) {
      const before = world.circles();
      world.step(1 / 240);
      world.circles().forEach((ball, i) => {
        for (const { r, angle, startAngle } of world.fixedCircles()) {
          if (away(ball) > r === away(before[i]) > r) continue;
          crossings++;
          const fromGap = Math.atan2(ball.cy, ball.cx) - angle - startAngle / 2;
          if (Math.cos(fromGap) < Math.cos(startAngle / 2)) strays++;
        }
      });
    }
    return { crossings, strays };
  });
  assert.ok(crossings >= 5 && (await tab.run(() => world.time)) < 120);
  assert.equal(strays, 0);
  await tab.frames(2);
  assert.ok((await tab.circles()).every(({ cx, cy }) => Math.hypot(cx, cy) < 400));
});

test("a cradle on strings: the last ball rises as high as the first began, and the rest hang", async () => {
  const tab = await openPlayground("strings");
  const rises = await watch(tab, 300, () => world.circles().map(({ cy }) => cy + 80));
  const highest = (ball) => Math.max(...rises.slice(60).map((frame) => frame[ball]));
  const lift = 210 * (1 - Math.cos(0.5));
  assertNear([0, 1, 2, 3, 4].map(highest), [lift, 0, 0, 0, lift], 0.02 * lift);
});

test("the double pendulum: it keeps its energy, and leaves a trail", async () => {
  const tab = await openPlayground("pendulum");
  const [upper, lower] = await tab.circles();
  const start = await tab.run(totalEnergy);
  const fall = 500 * upper.m * (upper.cy + 80 + lower.cy + 170);
  for (const total of await watch(tab, 600, totalEnergy)) assertNear(total, start, 0.01 * fall);
  const { cx, cy } = (await tab.circles())[1];
  await tab.frames(20);
  assert.ok((await tab.pixel(Math.floor(cx), Math.ceil(cy)))[3] > 0);
});

test("the cloth: it sways both ways, and hangs together", async () => {
  const tab = await openPlayground("cloth");
  const hem = await watch(tab, 360, () => world.get(8).cx);
  assert.ok(
    Math.min(...hem) < -30 && Math.max(...hem) > 10,
    `${Math.min(...hem)} ${Math.max(...hem)}`,
  );
  assertNear(await tab.run(stretch), 0, 0.02);
});

test("the soft blob: it is squashed as it lands, and rounds out again", async () => {
  const tab = await openPlayground("blob");
  const areas = await watch(tab, 360, () => {
    const skin = world.circles().slice(0, -1);
    const twice = skin.map((a, i) => a.cx * skin.at(i - 1).cy - a.cy * skin.at(i - 1).cx);
    return Math.abs(twice.reduce((a, b) => a + b)) / 2;
  });
  const round = 10 * 58 ** 2 * Math.sin(Math.PI / 10);
  assert.ok(
    Math.min(...areas) < 0.95 * round && areas.at(-1) > 0.9 * round,
    `${Math.min(...areas) / round} ${areas.at(-1) / round}`,
  );
  assertNear(await tab.run(stretch), 0, 0.02);
  await assertApartOnStage(tab, 0.1);
});

test("the solar system: each body is back after the period that Kepler's law gives", async () => {
  const tab = await openPlayground("orbits");
  const misses = await tab.run(() => {
    const [{ strength }] = world.attractors();
    return world.circles().map(({ id, cx, cy, vx, vy }) => {
      const axis = 1 / (2 / Math.hypot(cx, cy) - (vx * vx + vy * vy) / strength);
      const later = world.clone();
      later.step(2 * Math.PI * Math.sqrt(axis ** 3 / strength));
      const { cx: x, cy: y } = later.get(id);
      return Math.hypot(x - cx, y - cy) / axis;
    });
  });
  assert.ok(misses.length === 5 && misses.every((miss) => miss < 0.01), `${misses}`);
});

test("the stress test: its slider reaches 100,000, and slow steps slow the clock", async () => {
  const tab = await openPlayground("stress");
  await tab.replaceWorld(() => tab.page.press("#count", "End"));
  assert.equal(await tab.text("#circles"), "100,000");
  await tab.run(() => {
    const step = world.step.bind(world);
    world.step = (dt) => {
      window.clock.now += 6000 * dt;
      step(dt);
    };
    window.clock.run(20);
  });
  assert.match(await tab.text("#pace"), /^Slowed to \d+%$/);
  await tab.page.click("#play");
  assert.equal(await tab.text("#play-text"), "Play");
});

test("stun, follow, draw: the cue balls stop, run on and come back, and go again", async () => {
  const tab = await openPlayground("table");
  const contact = -48;
  for (let round = 0; round < 2; round++) {
    await tab.frames(310);
    const [stun, first, follow, second, draw, third] = await tab.circles();
    assertNear(stun, { cx: contact, vx: 0, spinY: 0 }, 1e-6);
    assert.ok(follow.cx > contact + 80, `follow ends at ${follow.cx}`);
    assert.ok(draw.cx < contact - 60, `draw ends at ${draw.cx}`);
    for (const { cx, vx } of [first, second, third]) assert.ok(cx > 96 && vx === 0, "in the rough");
    await tab.frames(60);
    assert.ok((await tab.circles())[0].vx > 100, "the shot is played again");
  }
  await tab.run(() => world.set(7, { vx: 900, vy: -50 }));
  await tab.frames(120);
  const rack = (await tab.circles()).slice(8);
  assert.ok(
    rack.every(({ spinX, spinY }) => spinX || spinY),
    "the break moves the whole rack",
  );
  await assertApartOnStage(tab, 0.01);
});

test("the race: each speeds up at g sin θ / (1 + inertia), and they start again", async () => {
  const tab = await openPlayground("race");
  await tab.frames(120);
  const [circles, time] = [await tab.circles(), await tab.run(() => world.time)];
  const pull = 500 * Math.sin(Math.atan(60 / 400));
  const expected = [1, 0.5, 0.4].map((inertia) => (pull * time) / (1 + inertia));
  assertNear(circles.map(speedOf), expected, 0.5);
  await tab.frames(270);
  for (const { cx } of await tab.circles()) assert.ok(cx < -150, `a racer is at ${cx}`);
});

test("the bridge bears the cart there and back, and breaks under the boulder", async () => {
  const tab = await openPlayground("bridge");
  const countLinks = () => tab.run(() => world.links().length);
  const wheel = async () => (await tab.circles()).find(({ motorTorque }) => motorTorque);
  const whole = await countLinks();
  await tab.frames(310);
  assert.ok((await wheel()).cx > 100, "it has crossed");
  await tab.frames(370);
  assert.ok((await wheel()).cx < -140, "it is back");
  assertNear(await wheel(), { cy: -36 }, 1);
  assert.equal(await countLinks(), whole);
  await tab.run(() => world.set(world.circles().at(-1).id, { cy: 60 }));
  await tab.frames(120);
  assert.ok((await countLinks()) < whole, "links have broken");
  assert.ok((await tab.circles()).at(-1).cy < -100, "the boulder is through");
});

test("three bodies: after a third of the period, each is in another's place", async () => {
  const tab = await openPlayground("eight");
  assert.ok(await tab.page.isChecked("#trails"));
  const [now, later] = await tab.run(() => {
    const copy = world.clone();
    copy.step(6.32591398 / 3);
    return [world, copy].map((each) => each.circles().map(({ cx, cy }) => ({ cx, cy })));
  });
  assertNear(later, [now[2], now[0], now[1]], 0.05);
});
