/** The time that is pointed at on a plot, and the two that are marked, by pointer or by keys. */

import { indexAt, noiseOf, turnsOf } from "./curves.ts";
import type { Picture } from "./plot.ts";

/** In CSS pixels: how near a peak draws the pointer to it, and how near a mark is taken hold of. */
const REACH: Record<string, number> = { mouse: 6, pen: 8, touch: 12 };
/** A press that moves farther than this is a drag. */
const SLOP = 6;

export interface ProbeHost {
  picture: () => Picture;
  onChange: () => void;
  /** The plot must hold still, to be marked or walked along. */
  hold: () => void;
}

function nearest(times: number[], time: number): number {
  const isNearer = (a: number, b: number): boolean => Math.abs(a - time) < Math.abs(b - time);
  return times.reduce((best, each) => (isNearer(each, best) ? each : best), Infinity);
}

export class Probe {
  time: number | undefined;
  marks: number[] = [];
  readonly #area: HTMLElement;
  readonly #host: ProbeHost;
  /** The last news of a pointer that is still over the plot. */
  #pointer: PointerEvent | undefined;
  #press: { x: number; mark: number; isDrag: boolean } | undefined;

  constructor(area: HTMLElement, host: ProbeHost) {
    [this.#area, this.#host] = [area, host];
    const on = <Name extends keyof HTMLElementEventMap>(
      name: Name,
      listener: (event: HTMLElementEventMap[Name]) => void,
    ): void =>
      area.addEventListener(name, (event) => {
        listener(event);
        host.onChange();
      });
    on("pointerdown", (event) => this.#onDown(event));
    on("pointermove", (event) => this.#onMove(event));
    on("pointerup", () => {
      if (this.#press?.isDrag === false) this.#mark();
      this.#press = undefined;
    });
    on("pointercancel", () => (this.#press = this.time = undefined));
    on("pointerleave", ({ pointerType }) => {
      this.#pointer = undefined;
      // A finger is lifted to see what it has found.
      if (pointerType !== "touch") this.time = undefined;
    });
    on("keydown", (event) => this.#onKey(event));
    on("blur", () => this.follow());
  }

  /** The plot has moved on: to another time under a pointer, and otherwise to the present. */
  follow(): void {
    this.time = this.#pointer && this.#timeUnder(this.#pointer);
  }

  #inView(times: number[]): number[] {
    const { from, to } = this.#host.picture();
    return times.filter((time) => time >= from && time <= to);
  }

  /** Of each line that is shown. */
  #turns(): number[][] {
    const { times, columns } = this.#host.picture();
    const noise = noiseOf(columns);
    return columns.map((column) => this.#inView(turnsOf(times, column, noise)));
  }

  #locate({ clientX, pointerType }: PointerEvent): { time: number; reach: number } {
    const [{ from, to }, { left, width }] = [
      this.#host.picture(),
      this.#area.getBoundingClientRect(),
    ];
    const pixel = (to - from) / width;
    return { time: from + (clientX - left) * pixel, reach: (REACH[pointerType] ?? SLOP) * pixel };
  }

  /** A peak or a trough near by, of the first line that has one, or else the nearest sample. */
  #timeUnder(event: PointerEvent): number | undefined {
    const { time, reach } = this.#locate(event);
    const turns = this.#turns().map((each) => nearest(each, time));
    const turn = turns.find((each) => Math.abs(each - time) <= reach);
    const found = turn ?? nearest(this.#inView(this.#host.picture().times), time);
    return Number.isFinite(found) ? found : undefined;
  }

  #onDown(event: PointerEvent): void {
    if (event.button !== 0) return;
    const { time, reach } = this.#locate(event);
    const near = nearest(this.marks, time);
    const mark = Math.abs(near - time) <= reach ? this.marks.indexOf(near) : -1;
    this.#press = { x: event.clientX, mark, isDrag: false };
    this.#area.setPointerCapture(event.pointerId);
    this.#onMove(event);
  }

  #onMove(event: PointerEvent): void {
    this.#pointer = event;
    this.follow();
    const press = this.#press;
    if (!press) return;
    press.isDrag ||= Math.abs(event.clientX - press.x) > SLOP;
    if (press.isDrag && press.mark >= 0) this.#mark(press.mark);
  }

  /** With both marks placed, the nearer one moves. */
  #mark(which?: number): void {
    const { time, marks } = this;
    if (time === undefined || marks.includes(time)) return;
    this.#host.hold();
    marks[which ?? (marks.length < 2 ? marks.length : marks.indexOf(nearest(marks, time)))] = time;
  }

  #onKey(event: KeyboardEvent): void {
    const times = this.#inView(this.#host.picture().times);
    const now = this.time ?? times.at(-1);
    if (now === undefined || event.ctrlKey || event.metaKey || event.altKey) return;
    const turns = event.shiftKey ? this.#turns().find(({ length }) => length > 0) : undefined;
    const stops = turns ?? times;
    const leap = (by: number): number =>
      times[Math.min(times.length - 1, Math.max(0, indexAt(times, now) + by))];
    const tenth = Math.ceil(times.length / 10);
    const targets: Partial<Record<string, number>> = {
      ArrowLeft: stops.findLast((time) => time < now) ?? now,
      ArrowRight: stops.find((time) => time > now) ?? now,
      PageDown: leap(-tenth),
      PageUp: leap(tenth),
      Home: times[0],
      End: times.at(-1),
      Enter: now,
      " ": now,
    };
    const target = targets[event.key];
    if (target !== undefined) {
      this.#host.hold();
      [this.time, this.#pointer] = [target, undefined];
      if (event.key === "Enter" || event.key === " ") this.#mark();
    } else if (event.key === "Delete" || event.key === "Backspace") this.marks = [];
    else return;
    event.preventDefault();
  }
}
