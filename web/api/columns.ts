/**
 * Runs of opcodes repeat far more often than their operands do. So the wasm is packed with each
 * common kind of operand in a column of its own, which makes it a sixth smaller.
 */

const [opcodes, locals, offsets, constants, callees, literals] = [0, 1, 2, 3, 4, 5];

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

const literal = (bytes: number): number => (bytes > 0 ? part(literals, literal(bytes - 1)) : 0);

const opcode = part(opcodes);
const address = part(opcodes, number(offsets));
const vectorOpcode = number(opcodes);
parts[vectorOpcode].next.fill(address, 0x00, 0x0c).fill(literal(16), 0x0c, 0x0e);
parts[opcode].next
  .fill(number(callees), 0x10, 0x11)
  .fill(number(locals), 0x20, 0x23)
  .fill(address, 0x28, 0x3f)
  .fill(number(constants), 0x41, 0x43)
  .fill(literal(8), 0x44, 0x45)
  .fill(vectorOpcode, 0xfd, 0xfe);
