/** Storage may be forbidden or full. What was to be kept then lasts as long as the page. */
export function tolerate<Result>(useStorage: () => Result): Result | undefined {
  try {
    return useStorage();
  } catch {
    return undefined;
  }
}
