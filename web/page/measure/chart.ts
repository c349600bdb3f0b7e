/** A figure: a plot of recorded quantities, keys that give their values, and what its marks measure. */

import { element, fromTemplate, setText } from "../dom.ts";
import { formatReading, valueAt } from "./curves.ts";
import { COLOURS, type Picture, Plot } from "./plot.ts";
import { Probe } from "./probe.ts";
import type { Sample } from "./recorder.ts";
import type { Quantities } from "./quantities.ts";

export interface Period {
  from: number;
  to: number;
}

const formatTime = (time: number): string => `${time.toFixed(3)} s`;

/** With one more at each end, so that the lines reach the edges. */
function samplesIn(samples: readonly Sample[], { from, to }: Period): Sample[] {
  const first = samples.findLastIndex(({ time }) => time <= from);
  const last = samples.findLastIndex(({ time }) => time < to);
  return samples.slice(Math.max(0, first), last + 2);
}

export class Chart {
  readonly #figure: HTMLElement;
  readonly #area: HTMLElement;
  readonly #plot: Plot;
  readonly #probe: Probe;
  readonly #keys: HTMLButtonElement[];
  /** The names of the lines that are switched off. */
  readonly #hidden = new Set<string>();
  #picture: Picture = { times: [], columns: [], from: 0, to: 1, hasTwoScales: false };
  #names: string[] = [];
  #latest: number | undefined;
  #redraw = (): void => {};

  /** `hold` stops the world, so that the plot stands still. */
  constructor(figure: HTMLElement, hold: () => void) {
    figure.append(...fromTemplate("chart-template").children);
    this.#figure = figure;
    this.#area = this.#part(".probe");
    this.#keys = COLOURS.map((colour, i) => this.#makeKey(colour, i));
    this.#part(".keys").append(...this.#keys);
    this.#part(".cursor").append(...COLOURS.map((className) => element("i", { className })));
    const onChange = (): void => this.#showReadings();
    this.#probe = new Probe(this.#area, { picture: () => this.#picture, onChange, hold });
    this.#plot = new Plot(this.#part(".chart"), this.#area);
    this.#part(".unmark").addEventListener("click", () => {
      this.#area.focus({ preventScroll: true });
      this.clearMarks();
    });
  }

  clearMarks(): void {
    this.#probe.marks = [];
    this.#showMarks();
  }

  draw(all: readonly Sample[], quantities: Quantities, period: Period): void {
    const { series, hasTwoScales = false } = quantities;
    const samples = samplesIn(all, period);
    const columns = series.map(({ name, read }) =>
      samples.map((sample) => (this.#hidden.has(name) ? null : (read(sample) ?? null))),
    );
    const latest = all.at(-1)?.time;
    const hasMoved = latest !== this.#latest || period.from !== this.#picture.from;
    this.#latest = latest;
    this.#names = series.map(({ name }) => name);
    this.#picture = { times: samples.map(({ time }) => time), columns, ...period, hasTwoScales };
    this.#redraw = () => this.draw(all, quantities, period);
    this.#plot.draw(this.#picture);
    if (hasMoved) this.#probe.follow();
    this.#showReadings();
  }

  #part(selector: string): HTMLElement {
    return this.#figure.querySelector(selector)!;
  }

  #makeKey(colour: string, line: number): HTMLButtonElement {
    const properties = { className: `key ${colour}`, title: "Show or hide this line" };
    const key = element("button", properties, element("span"), " ", element("b"));
    key.addEventListener("click", () => {
      const name = this.#names[line];
      if (!this.#hidden.delete(name)) this.#hidden.add(name);
      this.#redraw();
    });
    return key;
  }

  /** Puts an upright line at a time, or hides it. */
  #place(line: HTMLElement, time: number | undefined): void {
    const { from, to } = this.#picture;
    line.hidden = time === undefined || time < from || time > to;
    if (time !== undefined) line.style.left = `${(100 * (time - from)) / (to - from)}%`;
  }

  #showReadings(): void {
    const { times, columns, from, to } = this.#picture;
    const time = this.#probe.time ?? Math.min(to, times.at(-1) ?? 0);
    const cursor = this.#part(".cursor");
    const dots = cursor.querySelectorAll("i");
    const spoken = [formatTime(time)];
    this.#keys.forEach((key, i) => {
      key.hidden = dots[i].hidden = i >= columns.length;
      if (key.hidden) return;
      const [name, value] = [this.#names[i], valueAt(times, columns[i], time)];
      const [low, high] = this.#plot.rangeOf(i);
      const text = value === null ? "" : formatReading(value, high - low);
      setText(key.children[0], name);
      setText(key.children[1], text);
      key.setAttribute("aria-pressed", String(!this.#hidden.has(name)));
      dots[i].hidden = value === null;
      if (value === null) return;
      dots[i].style.bottom = `${(100 * (value - low)) / (high - low)}%`;
      spoken.push(`${name} ${text}`);
    });
    this.#place(cursor, this.#probe.time);
    setText(this.#part(".cursor span"), formatTime(time));
    const aria = {
      label: `${this.#names.join(", ")}, against time. Arrows move, with Shift from peak to trough, and Enter marks.`,
      valuemin: from,
      valuemax: to,
      valuenow: time,
      valuetext: spoken.join(", "),
    };
    for (const [name, value] of Object.entries(aria)) {
      this.#area.setAttribute(`aria-${name}`, String(value));
    }
    this.#showMarks();
  }

  #showMarks(): void {
    const marks = this.#probe.marks.toSorted((a, b) => a - b);
    const lines = this.#area.querySelectorAll<HTMLElement>(".mark");
    lines.forEach((line, i) => this.#place(line, marks[i]));
    const [first, second] = marks;
    const [interval, detail] = [this.#part(".interval b"), this.#part(".interval span")];
    this.#part(".unmark").hidden = marks.length === 0;
    setText(interval, marks.length < 2 ? "" : `Δt = ${formatTime(second - first)}`);
    if (marks.length === 0) setText(detail, "Press two moments to time them.");
    else if (marks.length === 1) setText(detail, `From ${formatTime(first)}. Press another.`);
    else setText(detail, `${first.toFixed(3)} to ${formatTime(second)}`);
  }
}
