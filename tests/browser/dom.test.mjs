/* global box, clock, view */

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, deepestOverlap, phone, useBrowser } from "./harness.mjs";

const { openHost } = useBrowser();

const falling = { gravity: { x: 0, y: -1000 }, restitution: 0.2, friction: 0.3 };
const usual = { balls: ".ball", obstacles: "h1", walls: true, interactive: true };
const ball = (i) => `<a class="ball" id="b${i}" href="#to${i}">${i}</a>`;
const balls = (count) => Array.from({ length: count }, (_, i) => ball(i)).join("");

/** A box of 300 by 400 at the window's corner, in a page that scrolls. */
function pageOf(inside, css = "", before = "") {
  return `<style>
    #box { position: relative; width: 300px; height: 400px; display: flex; flex-wrap: wrap; align-content: start }
    .ball { width: 40px; height: 40px; border-radius: 50%; background: teal }
    h1 { position: absolute; margin: 0; left: 0; top: 200px; width: 200px; height: 60px }
    ${css}
  </style>${before}<div id="box">${inside}</div><div style="height: 2000px"></div>`;
}

async function open(html, scene = falling, options = {}, browser = {}) {
  const tab = await openHost(html, browser);
  await tab.run(
    async ([scene, options]) => {
      window.written = document.body.innerHTML;
      window.world = await Carom.createWorld(scene);
      window.view = Carom.mountElements(box, world, options);
    },
    [scene, { ...usual, ...options }],
  );
  if (!browser.realClock) await advance(tab, 1);
  return tab;
}

async function advance(tab, frames) {
  await tab.settle();
  await tab.frames(frames);
}

/** Changes the page, and lets the view follow. */
async function change(tab, script, frames = 1) {
  await tab.run(script);
  await advance(tab, frames);
}

const centreOf = (tab, selector) =>
  tab.page.$eval(selector, (element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: x + width / 2, y: y + height / 2 };
  });

/** Every ball's element is where its circle is. */
async function assertInStep(tab) {
  const gaps = await tab.run(() =>
    world.circles().map(({ id, cx, cy }) => {
      const { x, y, width, height } = view.elementOf(id).getBoundingClientRect();
      const page = view.toPage({ x: cx, y: cy });
      return Math.hypot(x + width / 2 - page.x, y + height / 2 - page.y);
    }),
  );
  assertNear(Math.max(...gaps), 0, 0.1, "the gap between an element and its circle");
}

async function finger(tab, type, x, y) {
  const touchPoints = type === "touchEnd" ? [] : [{ x, y }];
  const timestamp = (tab.inputTime = (tab.inputTime ?? Date.now() / 1000) + 0.02);
  await tab.session.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp });
  await advance(tab, 1);
}

test("a ball starts where the layout put it, and lands on an obstacle or the floor", async () => {
  const tab = await open(pageOf(`${balls(2)}<h1></h1>`, "#b1 { margin-left: 200px }"));
  assertNear(await tab.circles(), [{ cx: -130, cy: 180, r: 20 }, { cx: 110 }], 1e-6);
  await tab.frames(180);
  assertNear(await centreOf(tab, "#b0"), { x: 20, y: 180 }, 0.5);
  assertNear(await centreOf(tab, "#b1"), { x: 260, y: 380 }, 0.5);
  assert.equal(await tab.run(() => clock.waiting.size), 0);

  // It moves with no change of size, under a ball that is asleep.
  await change(tab, () => void (document.querySelector("h1").style.top = "300px"), 180);
  assertNear(await centreOf(tab, "#b0"), { y: 280 }, 0.5);
  await change(tab, () => document.querySelector("h1").remove(), 180);
  assertNear(await centreOf(tab, "#b0"), { y: 380 }, 0.5);
});

test("a grid of balls lands in a heap, not in columns", async () => {
  const css =
    "#box { display: grid; grid-template-columns: 44px 44px; gap: 4px; justify-content: center }";
  const tab = await open(pageOf(balls(8), css));
  await tab.frames(360);
  // Seven fit on the floor, so a heap has two layers, where the columns had four.
  for (const { cy } of await tab.circles()) assert.ok(cy < -135, `one is at ${cy}`);
});

