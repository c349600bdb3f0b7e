/** Pressure against area, in the page's SVG: a dot for each reading, and the curves of theory. */

/** The plot's edges in the SVG, and the area at its right, in nm². */
const [LEFT, RIGHT, TOP, BOTTOM, MAX_AREA] = [36, 316, 22, 152, 1400];
/** In mN/m. The scale doubles whenever a reading is off it. */
const FIRST_MAX_PRESSURE = 24;
const MAX_READINGS = 300;

export type Reading = [area: number, pressure: number];

export class Graph {
  #readings: Reading[] = [];

  /** `curves` has the points of each path of that class. */
  constructor(
    readonly svg: SVGElement,
    readonly curves: Record<string, Reading[]>,
  ) {}

  clear(): void {
    this.#readings = [];
    this.#draw();
  }

  add(reading: Reading): void {
    // A gas that is left alone would crowd out the rest, so the oldest at this area gives way.
    if (this.#readings.length === MAX_READINGS) {
      const oldest = this.#readings.findIndex(([area]) => area === reading[0]);
      this.#readings.splice(Math.max(0, oldest), 1);
    }
    this.#readings.push(reading);
    this.#draw();
  }

  #draw(): void {
    let top = FIRST_MAX_PRESSURE;
    while (this.#readings.some(([, pressure]) => pressure > top)) top *= 2;
    const place = ([area, pressure]: Reading): string =>
      `${LEFT + ((RIGHT - LEFT) * area) / MAX_AREA},${BOTTOM - ((BOTTOM - TOP) * pressure) / top}`;
    const dots = this.#readings.map((reading) => `M${place(reading)}h0`);
    const trace = (name: string, path: string): void =>
      this.svg.querySelector(`.${name}`)!.setAttribute("d", path);
    trace("readings", dots.join(""));
    trace("latest", dots.at(-1) ?? "");
    for (const name in this.curves) trace(name, `M${this.curves[name].map(place).join(" ")}`);
    this.svg.querySelectorAll(".pressures text").forEach((label, i) => {
      label.textContent = String((top * i) / 4);
    });
  }
}
