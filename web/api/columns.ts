/**
 * Runs of opcodes repeat far more often than their operands do. So the wasm is packed with each
 * common kind of operand in a column of its own, which makes it a sixth smaller.
 */

const [opcodes, locals, labels, wordOffsets, offsets] = [0, 1, 2, 3, 4];
const [constants, callees, literals, shuffles] = [5, 6, 7, 8];

/** The parts of instructions. Each has a column, and says which part follows each byte. */
export const parts: { column: number; next: Uint8Array }[] = [];

const part = (column: number, next = 0): number =>
  parts.push({ column, next: new Uint8Array(256).fill(next) }) - 1;

/** In LEB128, which ends with a byte under 0x80. */
function number(column: number): number {
  const own = part(column);
  parts[own].next.fill(own, 0x80);
  return own;
}

const literal = (column: number, bytes: number): number =>
  bytes > 0 ? part(column, literal(column, bytes - 1)) : 0;

const opcode = part(opcodes);
const address = part(opcodes, number(offsets));
const wordAddress = part(opcodes, number(wordOffsets));
const vectorOpcode = part(opcodes);
parts[vectorOpcode].next
  .fill(address, 0x00, 0x0c)
  .fill(literal(literals, 16), 0x0c, 0x0d)
  .fill(literal(shuffles, 16), 0x0d, 0x0e)
  .fill(part(opcodes), 0x80);
parts[opcode].next
  .fill(number(labels), 0x0c, 0x0e)
  .fill(number(callees), 0x10, 0x11)
  .fill(number(locals), 0x20, 0x23)
  .fill(address, 0x29, 0x3f)
  .fill(wordAddress, 0x28, 0x29)
  .fill(wordAddress, 0x36, 0x37)
  .fill(number(constants), 0x41, 0x43)
  .fill(literal(literals, 8), 0x44, 0x45)
  .fill(vectorOpcode, 0xfd, 0xfe);
