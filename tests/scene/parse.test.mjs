import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { describe, test } from "node:test";
import { runInNewContext } from "node:vm";
import { parseScene } from "../../dist/scene.js";

const saved = readFileSync(new URL("samples/version-1.json", import.meta.url), "utf8");
const scene = JSON.parse(saved);
const utf16 = (text) => Buffer.from(text, "utf16le");
const commented = `// A scene: { "r": 1, "r": 2 [[[\n/* it's\n mine */${saved}// the end`;

/** The sample with its text changed everywhere but in the user's own `data`. */
function edited(pattern, replacement) {
  const parts = saved.split(/(?<="data":)(.*?\]\})/);
  assert.match(parts[0] + parts[2], pattern);
  return parts.map((part, at) => (at === 1 ? part : part.replace(pattern, replacement))).join("");
}

describe("the same scene comes from", () => {
  const forms = {
    text: saved,
    "UTF-8": Buffer.from(saved),
    "an ArrayBuffer": new TextEncoder().encode(saved).buffer,
    "another realm's ArrayBuffer": runInNewContext("Uint8Array.from(bytes).buffer", {
      bytes: Buffer.from(saved),
    }),
    "part of a buffer": Buffer.from(`junk${saved}junk`).subarray(4, -4),
    "text with a byte-order mark": `\uFEFF${saved}`,
    "UTF-8 with a byte-order mark": Buffer.from(`\uFEFF${saved}`),
    "UTF-16LE": utf16(`\uFEFF${saved}`),
    "UTF-16BE": utf16(`\uFEFF${saved}`).swap16(),
    comments: commented,
    "a Markdown fence": `\n\`\`\`json\n${saved}\`\`\`\n`,
    "CRLF line ends": commented.replaceAll("\n", "\r\n"),
    "CR line ends": commented.replaceAll("\n", "\r"),
    "trailing commas": edited(/(?<=[\d}\]e"])(\s*[}\]])/g, ",$1"),
    "single quotes": saved.replaceAll('"', "'"),
    "bare keys": saved.replace(/"(\w+)":/g, "$1:"),
    "upper-case keys": edited(/"\w+":/g, (key) => key.toUpperCase()),
    "lower-case keys": edited(/"\w+":/g, (key) => key.toLowerCase()),
    "numbers in quotes": edited(/(?<=[:,[] ?)-?\d[\d.e-]*/g, '" $& "'),
    "a mask in hexadecimal": edited(/4294967294/, '"0xFFFFFFFE"'),
    "booleans in quotes": edited(/true|false/g, (word) => `"${word.toUpperCase()}"`),
    "a solver in capitals": edited(/auto/, "Auto"),
    "null for optional fields": edited(/"r":40/, '$&,"m":null,"color":null'),
    "the tutorial's names": edited(/(ircle|olygon)s"/g, '$1Array"'),
  };
  for (const [name, form] of Object.entries(forms)) {
    test(name, () => assert.deepEqual(parseScene(form), scene));
  }
});

test("null leaves out a setting or a list", () => {
  assert.deepEqual(parseScene("{ version: null, gravity: null, circles: null }"), {});
});

test("null in data is kept", () => {
  const circles = [{ cx: 0, cy: 0, r: 1, data: null }];
  assert.deepEqual(parseScene(JSON.stringify({ circles })), { circles });
});

test("the fields of version 2 are read as people type them", () => {
  const typed = `{ BOUNDS: { X1: "0", y1: 0, x2: 1, y2: 1 }, Links: [{ A: "0", b: 1, type: " Rope" }],
    circles: [{ cx: 0, cy: 0, r: 1, label: 8, gravityscale: "-1" }],
    fixedCircles: [{ cx: 0, cy: 0, r: 1, oneway: "true", move: { cx: null, Angle: 1, seconds: "2" } }] }`;
  assert.deepEqual(parseScene(typed), {
    bounds: { x1: 0, y1: 0, x2: 1, y2: 1 },
    links: [{ a: 0, b: 1, type: "rope" }],
    circles: [{ cx: 0, cy: 0, r: 1, label: "8", gravityScale: -1 }],
    fixedCircles: [{ cx: 0, cy: 0, r: 1, oneWay: true, move: { angle: 1, seconds: 2 } }],
  });
});

test("the fields of version 3 are read as people type them", () => {
  const typed = `{ Table: { G: "9.81", SLIDING: " .3", rolling: null, Spinning: "1e1" },
    circles: [{ cx: 0, cy: 0, r: 1, spinx: "-4", SPINY: 2, Puck: "TRUE" }],
    fixedCircles: [{ cx: 0, cy: 0, r: 1, sensor: true, TABLE: { Rolling: "0.3", sliding: null } }],
    fixedPolygons: [{ x: [0], y: [0], table: null }] }`;
  assert.deepEqual(parseScene(typed), {
    table: { g: 9.81, sliding: 0.3, spinning: 10 },
    circles: [{ cx: 0, cy: 0, r: 1, spinX: -4, spinY: 2, puck: true }],
    fixedCircles: [{ cx: 0, cy: 0, r: 1, sensor: true, table: { rolling: 0.3 } }],
    fixedPolygons: [{ x: [0], y: [0] }],
  });
});

test("a fault in a table is named by its place", () => {
  assert.throws(() => parseScene("{ table: { sliding: 0.2 } }"), /table: g is missing/);
  assert.throws(() => parseScene("{ table: { g: '9,81' } }"), /table\.g must be .* no comma/);
  assert.throws(() => parseScene("{ table: { g: 1, roling: 0 } }"), /table: .*rolling/);
  const patch = "{ fixedCircles: [{ cx: 0, cy: 0, r: 1, table: { g: 1 } }] }";
  assert.throws(() => parseScene(patch), /fixedCircles\[0\]\.table: .*"g"/);
});

test("__proto__ in data stays a plain key", () => {
  const [{ data }] = parseScene(
    "{circles: [{cx: 0, cy: 0, r: 1, data: {__proto__: {a: 1}}}]}",
  ).circles;
  assert.equal(data.a, undefined);
  assert.deepEqual(Object.keys(data), ["__proto__"]);
});

describe("a message names the cause of", () => {
  const circle = (fields) => `{ circles: [{ cx: 0, cy: 0, r: 1 },\n{ cx: 0, cy: 0, ${fields} }] }`;
  const faults = {
    "an empty file": [" \n", /empty/],
    "a file that is cut short": [saved.slice(0, 300), /^line 11, .*cut short/],
    "a missing comma": ["{\r  friction: 0\r  damping: 0 }", /^line 3, column 3: unexpected .*'d'/],
    "a web page": ["<!doctype html>", /^line 1, column 1: unexpected .*'<'/],
    "two scenes in one file": ["{}\n{}", /^line 2, column 1/],
    "a key given twice": [circle("r: 1, 'r': 2"), /^line 2, column 23: "r" is given twice/],
    "a key given twice in JSON": [
      '{"friction": 1,\n"\\u0066riction" : 0}',
      /^line 2, column 1: "friction"/,
    ],
    "a key given twice beside an escaped colon": ['{"a": 1, "a": "\\u003A"}', /"a" is given twice/],
    "an end after a comma": ["{ circles: [],", /^line 1, column 15: .*cut short/],
    "an end after a colon": ["{\ncircles:", /^line 2, column 9: .*cut short/],
    "a comma too many at the end": ["{ circles: [],,", /^line 1, column 15: unexpected .*','/],
    "a quote that is not closed": ["{ solver: 'auto,\n}", /^line 1, column 17: unexpected .*'\\n'/],
    "a flood of comments": [`${"//\n".repeat(1e5)}{}`, /comments in a row/],
    "a key in two letter cases": [circle("r: 1, R: 2"), /^circles\[1\]: "r" and "R"/],
    "a list under both names": ["{ circles: [], circleArray: [] }", /"circles" and "circleArray"/],
    "a comma in a number": [circle("r: '1,234'"), /^circles\[1\]\.r .* no comma.*"1,234"/],
    "a unit in a number": [circle("r: '3px'"), /^circles\[1\]\.r .*"3px"/],
    "an empty number": [circle("r: ''"), /^circles\[1\]\.r .*""/],
    NaN: [circle("r: NaN"), /^circles\[1\]\.r .*NaN/],
    "a number that overflows": [circle("r: '1e999'"), /^circles\[1\]\.r .*1e999/],
    "null for a required field": [circle("r: null"), /^circles\[1\]: r is missing/],
    "null for a shape": ["{ circles: [null] }", /^circles\[0\] must be an object, got null/],
    "null for a vertex": ["{fixedPolygons: [{x: [0, null], y: [0, 0]}]}", /\[0\]\.x\[1\] .*null/],
    "an unknown field": [
      circle("radius: 1"),
      /^circles\[1\]: unknown field "radius", did you mean "r"/,
    ],
    "a field of Object": [circle("r: 1, constructor: 1"), /unknown field "constructor"/],
    "an unknown solver": ["{ solver: 'fast' }", /^solver must be "auto" or .*"fast"/],
    "a list for a scene": ["[]", /^the scene must be an object, got an array/],
    "a newer version": ["{ springs: [], Version: '4' }", /^version 4 is newer/],
    "version 0": ["{ version: 0 }", /^version must be a positive integer/],
    "text in Latin-1": [Buffer.from(circle("r: 1, data: 'é'"), "latin1"), /not valid UTF-8/],
    "a comment in Latin-1": [Buffer.from("// é\n{}", "latin1"), /not valid UTF-8/],
    "half a character in UTF-16": [utf16("\uFEFF{}\n").subarray(0, -1), /not valid UTF-16LE/],
    "UTF-16LE with no mark": [utf16("{ }"), /^line 1, column 2: .*no byte-order mark/],
    "UTF-16BE with no mark": [utf16("{ }").swap16(), /^line 1, column 1: .*no byte-order mark/],
    "UTF-32": [Uint32Array.of(0xfeff, 0x7b, 0x7d), /UTF-8/],
    "an object for text": [scene, /^parseScene: .*text or bytes, got Object/],
  };
  for (const [name, [source, message]] of Object.entries(faults)) {
    test(name, () => assert.throws(() => parseScene(source), { message }));
  }
});

test("nesting may be 64 deep and no deeper", () => {
  const lists = (depth) => "[".repeat(depth) + "]".repeat(depth);
  const nested = (depth) => `{ circles: [{ cx: 0, cy: 0, r: 1,\ndata: ${lists(depth - 3)} }] }`;
  assert.deepEqual(parseScene(nested(64)).circles[0].data, JSON.parse(lists(61)));
  assert.throws(() => parseScene(nested(65)), /line 2, column 68: nested more than 64/);
  assert.throws(() => parseScene(lists(65)), /line 1, column 65: nested more than 64/);
  assert.throws(() => parseScene("[".repeat(2 ** 28)), /16 million brackets/);
  assert.throws(() => parseScene("[".repeat(1e7)), /nested more than 64/);
});

test("brackets and keys inside a string are only text", () => {
  const color = `\\"${"[".repeat(100)} r: 1, r: 2 /*`;
  const { circles } = parseScene(JSON.stringify({ circles: [{ cx: 0, cy: 0, color, r: 1 }] }));
  assert.equal(circles[0].color, color);
});

test("a replacement character that was saved is kept", () => {
  const circles = [{ cx: 0, cy: 0, r: 1, label: "\uFFFD" }];
  assert.deepEqual(parseScene(Buffer.from(JSON.stringify({ circles }))), { circles });
});

test("JSON5 may be 8 MB, and a larger file must be sound JSON", () => {
  const padded = (text, extra) => text.padEnd(8 * 2 ** 20 + extra);
  assert.deepEqual(parseScene(padded("{ friction: 1 }", 0)), { friction: 1 });
  assert.throws(() => parseScene(padded("{ friction: 1 }", 1)), /over 8 MB .* plain JSON/);
  assert.throws(() => parseScene(padded('{"friction": 1, "friction": 0}', 1)), /given twice/);
  assert.throws(
    () => parseScene(padded('{"circles": [],\n, "friction": 0}', 1)),
    /line 2, column 1/,
  );
  const typed = String.raw`{"circles": [{"cx": 0.0, "cy": 0, "r": 1, "label": ":\u003a\\u003a"}]}`;
  assert.deepEqual(parseScene(padded(typed, 1)), JSON.parse(typed));
});

test("a file may be 256 MB and no larger", () => {
  const limit = 256 * 2 ** 20;
  const bytes = Buffer.alloc(limit + 1, " ");
  bytes.write("{}");
  assert.deepEqual(parseScene(bytes.subarray(0, limit)), {});
  assert.throws(() => parseScene(bytes), { name: "RangeError", message: /256 MB/ });
  assert.throws(() => parseScene(" ".repeat(limit + 1)), /256 MB/);
});
