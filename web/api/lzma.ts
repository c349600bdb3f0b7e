/**
 * Unpacks Igor Pavlov's LZMA format, in which the wasm is an eighth smaller than gzipped. The
 * packaged decoders would give back half of that saving.
 */

/** The probability of a 0, out of 2048, for each context of one kind of bit. */
type Model = Uint16Array;

const model = (contexts: number): Model => new Uint16Array(contexts).fill(1024);

/** `packed` has a byte a character, and is trusted: the build made it. */
export function unpackLzma(packed: string, size: number): Uint8Array<ArrayBuffer> {
  const settings = packed.charCodeAt(0);
  const literalBits = settings % 9;
  const positionMask = (1 << (settings / 45)) - 1;

  // The range coder's two numbers have 32 bits without a sign, and are kept in signed integers.
  const coder = new Int32Array([-1, 0]);
  let read = 14;
  while (read < 18) coder[1] = (coder[1] << 8) | packed.charCodeAt(read++);

  /** The next bit, which is 0 for the part of the range below `bound`. */
  function split(bound: number, rangeIfOne: number): number {
    const isOne = coder[1] >>> 0 >= bound >>> 0;
    coder[0] = isOne ? rangeIfOne : bound;
    if (isOne) coder[1] -= bound;
    if (coder[0] >>> 24 === 0) {
      coder[0] <<= 8;
      coder[1] = (coder[1] << 8) | packed.charCodeAt(read++);
    }
    return isOne ? 1 : 0;
  }

  function bit(odds: Model, context: number): number {
    const chance = odds[context];
    const bound = Math.imul(coder[0] >>> 11, chance);
    const value = split(bound, (coder[0] - bound) | 0);
    odds[context] = value ? chance - (chance >> 5) : chance + ((2048 - chance) >> 5);
    return value;
  }

  /** A number whose bits each have those before them as context. */
  function tree(odds: Model, root: number, bits: number, isLowFirst = false): number {
    let node = 1;
    let reversed = 0;
    for (let place = 0; place < bits; place++) {
      node = 2 * node + bit(odds, root + node);
      reversed |= (node & 1) << place;
    }
    return isLowFirst ? reversed : node - (1 << bits);
  }

  function length(odds: Model, phase: number): number {
    if (!bit(odds, 0)) return 2 + tree(odds, 256 + 8 * phase, 3);
    return bit(odds, 1) ? 18 + tree(odds, 512, 8) : 10 + tree(odds, 384 + 8 * phase, 3);
  }

  const [slots, nearBits, lowBits] = [model(256), model(128), model(16)];
  function distance(count: number): number {
    const slot = tree(slots, 64 * Math.min(count - 2, 3), 6);
    if (slot < 4) return slot;
    const bits = (slot >> 1) - 1;
    let value = (2 | (slot & 1)) << bits;
    if (slot < 14) return value + tree(nearBits, value - slot, bits, true);
    for (let place = bits - 1; place >= 4; place--) {
      value |= split(coder[0] >>> 1, coder[0] >>> 1) << place;
    }
    return value + tree(lowBits, 0, 4, true);
  }

  const literals = model(768 << literalBits);
  /** After a match, the byte that would have continued it is context for as long as they agree. */
  function literal(previous: number, expected: number): number {
    const root = 768 * (previous >> (8 - literalBits));
    let node = 1;
    for (let place = 7; place >= 0; place--) {
      const guess = expected < 0 ? -1 : (expected >> place) & 1;
      node = 2 * node + bit(literals, root + 256 * (guess + 1) + node);
      if ((node & 1) !== guess) expected = -1;
    }
    return node;
  }

  const bytes = new Uint8Array(size);
  const [isMatch, isLong, repeats] = [model(192), model(192), model(48)];
  const [newLengths, repeatLengths] = [model(768), model(768)];
  const recent = [0, 0, 0, 0];
  // What the last few items were: under 7, the last was a literal.
  let state = 0;
  for (let at = 0; at < size;) {
    const phase = at & positionMask;
    if (!bit(isMatch, 16 * state + phase)) {
      bytes[at] = literal(at && bytes[at - 1], state < 7 ? -1 : bytes[at - recent[0] - 1]);
      at++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let count = 1;
    let which = 3;
    let back: number;
    if (bit(repeats, 4 * state)) {
      for (which = 0; which < 3 && bit(repeats, 4 * state + which + 1);) which++;
      back = recent[which];
      if (which > 0 || bit(isLong, 16 * state + phase)) count = length(repeatLengths, phase);
      state = state >= 7 ? 11 : count > 1 ? 8 : 9;
    } else {
      count = length(newLengths, phase);
      back = distance(count);
      state = state < 7 ? 7 : 10;
    }
    for (; which > 0; which--) recent[which] = recent[which - 1];
    recent[0] = back;
    for (; count > 0; count--, at++) bytes[at] = bytes[at - back - 1];
  }
  return bytes;
}
