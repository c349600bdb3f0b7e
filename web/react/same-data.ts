/** Deeper than any field of a scene, so that only a user's `data`, which may be cyclic, is cut off. */
const MAX_DEPTH = 6;

const isPlain = (value: unknown): value is Record<string, unknown> =>
  Array.isArray(value) || value?.constructor === Object;

/** Whether two values are the same, or are arrays or plain objects with the same contents. */
export function isSameData(a: unknown, b: unknown, depth = MAX_DEPTH): boolean {
  if (Object.is(a, b)) return true;
  if (depth === 0 || !isPlain(a) || !isPlain(b)) return false;
  return Object.keys({ ...a, ...b }).every((key) => isSameData(a[key], b[key], depth - 1));
}
