// The wasm as ASCII text that gzips well. web/api/load.ts reads it back.
//
// Base64 would hide the wasm's repeats from a server's gzip, at a cost of three tenths. Packing it
// first would need DecompressionStream, which Jest's jsdom hides. So each byte is written by itself.

/** The digits run from "#". The two characters after them each announce a digit of a higher rank. */
const [zero, base] = ["#".charCodeAt(0), 90];

// Runs of opcodes repeat far more often than their operands do, so the commonest kinds of operand
// are set aside in columns, which saves a tenth. Any bytes come back whole, even where they are no code.
const [OPCODE, LOCAL, CONSTANT, ALIGNMENT, OFFSET] = [0, 1, 2, 3, 4];
const firstOperand = Array(256)
  .fill(OPCODE)
  .fill(LOCAL, 0x20, 0x23)
  .fill(ALIGNMENT, 0x28, 0x3f)
  .fill(CONSTANT, 0x41, 0x43);
const partAfter = [OPCODE, OPCODE, OPCODE, OFFSET, OPCODE];
/** An alignment all but follows from its opcode, and so stays beside it. */
const columnOf = [0, 1, 2, 0, 3];

/** A byte is written as its rank by frequency: the commonest take one character, and the rest two. */
function codeOf(rank) {
  const prefix = rank < base ? [] : [zero + base - 1 + Math.floor(rank / base)];
  return String.fromCharCode(...prefix, zero + (rank % base));
}

export function asText(wasm) {
  const counts = new Uint32Array(256);
  for (const byte of wasm) counts[byte]++;
  const ranked = [...counts.keys()].sort((a, b) => counts[b] - counts[a]);
  const codes = Array.from(counts, (_, byte) => codeOf(ranked.indexOf(byte)));

  const columns = ["", "", "", ""];
  let part = OPCODE;
  for (const byte of wasm) {
    columns[columnOf[part]] += codes[byte];
    // An operand is in LEB128, and ends with a byte under 0x80.
    if (part === OPCODE) part = firstOperand[byte];
    else if (byte < 0x80) part = partAfter[part];
  }
  const starts = columns.map((_, index) => columns.slice(0, index).join("").length);
  const text = columns.join("");
  return { size: wasm.length, zero, base, ranked, firstOperand, partAfter, columnOf, starts, text };
}
