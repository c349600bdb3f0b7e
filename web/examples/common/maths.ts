export const clamp = (value: number, low: number, high: number): number =>
  Math.max(low, Math.min(high, value));

/** How long a `moveTo` takes at a speed. It is never 0, so a move of no way still ends the last. */
export const secondsFor = (way: number, speed: number): number =>
  Math.max(Math.abs(way) / speed, 1e-6);

/** Numbers from 0 up to 1 that depend on the seed alone: FNV-1a, then a congruential generator. */
export function seededRandom(seed: string): () => number {
  let state = 0x811c9dc5;
  for (const letter of seed) state = Math.imul(state ^ letter.codePointAt(0)!, 0x01000193);
  return () => (state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}
