// The element and `mount` as a framework's user meets them: in React, in TSX and under jsdom.

/* global element, root */

import assert from "node:assert/strict";
import { mkdirSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { root as checkout } from "../support/browser.mjs";
import { run, temporaryFolder } from "../support/outside.mjs";
import { bundle } from "../support/jsx.mjs";
import { assertNear, useBrowser } from "./harness.mjs";

const { openHost } = useBrowser();

/** A user's project, with Carom and these packages installed. */
function project(files, ...packages) {
  const folder = temporaryFolder({ "package.json": '{ "type": "module" }', ...files });
  mkdirSync(join(folder, "node_modules"));
  symlinkSync(checkout, join(folder, "node_modules/carom"));
  for (const name of packages) {
    symlinkSync(join(checkout, "node_modules", name), join(folder, "node_modules", name));
  }
  return folder;
}

const app = `
  import { StrictMode, useEffect, useRef } from "react";
  import { createRoot } from "react-dom/client";
  const scene = { circles: [{ cx: 0, cy: 0, r: 20, vx: 60, data: "ball" }] };
  window.log = { effects: 0, taps: [] };

  function App({ paused, world }) {
    const canvas = useRef(null);
    useEffect(() => {
      log.effects++;
      const view = Carom.mount(canvas.current, world, { walls: true });
      return () => view.destroy();
    }, [world]);
    const onTap = ({ data }) => log.taps.push(data);
    return <>
      <carom-world id="element" scene={scene} options={{ onTap }} paused={paused}
        walls="open" interactive="circles" width={400} height={200} />
      <canvas ref={canvas} />
    </>;
  }
  window.root = createRoot(document.querySelector("main"));
  window.show = (paused) => root.render(<StrictMode><App paused={paused} world={world} /></StrictMode>);`;

test("React's strict mode leaves one view each, follows props, and frees all", async () => {
  const tab = await openHost("<main></main>");
  await tab.page.addScriptTag({ content: await bundle(app) });
  await tab.run(async () => {
    window.world = await Carom.createWorld({ circles: [{ cx: 0, cy: 0, r: 5, vx: 10 }] });
    window.show(false);
  });
  await tab.until(() => window.element?.view && window.log.effects === 2);
  await tab.frames(61);
  const state = () =>
    tab.run(() => ({
      frames: window.clock.waiting.size,
      walls: [element.world, world].map((each) => each.fixedPolygons().length),
      cx: element.world.circles()[0].cx,
      height: element.clientHeight,
    }));
  assertNear(await state(), { frames: 2, walls: [3, 4], cx: 60, height: 200 }, 1e-9);

  await tab.run(() => window.show(true));
  await tab.until(() => element.view.paused);
  await tab.frames(10);
  await tab.page.mouse.click(260, 100);
  assertNear(await state(), { frames: 2, walls: [3, 4], cx: 60 }, 1e-9);
  assert.deepEqual(await tab.run(() => window.log.taps), ["ball"]);

  await tab.run(() => root.unmount());
  assert.deepEqual(await tab.run(() => [window.clock.waiting.size, world.fixedPolygons()]), [
    0,
    [],
  ]);
});

test("in Preact, a prop that is removed is off", async () => {
  const source = `import { h, render } from "preact";
    const scene = { circles: [] };
    window.show = (props) => render(h("carom-world", { id: "element", scene, ...props }), document.body);`;
  const tab = await openHost("");
  await tab.page.addScriptTag({ content: await bundle(source) });
  const show = (props) =>
    tab.run(async (props) => {
      window.show(props);
      await element.ready;
      const { paused, options } = element.view;
      const on = Object.keys(options).filter((name) => options[name] && name !== "onError");
      return [paused, on.sort(), element.getAttributeNames().length];
    }, props);
  const flags = { paused: true, debug: true, axes: true, upright: true, fit: true };
  const others = { walls: "open", interactive: true, imageFit: "contain", options: { speed: 2 } };
  assert.deepEqual(await show({ ...flags, ...others }), [
    true,
    ["axes", "bounds", "debug", "imageFit", "interactive", "speed", "upright", "walls"],
    9,
  ]);
  assert.deepEqual(await show({}), [false, [], 1]);
  assert.equal(await tab.text("carom-world p"), "");
});

const component = `
  import { useRef } from "react";
  import { CaromWorld, type CaromWorldElement } from "carom/react";

  export function Hero() {
    const ref = useRef<CaromWorldElement>(null);
    return <>
      <CaromWorld ref={ref} className="hero" balls="a" obstacles="h1" upright imageFit="contain"
        height="80vh" scene={{ restitution: 1 }} options={{ onGrab: ({ id }) => id.toFixed() }}
        aria-label="Team" data-kind="hero" onClick={({ currentTarget }) => currentTarget.reset()}>
        <h1>Hello</h1>
      </CaromWorld>
      {/* @ts-expect-error: there is no such way to interact */}
      <CaromWorld interactive="circle" />
      {/* @ts-expect-error: a scene has no such list */}
      <CaromWorld scene={{ circle: [] }} />
    </>;
  }`;

const page = (framework, hooks) => `
  /** @jsxImportSource ${framework} */
  import { useRef } from "${hooks}";
  import type { CaromWorldElement } from "carom/canvas";

  export function Page() {
    const ref = useRef<CaromWorldElement>(null);
    return <>
      <carom-world ref={ref} key="a" className="b" style={{ width: 300 }} fit paused={false}
        interactive="circles" walls="open" width={600} scene={{ circles: [] }}
        options={{ onTap: (shape, event) => console.log(shape.data, event.clientX) }}>
        <script type="application/json">{"{}"}</script>
      </carom-world>
      {/* @ts-expect-error: there is no such kind of walls */}
      <carom-world walls="shut" />
    </>;
  }`;

async function checkTsx(files) {
  const options = `--noEmit --strict --skipLibCheck --jsx react-jsx --target es2022
    --module nodenext --types react`;
  const folder = project(files, "@types", "preact");
  await run(
    folder,
    join(checkout, "node_modules/typescript/bin/tsc"),
    ...options.split(/\s+/),
    ...Object.keys(files),
  );
}

test("the element is typed in TSX, for React and for Preact, and so is the component", () =>
  checkTsx({
    "component.tsx": component,
    "react.tsx": page("react", "react"),
    "preact.tsx": page("preact", "preact/hooks"),
  }));

// Vitest and Jest put jsdom's classes over Node's globals, and then load the user's modules.
const underJsdom = `
  import { JSDOM, VirtualConsole } from "jsdom";
  const complaints = [];
  const virtualConsole = new VirtualConsole().on("jsdomError", (e) => complaints.push(e.message));
  const { window } = new JSDOM(\`<carom-world walls fit debug width="300" interactive="circles">
    <script type="application/json">{ "circles": [{ "cx": 0, "cy": 0, "r": 1, "vx": 60 }] }</script>
    </carom-world>\`, { virtualConsole, pretendToBeVisual: true });
  const names = \`document customElements HTMLElement CSSStyleSheet MutationObserver
    getComputedStyle requestAnimationFrame\`.split(/\\s+/);
  for (const name of names) globalThis[name] = window[name];

  const { mount } = await import("carom/canvas");
  const element = document.querySelector("carom-world");
  const world = await element.ready;
  element.view.step();
  const view = mount(document.createElement("canvas"), world, { ink: "red", walls: true });
  view.step();
  view.destroy();
  const { cx } = world.circles()[0];
  element.remove();
  await null;
  console.log(JSON.stringify({ cx, left: element.world, complaints }));`;

test("under jsdom nothing is drawn, nothing complains, and the engine runs", async () => {
  const folder = project({ "test.js": underJsdom }, "jsdom");
  const result = JSON.parse(await run(folder, process.execPath, "test.js"));
  assert.deepEqual(result, { cx: 2, left: null, complaints: [] });
});
