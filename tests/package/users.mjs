// Every way to load the installed package. Each runs the same small scene to a known end.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { launchChromium, launchFirefox, root, serve, visit } from "../support/browser.mjs";
import { bin, run, temporaryFolder, typeCheck } from "../support/outside.mjs";

/** Equal masses swap velocities when they meet, at 1 s. */
const scene = "{ circles: [{ cx: -20, cy: 0, r: 5, vx: 10 }, { cx: 0, cy: 0, r: 5 }] }";
const expected = "-10.000000 10.000000, painted";

/** A program that uses the entry points that need no framework, and hands its outcome to `report`. */
const program = (imports, report) => `${imports}
createWorld(parseScene(${JSON.stringify(scene)})).then((world) => {
  // Each sort of value that crosses into the wasm and back must outlive the user's minifier.
  world.set(world.addSegment({ x1: 0, y1: 90, x2: 9, y2: 90, friction: 1 }), { spin: 1 });
  world.addLink({ a: 1, x: 0, y: 0, type: "rope", length: 99, color: "red" });
  world.restore(world.snapshot());
  world.setArrays({ vy: [0, 0] });
  world.step(2);
  if (typeof mountElements !== "function") return "no mountElements";
  const places = world.circles().map(({ cx }) => cx.toFixed(6)).join(" ");
  if (typeof OffscreenCanvas === "undefined") return places;
  const context = new OffscreenCanvas(40, 40).getContext("2d");
  draw(context, world);
  return places + (context.getImageData(0, 0, 40, 40).data.some(Boolean) ? ", painted" : "");
}).catch((error) => "rejected: " + error.message).then(${report});`;

const importsFrom = (engine, canvas, dom, reader) => `import { createWorld } from "${engine}";
import { draw } from "${canvas}";
import { mountElements } from "${dom}";
import { parseScene } from "${reader}";`;

const installed = "./node_modules/carom/dist";
const byName = importsFrom("carom", "carom/canvas", "carom/dom", "carom/scene");
const byPath = importsFrom(
  ...["carom", "canvas", "dom", "scene"].map((n) => `${installed}/${n}.js`),
);
const toTitle = "(outcome) => { document.title = outcome; }";
const page = (...scripts) =>
  `<!doctype html>${scripts.map((attributes) => `<script ${attributes}></script>`).join("")}`;
const fromCheckout = (path) => readFileSync(join(root, path), "utf8");

const files = {
  "package.json": '{ "private": true, "type": "module" }',
  "node.js": program(byName, "console.log"),
  "example.mjs": fromCheckout("web/examples/embed/node.mjs"),
  "src/index.js": program(byName, toTitle),
  "src/element.js": `import "carom/canvas";
    document.title = customElements.get("carom-world") ? "defined" : "shaken out";`,
  "index.html": page('type="module" src="./src/index.js"'),
  "public/favicon.ico": "",
  "esbuild.html": page('src="esbuild.js"'),
  "element.html": page('src="element.js"'),
  "webpack.html": page('src="webpack/main.js"'),
  "plain.js": program("const { createWorld, draw, mountElements, parseScene } = Carom;", toTitle),
  "plain.html": page(`src="${installed}/carom.global.js"`, 'src="plain.js"'),
  "module.js": program(byPath, toTitle),
  "module.html": page('type="module" src="module.js"'),
  "worker.js": program(byPath, "(outcome) => postMessage(outcome)"),
  "start-worker.js": `new Worker("worker.js", { type: "module" }).onmessage = ({ data }) => {
    document.title = data;
  };`,
  "worker.html": page('src="start-worker.js"'),
  "types.ts": fromCheckout("tests/package/types.ts.txt"),
  "jest.config.json": JSON.stringify({
    testEnvironment: join(root, "node_modules/jest-environment-jsdom"),
    transform: {},
  }),
  "jsdom.test.js": `${byName}
    test("the element holds a world that runs, is saved and refuses", async () => {
      const element = document.createElement("carom-world");
      element.scene = parseScene(${JSON.stringify(scene)});
      document.body.append(element);
      const world = await element.ready;
      world.set(1, { label: "é" });
      const copy = await createWorld(world.snapshot());
      copy.step(2);
      expect(copy.arrays().cx[1]).toBeCloseTo(10, 6);
      expect(copy.labelOf(1)).toBe("é");
      expect(() => copy.set(1, { r: -3 })).toThrow("set: r must be a positive number, got -3");
      element.remove();
    });`,
  // As an edge runtime that takes only modules compiled in advance.
  "edge.js": `for (const name of ["compile", "instantiate"]) {
      WebAssembly[name] = () => Promise.reject(new WebAssembly.CompileError("disallowed"));
    }
    await import("./node.js");`,
  "bubbles.ts": fromCheckout("web/examples/bubbles/main.ts"),
};

function outcomeAt(browser, address) {
  return visit(browser, address, async (tab) => {
    await tab.waitForFunction(() => document.title);
    return tab.title();
  });
}

