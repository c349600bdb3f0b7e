// Runs every fenced block of the manual. docs/development.md says what each may assume.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { transform } from "esbuild";
import { tutorialScene } from "../../dist/canvas.js";
import { createWorld } from "../../dist/carom.js";
import { parseScene } from "../../dist/scene.js";
import { parseCommand } from "../../tools/benchmarks/command.mjs";
import { bundle } from "../support/jsx.mjs";
import { dist, launchChromium, root, serve, visit } from "../support/browser.mjs";
import * as outside from "../support/outside.mjs";
import { withChecks } from "./claims.mjs";
import { pages } from "./pages.mjs";

const { run, writeAll } = outside;
const importMap = {
  imports: {
    carom: "/carom.js",
    "carom/canvas": "/canvas.js",
    "carom/dom": "/dom.js",
    "carom/scene": "/scene.js",
  },
};

/** A user's project: the package both installed and copied in, the sources, and a scene. */
const project = outside.temporaryFolder({
  "package.json": '{ "type": "module" }',
  "scene.json": JSON.stringify(tutorialScene),
  "host.html": `<!doctype html><canvas width="400" height="400"></canvas>
    <script type="importmap">${JSON.stringify(importMap)}</script>`,
  "main.cpp": readFileSync(`${root}web/examples/embed/cmake/main.cpp`),
});
mkdirSync(join(project, "node_modules"));
for (const link of ["carom", "node_modules/carom"]) symlinkSync(root, join(project, link));
for (const name of readdirSync(dist).filter((file) => file.endsWith(".js"))) {
  symlinkSync(dist + name, join(project, name));
}

let browser, server, installing;
before(async () => ([browser, server] = await Promise.all([launchChromium(), serve(project)])));
after(() => Promise.all([browser.close(), server.close()]));
const nativePrefix = () => (installing ??= outside.installNative());

/** Lets what a snippet has set going run for a few frames. */
const watch = (page) =>
  page.evaluate(async () => {
    await Promise.all(
      [...document.querySelectorAll("carom-world")].map(({ ready }) => ready.then()),
    );
    for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame);
  });

function runModule(code) {
  writeAll(project, { "snippet.js": code });
  const assumed = "./carom/tests/docs/assumed.mjs";
  if (code.includes('"node:')) return run(project, "node", "--import", assumed, "snippet.js");
  return visit(browser, `${server.url}host.html`, async (page) => {
    for (const path of [assumed, "./snippet.js"]) {
      await page.evaluate(async (path) => void (await import(path)), path);
    }
    await watch(page);
  });
}

async function runScene(code) {
  const world = await createWorld(parseScene(code));
  world.step();
  world.dispose();
}

function asProgram(code) {
  if (/\bint main\(/.test(code)) return code;
  const includes = code.match(/^#include.*$/gm) ?? [];
  return `#include <carom/world.hpp>\n#include <cassert>\n${includes.join("\n")}
    carom::World world;
    int main() {\n${code.replace(/^#include.*$/gm, "")}}`;
}

function checkCommand([program, ...args]) {
  const path = program === "node" ? args.find((arg) => !arg.startsWith("-")) : program;
  if (/^(tools|tests|web|\.ci)\/[^*]*$/.test(path)) assert.ok(existsSync(root + path), path);
  if (program === "tools/bench") parseCommand(args);
  if (program === "tools/build") assert.match(args.join(" "), /^(--js)?$/);
  if (program !== "tools/test") return;
  const script = readFileSync(root + program, "utf8");
  for (const stage of args) assert.ok(script.includes(`\nstage_${stage}()`), `no stage ${stage}`);
}

const runners = {
  js: (code) => runModule(withChecks(code)),
  json: (code) => runScene(JSON.stringify(JSON.parse(code))),
  json5: runScene,
  async ts(code) {
    await outside.typeCheck(writeAll(project, { "snippet.ts": code }), ["snippet.ts"]);
    await runModule((await transform(withChecks(code), { loader: "ts" })).code);
  },
  // Its default export is a React component, which is rendered to text and then hydrated.
  async jsx(code) {
    const main = `${code.replace("export default", "const Page =")};
      import { hydrateRoot } from "react-dom/client";
      import { renderToString } from "react-dom/server";
      const main = document.body.appendChild(document.createElement("main"));
      main.innerHTML = renderToString(<Page />);
      hydrateRoot(main, <Page />);`;
    const content = await bundle(main);
    return visit(browser, `${server.url}host.html`, async (page) => {
      await page.addScriptTag({ content });
      await watch(page);
    });
  },
  html(code) {
    writeAll(project, { "snippet.html": `<!doctype html><meta charset="utf-8">${code}` });
    return visit(browser, `${server.url}snippet.html`, async (page) => {
      await page.waitForLoadState("networkidle");
      await watch(page);
    });
  },
  async cpp(code) {
    const prefix = await nativePrefix();
    const library = [`-I${prefix}/include`, `-L${prefix}/lib`, "-lcarom"];
    writeAll(project, { "snippet.cpp": asProgram(code) });
    await run(project, "c++", "-std=c++20", "snippet.cpp", "-o", "snippet", ...library);
    await run(project, "./snippet");
  },
  // Only as far as generating, which resolves every target: tests/package builds each way.
  async cmake(code) {
    const header = "cmake_minimum_required(VERSION 3.21)\nproject(example CXX)\n";
    writeAll(project, { "CMakeLists.txt": code.includes("project(") ? code : header + code });
    const prefix = `-DCMAKE_PREFIX_PATH=${await nativePrefix()}`;
    await outside.configure(project, outside.temporaryFolder(), prefix);
  },
  // The commands themselves are what the other stages run.
  async sh(code) {
    writeAll(project, { "snippet.sh": code });
    await run(project, "shellcheck", "--shell=bash", "--exclude=SC2164", "snippet.sh");
    for (const command of code.replace(/#.*/g, "").split(/\n|&&/)) {
      checkCommand(command.trim().split(/\s+/));
    }
  },
};

for (const { place, language, code } of pages.flatMap(({ blocks }) => blocks)) {
  if (language === "text") continue;
  test(`${place} (${language})`, () => {
    assert.ok(Object.hasOwn(runners, language), `the languages are ${Object.keys(runners)}, text`);
    return runners[language](code);
  });
}
