/** The arithmetic of a plot: its scale, its digits, and where its lines turn. */

/** A value for each time, or a gap. */
export type Column = (number | null)[];

/** A line that varies by less than this share of what is plotted is level. */
const LEVEL = 1e-5;
/** Above and below the lines, as a share of their range. */
const MARGIN = 0.08;

export function extentOf(columns: Column[]): [low: number, high: number] {
  let [low, high] = [Infinity, -Infinity];
  for (const value of columns.flat()) {
    if (value !== null) [low, high] = [Math.min(low, value), Math.max(high, value)];
  }
  return low <= high ? [low, high] : [0, 0];
}

/** The least change in any of these lines that is motion, and not the solver's noise. */
export function noiseOf(columns: Column[]): number {
  return LEVEL * Math.max(...extentOf(columns).map(Math.abs));
}

/** The scale that these lines fill. Level ones get a wide one, on which they look level. */
export function scaleFor(columns: Column[], noise: number): [low: number, high: number] {
  const [low, high] = extentOf(columns);
  const margin = high - low > noise ? MARGIN * (high - low) : (MARGIN * noise) / LEVEL || 1;
  return [low - margin, high + margin];
}

/** With the digits that tell apart a hundredth of `span`, and at least four. */
export function formatReading(exact: number, span: number): string {
  const value = Math.abs(exact) > LEVEL * span ? exact : 0;
  const size = Math.abs(value);
  const digits = Math.min(9, 4 + Math.max(0, Math.floor(Math.log10(size / span)) || 0));
  const isExtreme = size >= 1e15 || (size > 0 && size < 1e-4);
  const notation = isExtreme ? "scientific" : size >= 1e4 ? "compact" : "standard";
  const text = value.toLocaleString("en", { maximumSignificantDigits: digits, notation });
  return text.replace("E", "e").replaceAll("-", "−");
}

/** The index of the last time that is no later than this one, or else 0. */
export function indexAt(times: number[], time: number): number {
  return Math.max(
    0,
    times.findLastIndex((each) => each <= time),
  );
}

/** On the line as it is drawn, straight from sample to sample. */
export function valueAt(times: number[], column: Column, time: number): number | null {
  const i = indexAt(times, time);
  const [before, after = null] = [column[i], column[i + 1]];
  if (time === times[i]) return before;
  if (time < times[i] || before === null || after === null) return null;
  return before + ((after - before) * (time - times[i])) / (times[i + 1] - times[i]);
}

/** The top of the parabola through a sample and its neighbours, which falls between frames. */
function vertexNear(times: number[], column: Column, i: number): number {
  const slope = (k: number): number => (column[k + 1]! - column[k]!) / (times[k + 1] - times[k]);
  const share = slope(i - 1) / (slope(i - 1) - slope(i));
  return (times[i - 1] + times[i] + share * (times[i + 1] - times[i - 1])) / 2;
}

/** The times of a line's peaks and troughs: where it turns, and goes back by more than `noise`. */
export function turnsOf(times: number[], column: Column, noise: number): number[] {
  const turns: number[] = [];
  let [farthest, direction] = [0, 0];
  column.forEach((value, i) => {
    const extreme = column[farthest];
    if (value === null || extreme === null) [farthest, direction] = [i, 0];
    else if (direction * (value - extreme) > 0) farthest = i;
    else if (Math.abs(value - extreme) > noise) {
      if (direction) turns.push(vertexNear(times, column, farthest));
      [farthest, direction] = [i, Math.sign(value - extreme)];
    }
  });
  return turns;
}