/** Adds the tests. `tarball` is what to hand to `npm install`. */
export function testEveryUser(tarball) {
  const project = temporaryFolder(files);
  const servers = [];
  let chromium, firefox;

  async function addressOf(path, policy) {
    servers.push(
      await serve(project, { headers: policy && { "content-security-policy": policy } }),
    );
    return servers.at(-1).url + path;
  }
  const assertRuns = async (path) =>
    assert.equal(await outcomeAt(chromium, await addressOf(path)), expected);

  before(async () => {
    const options = ["--prefer-offline", "--no-audit", "--no-fund"];
    await run(project, "npm", "install", ...options, tarball);
    chromium = await launchChromium();
    firefox = await launchFirefox();
  });
  after(() => Promise.all([chromium, firefox, ...servers].map((thing) => thing?.close())));

  test("brings no other package", () => {
    const names = readdirSync(join(project, "node_modules"));
    assert.deepEqual(
      names.filter((name) => !name.startsWith(".")),
      ["carom"],
    );
  });

  test("Node", async () => {
    assert.equal(await run(project, "node", "node.js"), "-10.000000 10.000000\n");
    assert.match(await run(project, "node", "example.mjs"), /after 1\.00 s\.\n.*x = 10\.00/);
  });

  test("an uncaught error in Node is short, and has its message", () => {
    for (const [call, message] of [
      ["(await createWorld()).addCircle({ cx: 0, cy: 0, r: -3 })", /^RangeError: .*got -3$/m],
      ["await createWorld({ circle: [] })", /^TypeError: .*unknown field "circle"/m],
      ['parseScene("{ circles: [")', /^SyntaxError: .*line 1/im],
    ]) {
      const options = { cwd: project, input: byName + call, encoding: "utf8" };
      const { stderr } = spawnSync("node", ["--input-type=module"], options);
      assert.ok(stderr.length < 5000, `${call} printed ${stderr.length} bytes`);
      assert.match(stderr, message);
    }
  });

  test("a runtime that forbids compiling wasm is told so", async () => {
    assert.match(await run(project, "node", "edge.js"), /^rejected: .*edge runtimes.*disallowed/);
  });

  test("Jest with jsdom", () => run(project, "node", "--experimental-vm-modules", bin("jest")));

  test("Vitest with jsdom", () =>
    run(project, bin("vitest"), "run", "--environment=jsdom", "--globals"));

  test("a module script", () => assertRuns("module.html"));

  test("a module worker", () => assertRuns("worker.html"));

  test("a plain script on a file:// page", async () => {
    const address = pathToFileURL(join(project, "plain.html")).href;
    assert.equal(await outcomeAt(chromium, address), expected);
  });

  test("Vite's build", async () => {
    await run(project, bin("vite"), "build", "--base", "./", "--outDir", "vite");
    await assertRuns("vite/");
  });

  test("Vite's development server", async () => {
    const { createServer } = await import("vite");
    const server = { host: "127.0.0.1", port: 0 };
    const optimizeDeps = { entries: "index.html" };
    const vite = await createServer({ root: project, logLevel: "warn", server, optimizeDeps });
    servers.push(await vite.listen());
    assert.equal(await outcomeAt(chromium, vite.resolvedUrls.local[0]), expected);
  });

  test("esbuild", async () => {
    await run(project, bin("esbuild"), "src/index.js", "--bundle", "--outfile=esbuild.js");
    await assertRuns("esbuild.html");
  });

  test("a bundler keeps the element of a bare import", async () => {
    await run(project, bin("esbuild"), "src/element.js", "--bundle", "--outfile=element.js");
    assert.equal(await outcomeAt(chromium, await addressOf("element.html")), "defined");
  });

  test("webpack", async () => {
    const { default: webpack } = await import("webpack");
    const output = { path: join(project, "webpack") };
    const stats = await promisify(webpack)({ context: project, mode: "production", output });
    assert.deepEqual(stats.toJson().errors, []);
    await assertRuns("webpack.html");
  });

  for (const [name, browser] of Object.entries({
    Chromium: () => chromium,
    Firefox: () => firefox,
  })) {
    test(`${name}, under a policy that allows wasm`, async () => {
      const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
      for (const path of ["module.html", "plain.html", "worker.html"]) {
        assert.equal(await outcomeAt(browser(), await addressOf(path, policy)), expected, path);
      }
    });

    test(`${name}, under a policy that blocks wasm, is told what to allow`, async () => {
      // Not through `visit`: the browser itself reports the block as an error.
      const tab = await browser().newPage();
      await tab.goto(await addressOf("module.html", "script-src 'self'"));
      // Waiting inside the page would need `eval`.
      while (!(await tab.title())) await new Promise((resolve) => setTimeout(resolve, 20));
      assert.match(await tab.title(), /^rejected: .*'wasm-unsafe-eval'/);
    });
  }

  for (const [compiler, resolution] of [
    ["typescript", "nodenext"],
    ["typescript", "bundler"],
    ["typescript-oldest", "nodenext"],
  ]) {
    test(`strict ${compiler}, resolving as ${resolution}`, async () => {
      const sources = ["types.ts", "bubbles.ts"];
      assert.equal(await typeCheck(project, sources, resolution, compiler), "");
    });
  }
}