test("an obstacle has its element's corners and turn", async () => {
  const css = "h1 { border-radius: 30px 0 0 0 } h1 + h1 { top: 300px; rotate: 90deg }";
  const tab = await open(pageOf("<h1></h1><h1></h1>", css), {}, { walls: false });
  const fractions = await tab.run(() =>
    [
      { x: -160, y: 10, dx: 40, dy: -40 },
      { x: 45, y: 10, dx: 0, dy: -40 },
      { x: 0, y: -200, dx: -40, dy: 0 },
    ].map((ray) => world.cast(ray).fraction),
  );
  assertNear(fractions, [1 - 30 / Math.hypot(40, 40), 0.25, 0.5], 0.003);
});

test("an obstacle is followed when a neighbour pushes it or a transition moves it", async () => {
  const css = "h1 { position: static } p { width: 100%; height: 10px; margin: 0 }";
  const tab = await open(pageOf("<p></p><h1></h1>", css), {});
  const height = () => tab.run(() => world.fixedPolygons().find(({ solid }) => solid).cy);
  assertNear(await height(), 160, 1e-6);
  const grow = () => document.styleSheets[0].insertRule("#box p { height: 50px }");
  await change(tab, grow);
  assertNear(await height(), 120, 1e-6);
  await tab.run(() => {
    const heading = document.querySelector("h1");
    Object.assign(heading.style, { transition: "translate 1000s linear", translate: "0 100px" });
  });
  await advance(tab, 1);
  await change(tab, () => {
    document.querySelector("h1").getAnimations()[0].currentTime = 500_000;
    clock.run(1);
  });
  assertNear(await height(), 70, 1);
  await change(tab, () => document.querySelector("h1").getAnimations()[0].finish(), 3);
  await advance(tab, 3);
  await tab.run(() => void document.styleSheets[0].insertRule("#box h1 { margin-left: 30px }"));
  await tab.until(() => world.fixedPolygons().find(({ solid }) => solid).cx === -20);
});

test("balls follow elements that come, go, swap, grow and are restyled", async () => {
  const tab = await open(pageOf(balls(6)));
  await tab.frames(180);
  const before = await centreOf(tab, "#b3");
  await change(tab, () => {
    box.prepend(document.getElementById("b3"));
    document.getElementById("b3").setAttribute("style", "color: red");
  });
  assertNear(await centreOf(tab, "#b3"), before, 0.1);
  await change(tab, () => {
    document.getElementById("b0").remove();
    document.getElementById("b1").hidden = true;
    document.getElementById("b2").style.cssText = "width: 60px; height: 60px";
    box.insertAdjacentHTML("beforeend", '<b class="ball" style="width: 10px; height: 10px"></b>');
  });
  assert.deepEqual(
    (await tab.circles()).map(({ r }) => r),
    [30, 20, 20, 20, 5],
  );
  await assertInStep(tab);
  await change(tab, () => void (box.style.cssText = "width: 130px; height: 300px"), 240);
  await assertInStep(tab);
  for (const { cx, cy, r } of await tab.circles()) {
    assert.ok(Math.abs(cx) + r < 66 && Math.abs(cy) + r < 151);
  }
  const isKnownAtOnce = await tab.run(() => {
    const added = box.appendChild(document.getElementById("b3").cloneNode());
    return view.elementOf(view.idOf(added)) === added && view.idOf(box) === null;
  });
  assert.ok(isKnownAtOnce);
});

test("no ball is left in a heading that closes on it", async () => {
  const tab = await open(pageOf(`${balls(14)}<h1></h1>`, "h1 { width: 0 }"));
  await tab.frames(180);
  const cover = () => {
    document.querySelector("h1").style.cssText = "width: 300px; top: 250px; height: 130px";
  };
  await change(tab, cover, 240);
  const circles = await tab.circles();
  assert.equal(circles.length, 14);
  for (const { cx, cy } of circles) assert.ok(cy > -31 && Math.abs(cx) < 131, `${cx}, ${cy}`);
  assert.ok(deepestOverlap(circles) < 0.1);
});

