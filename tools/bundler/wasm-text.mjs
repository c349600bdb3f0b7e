// The wasm as ASCII text that gzips well. web/api/load.ts reads it back.
//
// Base64 would hide the wasm's repeats from a server's gzip, at a cost of three tenths. Packing it
// first would need DecompressionStream, which Jest's jsdom hides. So each byte is written by itself.

/** The digits run from "#". The two characters after them each announce a digit of a higher rank. */
const [zero, base] = ["#".charCodeAt(0), 90];

// Runs of opcodes repeat far more often than their operands do, so the commonest kinds of operand
// are set aside in columns, which saves an eighth. Any bytes come back whole, even where they are no code.
const [CODE, LOCALS, OFFSETS, CONSTANTS, CALLEES, DOUBLES, ALIGN_4, ALIGN_8, DATA] =
  Array(9).keys();

/** The parts of an instruction. Each has a column, and says which part follows each byte. */
const parts = [];
const everyByte = (value) => Array(256).fill(value);
const addPart = (column, next) => parts.push({ column, next: everyByte(next) }) - 1;

/** In LEB128, which ends with a byte under 0x80. */
function addNumber(column, next) {
  const part = addPart(column, next);
  parts[part].next.fill(part, 0x80);
  return part;
}

const opcode = addPart(CODE, 0);
const data = addPart(DATA, 1);
const offset = addNumber(OFFSETS, opcode);
const address = addPart(CODE, offset);
const vectorOpcode = addNumber(CODE, opcode);
parts[vectorOpcode].next.fill(address, 0x00, 0x0c);
const double = Array.from({ length: 8 }).reduce((next) => addPart(DOUBLES, next), opcode);

parts[opcode].next.fill(address, 0x28, 0x3f);
for (const [operand, ...opcodes] of [
  [addNumber(CALLEES, opcode), 0x10],
  [addNumber(LOCALS, opcode), 0x20, 0x21, 0x22],
  // Alignments of one width are nearly all the same, so such a column packs to nothing.
  [addPart(ALIGN_4, offset), 0x28, 0x36],
  [addPart(ALIGN_8, offset), 0x29, 0x2b, 0x37, 0x39],
  [addNumber(CONSTANTS, opcode), 0x41, 0x42],
  [double, 0x44],
  [vectorOpcode, 0xfd],
]) {
  for (const byte of opcodes) parts[opcode].next[byte] = operand;
}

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

/** A byte is written as its rank in its column: the commonest take one character, and the rest two. */
function codeOf(rank) {
  const prefix = rank < base ? [] : [zero + base - 1 + Math.floor(rank / base)];
  return String.fromCharCode(...prefix, zero + (rank % base));
}

/** Rough rarities give the ranks in fewer bytes than a list of them would take. */
function columnOf(bytes) {
  const counts = everyByte(0);
  for (const byte of bytes) counts[byte]++;
  const rarities = counts.map((count) => Math.round(Math.log1p(bytes.length / (count + 1))));
  const ranked = [...rarities.keys()].sort((a, b) => rarities[a] - rarities[b]);
  const codes = rarities.map((_, byte) => codeOf(ranked.indexOf(byte)));
  return { rarities, text: bytes.map((byte) => codes[byte]).join("") };
}

export function asText(wasm) {
  const dataStart = startOfData(wasm);
  const bytes = Array.from({ length: DATA + 1 }, () => []);
  let part = opcode;
  for (const [index, byte] of wasm.entries()) {
    if (index === dataStart) part = data;
    bytes[parts[part].column].push(byte);
    part = parts[part].next[byte];
  }
  const columns = bytes.map(columnOf);
  const texts = columns.map(({ text }) => text);
  return {
    size: wasm.length,
    zero,
    base,
    dataStart,
    columnOf: parts.map(({ column }) => column),
    next: parts.map(({ next }) => String.fromCharCode(...next.map((to) => zero + to))).join(""),
    rarities: columns.map(({ rarities }) => rarities),
    starts: texts.map((_, index) => texts.slice(0, index).join("").length),
    text: texts.join(""),
  };
}
