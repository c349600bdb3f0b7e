/** A slider whose range suits the scene's unit and the value that has been typed beside it. */

import { showNumber } from "./entry.ts";
import { roundUp, tidy } from "./geometry.ts";

const KEY_DIRECTIONS: Partial<Record<string, number>> = {
  ArrowRight: 1,
  ArrowUp: 1,
  ArrowLeft: -1,
  ArrowDown: -1,
};
/** A value below this share of the range would have too few steps beneath it. */
const LEAST_SHARE = 1 / 20;

export interface SliderBinding {
  /** While it slides. */
  preview: (value: number) => void;
  /** When it is let go. */
  write: (value: number) => void;
}

export class Slider {
  readonly #input: HTMLInputElement;
  /** As the markup has them, for the usual stage. */
  readonly #usual: { max: number; step: number };
  #value = NaN;
  #unit: number | undefined;

  constructor(input: HTMLInputElement, { preview, write }: SliderBinding) {
    this.#input = input;
    this.#usual = { max: Number(input.max), step: Number(input.step) };
    const slid = (): number => (this.#value = tidy(input.valueAsNumber));
    input.addEventListener("input", () => preview(slid()));
    input.addEventListener("change", () => write(slid()));
    // A typed value may lie between two steps, with the thumb already on the next one.
    input.addEventListener("keydown", (event) => {
      const ahead = tidy(input.valueAsNumber) - this.#value;
      if (KEY_DIRECTIONS[event.key] !== Math.sign(ahead)) return;
      event.preventDefault();
      write(slid());
    });
  }

  /** `unit` is the view's width over the usual one, for a quantity that has a length in it. */
  show(value: number, unit?: number): void {
    // A range that followed the thumb would run away under it.
    if (value !== this.#value || unit !== this.#unit) this.#setRange(value, unit);
    [this.#value, this.#unit] = [value, unit];
    this.#input.valueAsNumber = value;
    this.#input.ariaValueText = showNumber(value);
  }

  #setRange(value: number, unit: number | undefined): void {
    const [usual, size] = [this.#usual, Math.abs(value)];
    let max = unit === undefined ? usual.max : roundUp(usual.max * unit);
    const isCramped = unit !== undefined && (size > 0.9 * max || size < LEAST_SHARE * max);
    if (size > max || (size > 0 && isCramped)) max = roundUp(2 * size);
    const scaled = tidy((usual.step * max) / usual.max);
    const step = max === usual.max ? usual.step : tidy(10 ** Math.floor(Math.log10(scaled)));
    Object.assign(this.#input, { min: value < 0 ? -max : 0, max, step });
  }
}
