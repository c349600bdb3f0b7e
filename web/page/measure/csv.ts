/** The readings as CSV (RFC 4180): a row for each step, and columns for each circle. */

import type { Reading, Recorder, Sample } from "./recorder.ts";

const WORLD_COLUMNS: [Exclude<keyof Sample, "circles">, string][] = [
  ["time", "Time"],
  ["momentumX", "Momentum x"],
  ["momentumY", "Momentum y"],
  ["kinetic", "Kinetic energy"],
  ["total", "Total energy"],
];
const CIRCLE_COLUMNS: [keyof Reading, string][] = [
  ["x", "x"],
  ["y", "y"],
  ["vx", "vx"],
  ["vy", "vy"],
  ["m", "mass"],
  ["kinetic", "kinetic energy"],
  ["potential", "potential energy"],
];
/** Without it, Excel reads a label's letters in the wrong encoding. */
const BYTE_ORDER_MARK = "\uFEFF";

/**
 * A label appears only within a heading that starts with "Circle", so a spreadsheet never takes it
 * for a formula, a number or a date.
 */
function quoted(heading: string): string {
  return `"${heading.replaceAll('"', '""')}"`;
}

export function writeCsv({ samples, names }: Recorder): string {
  const headings = [
    ...WORLD_COLUMNS.map(([, heading]) => heading),
    ...[...names.values()].flatMap((name) => CIRCLE_COLUMNS.map(([, part]) => `${name} ${part}`)),
  ];
  const rows = samples.map((sample) => [
    ...WORLD_COLUMNS.map(([name]) => sample[name]),
    ...[...names.keys()].flatMap((id) =>
      CIRCLE_COLUMNS.map(([of]) => sample.circles.get(id)?.[of]),
    ),
  ]);
  const lines = [headings.map(quoted), ...rows].map((cells) => `${cells.join(",")}\r\n`);
  return BYTE_ORDER_MARK + lines.join("");
}