test("the page's own transforms and transitions go on, in a scaled and scrolled box", async () => {
  const css = `#box { scale: 0.5; border: 7px solid; padding: 5px }
    .ball { transition: all 1000s linear } #b0.big { transform: scale(2) }
    #b1 { transform: translate(50%, 50%); transform-origin: 0 0 }`;
  const tab = await open(pageOf(balls(2), css), {});
  await change(tab, () => {
    scrollTo(0, 30);
    world.circles().forEach(({ id }, i) => world.set(id, { cx: 90 * i, cy: 0, angle: i }));
  });
  assertNear(await centreOf(tab, "#b0"), { x: 162, y: 212 - 30 }, 0.1);
  await assertInStep(tab);
  const width = await tab.run(() => {
    const element = document.getElementById("b0");
    element.classList.add("big");
    element.getAnimations().find((x) => x instanceof CSSTransition).currentTime = 500_000;
    return element.getBoundingClientRect().width;
  });
  assertNear(width, 0.5 * 1.5 * 40, 0.1);
  await advance(tab, 1);
  await assertInStep(tab);
  assert.equal((await tab.circles())[0].r, 20);
});

test("a turning ball's hover still eases, and upright balls do not turn", async () => {
  const css = ".ball { transition: transform 1000s linear } .ball:hover { transform: scale(2) }";
  const tab = await open(pageOf(balls(1), css), {});
  const width = () => tab.page.$eval("#b0", (element) => element.getBoundingClientRect().width);
  await change(tab, () => world.set(world.circles()[0].id, { angle: Math.PI / 4 }));
  await tab.page.mouse.move(20, 20);
  await advance(tab, 1);
  assertNear(await width(), 40 * Math.SQRT2, 1);
  await change(tab, () => void (view.options.upright = true));
  assertNear(await width(), 40, 1);
});

test("inline elements move, and destroy puts the page back as it was", async () => {
  const css = "#box { display: block; font: 20px monospace } .ball { width: auto; height: auto }";
  const tab = await open(
    pageOf(`${balls(3)}<i class="ball" style="COLOR:red">i</i><h1></h1>`, css),
  );
  await tab.frames(120);
  assert.ok((await centreOf(tab, "#b0")).y > 150);
  await assertInStep(tab);
  await tab.page.hover("#b0");
  const left = await tab.run(() => {
    view.destroy();
    return {
      isSame: document.body.innerHTML === window.written,
      counts: [document.getAnimations(), world.circles(), world.fixedPolygons()].map(
        (x) => x.length,
      ),
      frames: clock.waiting.size,
    };
  });
  assert.deepEqual(left, { isSame: true, counts: [0, 0, 0], frames: 0 });
  assert.ok((await centreOf(tab, "#b0")).y < 30);
});

