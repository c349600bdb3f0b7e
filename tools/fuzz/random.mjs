// Seeded choices, and damage of the kinds that files and links suffer.

export class Random {
  #state;

  constructor(seed) {
    this.#state = (seed * 7919 + 1) % 2147483647;
  }

  /** From 0 to 1, by Park and Miller's generator. */
  next() {
    this.#state = (this.#state * 48271) % 2147483647;
    return this.#state / 2147483647;
  }

  below(count) {
    return Math.floor(this.next() * count);
  }

  oneIn(count) {
    return this.below(count) === 0;
  }

  among(values) {
    return values[this.below(values.length)];
  }

  list(most, make) {
    return Array.from({ length: this.below(most + 1) }, make);
  }
}

/** The bytes with a few stretches changed, dropped, repeated or replaced by one of `words`. */
export function damage(random, bytes, words) {
  for (let left = 1 + random.below(random.among([1, 3, 8])); left > 0; left--) {
    const at = random.below(bytes.length + 1);
    const length = random.among([0, 1, 1, 1, random.below(8), random.below(bytes.length)]);
    const from = random.below(bytes.length);
    const replacement = random.among([
      () => [],
      () => [random.below(256)],
      () => [bytes[at] ^ (1 << random.below(8))],
      () => bytes.subarray(from, from + random.below(64)),
      () => random.among(words),
      () => random.among(words).repeat(1 + random.below(random.among([2, 80]))),
    ])();
    const parts = [bytes.subarray(0, at), Buffer.from(replacement), bytes.subarray(at + length)];
    bytes = Buffer.concat(parts);
  }
  return bytes;
}
