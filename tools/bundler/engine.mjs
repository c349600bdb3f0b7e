// Turns Emscripten's output into the two modules that the API imports: "#engine", the glue, and
// "#engine-wasm", the compressed wasm in base64. Base64 hides a file's repeats from a server's gzip,
// so the wasm is compressed first.

import { readFileSync } from "node:fs";
import { cached, readText, write } from "./files.mjs";

const [gluePath, wasmPath] = ["build/wasm/engine.mjs", "build/wasm/engine.wasm"];
const unpackerPath = "build/wasm/unpacker.wasm";

/**
 * The API always supplies `instantiateWasm`, so the glue's ways of fetching a file are dead code. So
 * are Embind's converters for all but numbers.
 */
async function squeeze(glue) {
  const { minify } = await import("terser");
  const decided = glue
    .replace(/if\s*\(Module\[["']instantiateWasm["']\]\)/, "if(true)")
    .replace(/(var ENVIRONMENT_IS_\w+)\s*=[^;]+;/g, "$1=false;")
    .replace(/:\s*__embind_register_(std_w?string|emval|memory_view|bigint|bool)\b/g, ":()=>{}")
    .replaceAll("import.meta.url", '""');
  const { code } = await minify(decided, { module: true, ecma: 2020, compress: { passes: 3 } });
  return code;
}

async function pack(wasm) {
  const { compress } = await import("lzma1");
  const packed = Buffer.from(compress(wasm, 7)).toString("base64");
  const unpacker = readFileSync(unpackerPath, "base64");
  return `export const unpacker = "${unpacker}", packed = "${packed}", size = ${wasm.length};`;
}

const modules = await cached(
  "engine",
  [gluePath, wasmPath, unpackerPath, process.argv[1]],
  async () => ({
    glue: await squeeze(readText(gluePath)),
    wasm: await pack(readFileSync(wasmPath)),
  }),
);
write("build/engine.json", JSON.stringify(modules));