test("a ball is still a link to the mouse and the keyboard, and a throw is no click", async () => {
  const tab = await open(pageOf(balls(3)), {});
  const { mouse, keyboard } = tab.page;
  const hash = () => tab.run(() => location.hash);
  await mouse.move(20, 20);
  await mouse.down();
  for (const y of [60, 120, 200]) await mouse.move(100, y).then(() => tab.frames());
  await mouse.up();
  assert.equal(await hash(), "");
  assert.equal(await tab.run(() => String(getSelection())), "");
  assertNear(await centreOf(tab, "#b0"), { x: 100, y: 200 }, 0.1);

  await mouse.click(100, 200);
  assert.equal(await hash(), "#to0");
  await tab.page.focus("#b0");
  await keyboard.press("Tab");
  await keyboard.press("Enter");
  assert.equal(await hash(), "#to1");
  for (const options of [{ button: "middle" }, { modifiers: ["ControlOrMeta"] }]) {
    const opened = tab.page.context().waitForEvent("page");
    await tab.page.click("#b2", { ...options, force: true });
    await (await opened).waitForURL(/#to2$/);
  }
});

test("a mouse that leaves the box in one move still throws, and lets go", async () => {
  const tab = await open(pageOf(balls(1)), {});
  await tab.page.mouse.move(20, 20);
  await tab.page.mouse.down();
  await tab.page.mouse.move(700, 200);
  await tab.frames();
  assertNear(await centreOf(tab, "#b0"), { x: 280, y: 200 }, 0.5);
  await tab.page.mouse.up();
  assert.notEqual(await tab.run(() => box.style.cursor), "grabbing");
});

test("a finger taps a ball, throws it, and elsewhere scrolls the page", async () => {
  const tab = await open(pageOf(balls(1), "#b0 { margin-top: 300px }"), {}, {}, phone);
  await finger(tab, "touchStart", 20, 320);
  await finger(tab, "touchEnd");
  await tab.until(() => location.hash === "#to0");
  await tab.run(() => void (location.hash = "none"));
  await finger(tab, "touchStart", 20, 320);
  for (const y of [300, 280, 260, 240]) await finger(tab, "touchMove", 20, y);
  await finger(tab, "touchEnd");
  // 80 pixels in five events, 0.02 s apart.
  assertNear((await tab.circles())[0], { vx: 0, vy: 800 }, 60);
  assert.deepEqual(await tab.run(() => [scrollY, location.hash]), [0, "#none"]);
  await finger(tab, "touchStart", 200, 380);
  for (const y of [340, 300, 260]) await finger(tab, "touchMove", 200, y);
  await tab.until(() => scrollY > 50);
});

test("a turned ball at a wall does not make the page scroll", async () => {
  const css = "#box { width: 100vw; height: 100vh } #box + div { display: none }";
  const tab = await open(pageOf(balls(1), css), {});
  await change(tab, () => world.set(world.circles()[0].id, { cx: 530, cy: -380, angle: 0.8 }));
  const size = () => [document.documentElement.scrollWidth, document.documentElement.scrollHeight];
  assert.deepEqual(await tab.run(size), [1100, 800]);
});

for (const [name, height, tooFew, enough] of [
  ["short", 400, 100, 220],
  ["taller than the window", 4000, 300, 450],
]) {
  test(`the drop waits until enough is seen of a box that is ${name}`, async () => {
    const above = '<div style="height: 800px"></div>';
    const tab = await open(pageOf(balls(1), `#box { height: ${height}px }`, above));
    const timeAt = async (y) => {
      await tab.run((y) => scrollTo(0, y), y);
      await advance(tab, 31);
      return tab.run(() => world.time);
    };
    assert.equal(await timeAt(tooFew), 0);
    assertNear(await timeAt(enough), 0.5, 1e-9);
  });
}

test("a box that is hidden at first starts when it is shown", async () => {
  const tab = await open(pageOf(balls(2), "#box { display: none; width: 100% }"));
  await tab.frames(30);
  await change(tab, () => void (box.style.display = "flex"), 0);
  assertNear(
    await tab.circles(),
    [
      { cx: -530, cy: 180 },
      { cx: -490, cy: 180 },
    ],
    1e-6,
  );
  await tab.frames(180);
  assertNear(await centreOf(tab, "#b1"), { x: 60, y: 380 }, 0.5);
});

test("with reduced motion the balls are shown at rest, however bouncy", async () => {
  const scene = { gravity: falling.gravity };
  const tab = await open(pageOf(balls(3)), scene, {}, { reducedMotion: "reduce" });
  assertNear(await centreOf(tab, "#b0"), { x: 20, y: 380 }, 0.5);
  await tab.frames(3);
  assert.deepEqual(await tab.run(() => [clock.waiting.size, world.settings.restitution]), [0, 1]);
  await change(tab, () => void (box.style.height = "500px"));
  assertNear(await centreOf(tab, "#b0"), { x: 20, y: 480 }, 0.5);
});

test("200 balls in motion cause no layout", async () => {
  const css = "#box { width: 1000px; height: 700px } .ball { transition: all 0.2s }";
  const tab = await open(pageOf(`${balls(200)}<h1></h1>`, `${css} h1 { top: 500px }`), {});
  await tab.session.send("Performance.enable");
  const layouts = async () => {
    const { metrics } = await tab.session.send("Performance.getMetrics");
    return metrics.find(({ name }) => name === "LayoutCount").value;
  };
  await change(
    tab,
    () => {
      for (const { id } of world.circles()) world.set(id, { vx: id, vy: -99, spin: 1 });
    },
    5,
  );
  await tab.settle();
  const before = await layouts();
  for (let i = 0; i < 20; i++) await advance(tab, 1);
  assert.equal(await layouts(), before);
  await assertInStep(tab);
});

test("an entrance carries the seats along, and no ball is measured again for it", async () => {
  const css = `#all { display: flex; flex-wrap: wrap; animation: enter 1000s linear }
    @keyframes enter { from { transform: translateY(100px) scale(0) } }`;
  const tab = await open(pageOf(`<div id="all">${balls(14)}</div>`, css), {});
  const seek = async (share) => {
    await tab.run((share) => {
      const entrance = document.getAnimations().find(({ animationName }) => animationName);
      Object.assign(entrance, { playbackRate: 1e-9, currentTime: 1e6 * share });
    }, share);
    for (let i = 0; i < 2; i++) await advance(tab, 1);
  };
  for (const share of [0, 0.25]) await seek(share);
  await tab.run(() => {
    window.reads = 0;
    const read = Element.prototype.getBoundingClientRect;
    Element.prototype.getBoundingClientRect = function () {
      window.reads += this.matches(".ball");
      return read.call(this);
    };
  });
  for (const share of [0.5, 0.75]) await seek(share);
  assert.deepEqual(await tab.run(() => [window.reads, view.paused]), [0, false]);
  for (const { r } of await tab.circles()) assertNear(r, 0.75 * 20, 0.01);
  await assertInStep(tab);
});

for (const [name, css] of Object.entries({
  "a tilted row": "#all { rotate: -8deg; scale: 0.9 }",
  "a row that scrolls": "#all { overflow: scroll; height: 70px }",
  "a row that hides its overflow": "#all { overflow: hidden }",
  "a row, each zoomed": ".ball { zoom: 1.25 }",
})) {
  test(`balls in ${name} are seen where their circles land`, async () => {
    const row = "#all { display: flex; width: 260px; margin: 30px 20px }";
    const tab = await open(pageOf(`<div id="all">${balls(3)}</div>`, row + css));
    await advance(tab, 180);
    await assertInStep(tab);
    const seen = await tab.run(() =>
      world.circles().map(({ id, cx, cy, r }) => {
        const topmost = (share) => {
          const { x, y } = view.toPage({ x: cx, y: cy + share * r });
          return document.elementFromPoint(x, y) === view.elementOf(id);
        };
        return [Math.round(cy - r), topmost(0.9), topmost(1.1)];
      }),
    );
    assert.deepEqual(seen, Array(3).fill([-200, true, false]));
    assert.ok(await tab.run(() => (view.destroy(), document.body.innerHTML === window.written)));
  });
}

test("a holder that grows a little in each frame is followed", async () => {
  const tab = await open(pageOf(`<div style="display: flex">${balls(1)}</div>`), {});
  await tab.run(() => {
    const holder = box.firstElementChild;
    for (let i = 1; i <= 100; i++) {
      holder.style.scale = 1 + i / 1000;
      view.idOf(holder);
    }
  });
  assertNear((await tab.circles())[0].r, 1.1 * 20, 0.06);
});

test("an obstacle turns with what holds it", async () => {
  const tab = await open(pageOf('<div style="height: 400px; rotate: -30deg"><h1></h1></div>'));
  const { angle, x, y } = await tab.run(() => world.get(view.idOf(box.querySelector("h1"))));
  assertNear([angle, Math.max(...x), Math.max(...y)], [Math.PI / 6, 100, 30], 0.01);
});

test("balls are found again once the box's own entrance has turned it upright", async () => {
  const tab = await open(
    pageOf(balls(5), ".entering { rotate: 30deg }").replace('id="box"', '$& class="entering"'),
  );
  await change(tab, () => box.classList.remove("entering"), 120);
  await assertInStep(tab);
});

test("a wrong call names its cause", async () => {
  const tab = await open(pageOf(balls(1)));
  const messages = await tab.run(() =>
    [
      () => Carom.mountElements("#box", world),
      () => Carom.mountElements(box, world),
      () => Carom.mountElements(document.body, world, { balls: "a[" }),
      () => (view.options.debug = true),
    ].map((call) => {
      try {
        return call();
      } catch (error) {
        return error.message;
      }
    }),
  );
  [
    /^mountElements: container must be an element, got "#box"/,
    /^mountElements: this container has a view/,
    /^mountElements: balls must be a CSS selector, got "a\["/,
    /^mountElements: unknown option "debug"/,
  ].forEach((pattern, i) => assert.match(messages[i], pattern));
});
