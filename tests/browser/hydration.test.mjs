// <CaromWorld>, rendered on a server and hydrated in strict mode.

/* global element, show, root */

import assert from "node:assert/strict";
import { test } from "node:test";
import { run, temporaryFolder } from "../support/outside.mjs";
import { assertNear, useBrowser } from "./harness.mjs";
import { bundle } from "../support/jsx.mjs";

const { open } = useBrowser({
  "/empty.html": "<!doctype html><body style='margin: 0'><main></main>",
});

const app = `
  import { StrictMode } from "react";
  import { CaromWorld } from "carom/react";

  const log = (globalThis.log = []);
  const keep = (element) => void (globalThis.element = element);

  const OnCanvas = ({ vx = 60, speed = 1, ...props }) => (
    <CaromWorld ref={keep} className="box" width={400} height={200} paused={false} {...props}
      scene={{ circles: [{ cx: 0, cy: 0, r: 20, vx }] }}
      options={{ speed, onTap: () => log.push("tap at " + speed) }}
      onClick={() => log.push("click")} />
  );

  const ball = { display: "inline-block", width: 40, height: 40, margin: 5 };
  const Hero = ({ names = ["a", "b", "c"], ...props }) => (
    <CaromWorld ref={keep} balls="button" obstacles="h1" style={{ display: "block", height: 300 }} {...props}>
      {names.map((name) => <button key={name} style={ball} onClick={() => log.push(name)}>{name}</button>)}
      <h1 style={{ margin: "40px auto", width: 200 }}>Hello</h1>
    </CaromWorld>
  );

  const pages = { OnCanvas, Hero };
  const App = ({ page, ...props }) => {
    const Page = pages[page];
    return <StrictMode><Page {...props} /></StrictMode>;
  };`;

const server = `${app}
  import { renderToString } from "react-dom/server";
  console.log(renderToString(<App {...JSON.parse(process.argv[2])} />));`;

const client = `${app}
  import { flushSync } from "react-dom";
  import { hydrateRoot } from "react-dom/client";
  window.hydrate = (first) => {
    window.root = hydrateRoot(document.querySelector("main"), <App {...first} />);
    window.show = (props) => flushSync(() => root.render(<App {...first} {...props} />));
  };`;

const folder = temporaryFolder({ "server.cjs": await bundle(server, { platform: "node" }) });
const clientScript = await bundle(client);

/** The server's HTML, in a page that has loaded its script and is slow to hydrate. */
async function openRendered(props) {
  const html = await run(folder, process.execPath, "server.cjs", JSON.stringify(props));
  const tab = await open("empty.html");
  await tab.run((html) => void (document.querySelector("main").innerHTML = html), html.trim());
  await tab.page.addScriptTag({ content: clientScript });
  // An element that did not wait would have finished before this one gives up.
  await tab.run(async () => {
    const other = document.body.appendChild(document.createElement("carom-world"));
    await other.ready.catch(() => other.remove());
  });
  await tab.frames(30);
  return tab;
}

async function hydrate(tab, props) {
  await tab.run((props) => window.hydrate(props), props);
  await tab.until(() => window.element?.view);
  await tab.settle();
}

test("it shows its scene once hydrated, follows its props, and frees all", async () => {
  const props = { page: "OnCanvas", imageFit: "contain", interactive: "circles" };
  const tab = await openRendered(props);
  assert.equal(await tab.text("carom-world.box p"), "");
  await hydrate(tab, props);
  const placeAfterASecond = async (props) => {
    await tab.run((props) => (show(props), element.ready.then(Boolean)), props);
    await tab.frames(60);
    return tab.run(() => element.world.circles()[0].cx);
  };
  await tab.frames();
  assertNear(await placeAfterASecond({}), 60, 1e-9, "an equal scene");
  assert.equal(await tab.run(() => element.view.options.imageFit), "contain");
  assertNear(await placeAfterASecond({ speed: 0.5 }), 90, 1e-9, "new options");
  assertNear(await placeAfterASecond({ speed: 0.5, paused: true }), 90, 1e-9, "paused");
  await tab.page.mouse.click(290, 100);
  assert.deepEqual(await tab.run(() => window.log), ["tap at 0.5", "click"]);
  // The first frame of a view only starts its clock.
  assertNear(await placeAfterASecond({ vx: -60 }), -59, 1e-9, "another scene");

  await tab.run(() => root.unmount());
  assert.deepEqual(await tab.run(() => [window.clock.waiting.size, element]), [0, null]);
});

test("its children are shown before it is hydrated, and then fall and stay React's", async () => {
  const props = { page: "Hero", interactive: false };
  const tab = await openRendered(props);
  const tops = () =>
    tab.page.$$eval("button", (all) =>
      all.map((each) => {
        const { top, height } = each.getBoundingClientRect();
        return top + height / 2 - 20;
      }),
    );
  assertNear(await tops(), [5, 5, 5], 0.01);
  await hydrate(tab, props);
  assert.equal(await tab.run(() => element.view.options.interactive), false);
  await tab.frames(300);
  assertNear(await tops(), [260, 260, 260], 1);

  await tab.run(() => show({ names: ["c", "d"], interactive: undefined }));
  await tab.settle();
  await tab.frames(300);
  assertNear(await tops(), [260, 260], 1);
  const state = await tab.run(() => [
    element.world.circles().length,
    element.view.options.interactive,
  ]);
  assert.deepEqual(state, [2, true]);
  const { x, y, width, height } = await tab.page.locator("button").last().boundingBox();
  await tab.page.mouse.click(x + width / 2, y + height / 2);
  assert.deepEqual(await tab.run(() => window.log), ["d"]);
});
