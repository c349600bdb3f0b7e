/** Lines against time, drawn by uPlot in the page's colours, at the size that CSS gives. */

import uPlot from "uplot";
import { type Column, formatReading, noiseOf, scaleFor } from "./curves.ts";

/** Of the lines in turn. Each is a custom property, and a class of the keys. */
export const COLOURS = ["orange", "blue", "violet"];
const FONT = "11px system-ui, sans-serif";
/** In CSS pixels. */
const [DIGIT_WIDTH, AXIS_GAP] = [7.2, 4];

export interface Picture {
  times: number[];
  /** One that is switched off is all gaps. */
  columns: Column[];
  from: number;
  to: number;
  /** The second line has a scale of its own, on the right. */
  hasTwoScales: boolean;
}

const pageStyle = getComputedStyle(document.documentElement);
const themed = (name: string) => (): string => pageStyle.getPropertyValue(`--${name}`);

function valueAxis(scale: string, colour: string): uPlot.Axis {
  const isLeft = scale === "left";
  return {
    scale,
    side: isLeft ? 3 : 1,
    font: FONT,
    stroke: themed(colour),
    gap: AXIS_GAP,
    space: (_plot, _axis, _low, _high, height) => Math.max(22, height / 10),
    ticks: { show: false },
    grid: { show: isLeft, stroke: themed("rule"), width: 1 },
    values: (_plot, ticks, _axis, _space, step) => ticks.map((at) => formatReading(at, step)),
    size: (_plot, labels: string[] | null) =>
      2 * AXIS_GAP + DIGIT_WIDTH * Math.max(3, ...(labels ?? []).map(({ length }) => length)),
  };
}

export class Plot {
  readonly #box: HTMLElement;
  readonly #layer: HTMLElement;
  #plot: uPlot | undefined;
  #picture: Picture | undefined;
  #ranges: [number, number][] = [];

  /** `layer` is laid over the area within the axes. */
  constructor(box: HTMLElement, layer: HTMLElement) {
    [this.#box, this.#layer] = [box, layer];
    const redraw = (): void => this.#picture && this.draw(this.#picture);
    new ResizeObserver(redraw).observe(box);
    matchMedia("(prefers-color-scheme: dark)").addEventListener("change", redraw);
  }

  /** The bottom and the top of a line's scale. */
  rangeOf(line: number): [low: number, high: number] {
    return this.#ranges[this.#picture?.hasTwoScales ? line : 0];
  }

  draw(picture: Picture): void {
    const { times, columns, hasTwoScales } = picture;
    const former = this.#picture;
    const noise = noiseOf(columns);
    const groups = hasTwoScales ? columns.map((column) => [column]) : [columns];
    this.#ranges = groups.map((group) => scaleFor(group, noise));
    this.#picture = picture;
    if (former?.hasTwoScales !== hasTwoScales || former.columns.length !== columns.length) {
      this.#plot?.destroy();
      this.#plot = undefined;
    }
    const { clientWidth: width, clientHeight: height } = this.#box;
    if (width === 0) return;
    const plot = (this.#plot ??= this.#make(picture, width, height));
    if (plot.width !== width || plot.height !== height) plot.setSize({ width, height });
    plot.setData([times, ...columns]);
  }

  #make({ columns, hasTwoScales }: Picture, width: number, height: number): uPlot {
    const timeAxis: uPlot.Axis = {
      font: FONT,
      stroke: themed("soft"),
      size: 22,
      gap: 2,
      space: (_plot, _axis, _from, _to, length) => Math.max(34, length / 14),
      ticks: { size: 4, stroke: themed("rule"), width: 1 },
      grid: { stroke: themed("rule"), width: 1 },
      values: (_plot, ticks, _axis, _space, step) =>
        ticks.map((time) => `${formatReading(time, step)} s`),
    };
    const sides = hasTwoScales
      ? [valueAxis("left", "orange-text"), valueAxis("right", "accent")]
      : [valueAxis("left", "soft")];
    const lines = columns.map((_, i): uPlot.Series => ({
      scale: hasTwoScales && i === 1 ? "right" : "left",
      stroke: themed(COLOURS[i]),
      // The first is the wider, so that it shows where two agree.
      width: i === 0 ? 3.5 : 1.5,
      points: { show: false },
      pxAlign: 0,
    }));
    const options: uPlot.Options = {
      width,
      height,
      padding: [18, hasTwoScales ? 0 : 14, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false, range: () => [this.#picture!.from, this.#picture!.to] },
        left: { range: () => this.rangeOf(0) },
        ...(hasTwoScales && { right: { range: () => this.rangeOf(1) } }),
      },
      axes: [timeAxis, ...sides],
      series: [{}, ...lines],
    };
    const plot = new uPlot(options, undefined, this.#box);
    plot.over.append(this.#layer);
    plot.ctx.canvas.setAttribute("aria-hidden", "true");
    return plot;
  }
}
