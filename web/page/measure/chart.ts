/** A plot of two quantities against time. Its lines are SVG paths in a box that CSS stretches. */

import { byId, formatQuantity, setText } from "../dom.ts";
import { unlessRounding } from "../geometry.ts";
import type { Sample } from "./recorder.ts";

const SECONDS_SHOWN = 10;
const MAX_POINTS = 800;
/** Above and below the lines, as a share of the height. */
const MARGIN = 0.06;

export interface Series {
  name: string;
  /** Without a value, the line has a gap. */
  read: (sample: Sample) => number | undefined;
}

/** A point from shares of the box, with y up. */
export function point(x: number, y: number): string {
  return `${(100 * x).toFixed(2)},${(100 - 100 * y).toFixed(2)}`;
}

/** Those since `from`, thinned if there are many. Thinning by index keeps the lines from shaking. */
function samplesSince(samples: readonly Sample[], from: number): Sample[] {
  const first = samples.findLastIndex(({ time }) => time < from) + 1;
  const stride = Math.ceil((samples.length - first) / MAX_POINTS);
  return samples.filter((_, i) => i >= first && (i % stride === 0 || i === samples.length - 1));
}

/** Draws into the `<figure>` of that id. */
export function drawChart(id: string, all: readonly Sample[], pair: readonly Series[]): void {
  const figure = byId(id, HTMLElement);
  const parts = (selector: string): Element[] => [...figure.querySelectorAll(selector)];
  const from = Math.max(0, all[all.length - 1].time - SECONDS_SHOWN);
  const samples = samplesSince(all, from);
  const columns = pair.map(({ read }) => samples.map(read));
  // The scale always includes zero, so that rounding in a constant looks as flat as it is.
  const values = columns.flat().map((value) => value ?? 0);
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const height = (value: number): number =>
    high > low ? MARGIN + ((1 - 2 * MARGIN) * (value - low)) / (high - low) : 0.5;
  const show = (value: number): string => formatQuantity(unlessRounding(value, high - low));

  columns.forEach((column, i) => {
    const steps = column.map((value, at) => {
      if (value === undefined) return "";
      const command = column[at - 1] === undefined ? "M" : "L";
      return command + point((samples[at].time - from) / SECONDS_SHOWN, height(value));
    });
    const last = column.at(-1);
    parts(".line")[i].setAttribute("d", steps.join(""));
    setText(parts(".key span")[i], pair[i].name);
    setText(parts(".key b")[i], last === undefined ? "" : show(last));
  });
  parts(".zero")[0].setAttribute("d", `M${point(0, height(0))}H100`);
  const seconds = [from, from + SECONDS_SHOWN].map((time) => time.toFixed(from && 1));
  const scale = [show(high), show(low), `${seconds.join(" to ")} s`];
  parts(".scale").forEach((label, i) => setText(label, scale[i]));
  const names = pair.map(({ name }) => name).join(" and ");
  parts("svg")[0].setAttribute("aria-label", `${names}, against time`);
}
