// The wasm as dist/carom.js carries it: in columns, deflated, in base64. web/api/load.ts opens it.

import { zlibAsync } from "@gfx/zopfli";
import { transform } from "esbuild";
import { readText } from "./files.mjs";

const { code } = await transform(readText("web/api/columns.ts"), { loader: "ts" });
const { parts } = await import(`data:text/javascript,${encodeURIComponent(code)}`);

/** Where the data section begins, which is the last, and mostly text. */
function startOfData(wasm) {
  const dataSection = 11;
  let at = 8;
  while (wasm[at++] !== dataSection) {
    let size = 0;
    for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
      byte = wasm[at++];
      size += (byte & 0x7f) << shift;
    }
    at += size;
  }
  return at;
}

export async function packed(wasm) {
  const codeSize = startOfData(wasm);
  const columns = [];
  let part = parts[0];
  for (const byte of wasm.subarray(0, codeSize)) {
    (columns[part.column] ??= []).push(byte);
    part = parts[part.next[byte]];
  }
  const bytes = Buffer.concat([Buffer.from(columns.flat()), wasm.subarray(codeSize)]);
  const deflated = await zlibAsync(bytes, { blocksplittingmax: 0 });
  return {
    size: wasm.length,
    codeSize,
    starts: columns.map((_, index) => columns.slice(0, index).flat().length),
    base64: Buffer.from(deflated).toString("base64"),
  };
}
