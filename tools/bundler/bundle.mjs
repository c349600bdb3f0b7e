// Writes dist/: the package, the page and the examples.

import { readFileSync, rmSync } from "node:fs";
import { dirname, join } from "node:path";
import { declarations } from "./declarations.mjs";
import { filesUnder, readText, write } from "./files.mjs";
import { licences, licencesFile } from "./licences.mjs";
import { bundle, bundledInputs, entries } from "./scripts.mjs";

/** Maps each path under dist/ to the promise of its contents. */
const outputs = new Map();

// Pages hold their scripts, as a browser will not load a module's file from file://.
const inlineScript = async (source) => `<script type="module">${await bundle(source)}</script>`;

function replaceMarker(html, marker, text) {
  if (!html.includes(marker)) throw new Error(`shell.html has no ${marker}`);
  return html.replace(marker, () => text);
}

async function page() {
  const style = `<style>${await bundle("web/page/page.css")}</style>`;
  const styled = replaceMarker(readText("shell.html"), "<!-- style -->", style);
  const library = `<script id="library">${await outputs.get("dist/carom.global.js")}</script>`;
  const scripts = library + (await inlineScript("web/page/main.ts"));
  return replaceMarker(styled, "<!-- script -->", scripts);
}

async function examplePage(path) {
  let html = readText(path);
  for (const [tag, source] of html.matchAll(/<script type="module" src="(.+?)"><\/script>/g)) {
    const script = await inlineScript(join(dirname(path), source));
    html = html.replace(tag, () => script);
  }
  return html;
}

function addExampleFile(source) {
  const target = source.replace(/^web/, "dist");
  if (source.endsWith(".html")) outputs.set(target, examplePage(source));
  else if (!source.endsWith(".ts")) outputs.set(target, readFileSync(source));
}

const { version } = JSON.parse(readText("package.json"));
const notice = `/*! Carom ${version}, MIT licence. For others' code, see ${licencesFile} */`;

for (const { source, name, directive = "" } of Object.values(entries)) {
  const banner = { js: directive + notice };
  outputs.set(`dist/${name}.js`, bundle(source, { isEntry: true, banner }));
}
outputs.set(
  "dist/carom.global.js",
  bundle("web/global.ts", { format: "iife", banner: { js: notice } }),
);
outputs.set("dist/index.html", page());
filesUnder("web/examples").forEach(addExampleFile);
const bundled = Promise.allSettled(outputs.values());
outputs.set(
  `dist/${licencesFile}`,
  bundled.then(() => licences(bundledInputs)),
);

// What can be built is written even when something else fails; esbuild prints its own errors.
await Promise.all(
  [...outputs].map(async ([path, contents]) => {
    try {
      write(path, await contents);
    } catch (error) {
      console.error(`error: ${path} was not built${error.errors ? "" : `: ${error.message}`}`);
      process.exitCode = 1;
    }
  }),
);

const types = await declarations();
for (const [path, text] of Object.entries(types)) write(path, text);
for (const path of filesUnder("dist")) if (!outputs.has(path) && !(path in types)) rmSync(path);
