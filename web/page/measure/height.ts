/** The zero of height: the scene's floor or a number that is typed, and its mark on the canvas. */

import type { Frame } from "carom/canvas";
import { byId } from "../dom.ts";
import { Entry, showNumber } from "../entry.ts";
import { NumberError, readNumber } from "../read-number.ts";
import { VIOLET } from "../scenes/parts.ts";
import type { Stage } from "../stage.ts";
import type { Workbench } from "../workbench.ts";
import { floorOf } from "./floor.ts";

/** The engine's limit on a coordinate. */
const MAX_HEIGHT = 1e12;

export class ZeroOfHeight {
  readonly #bench: Workbench;
  readonly #stage: Stage;
  #floor: { y: number; revision: number } | undefined;

  constructor(bench: Workbench) {
    const { stage } = bench;
    [this.#bench, this.#stage] = [bench, stage];
    const box = byId("zero-height", HTMLInputElement);
    const entry = new Entry(box, {
      read: () => showNumber(this.y),
      write: (text) => this.#type(text),
    });
    stage.on("start", () => (this.#floor = undefined));
    stage.on("refresh", () => {
      byId("zero-field", HTMLElement).hidden = !this.#matters;
      entry.refresh(true);
    });
    stage.underlays.push((context, frame) => this.#paintLine(context, frame));
    stage.overlays.push((context, frame) => this.#paintLabel(context, frame));
  }

  /** It is found at the start and holds for the run, though the floor may move. */
  get y(): number {
    const { run, time } = this.#stage;
    const { revision } = run.world;
    if (!this.#floor || (time === 0 && revision !== this.#floor.revision)) {
      this.#floor = { y: floorOf(run.world), revision };
    }
    return run.project.zeroOfHeight ?? this.#floor.y;
  }

  #type(text: string): void {
    const y = readNumber(text);
    if (y !== undefined && Math.abs(y) > MAX_HEIGHT) {
      throw new NumberError(`must be within ±${MAX_HEIGHT.toExponential()}`);
    }
    this.#stage.run.project.zeroOfHeight = y;
    this.#bench.keep();
    this.#stage.tell("refresh");
  }

  /** Of the line on which gravity's energy is 0. Sideways gravity tilts it, about x = 0. */
  #heightAt(x: number): number {
    const { gravity } = this.#stage.run.world.settings;
    return this.y - (gravity.x / gravity.y) * x;
  }

  get #matters(): boolean {
    return this.#stage.run.world.settings.gravity.y !== 0;
  }

  #paintLine(context: CanvasRenderingContext2D, { visible, pixel }: Frame): void {
    if (!this.#matters) return;
    context.strokeStyle = VIOLET;
    context.lineWidth = pixel;
    context.setLineDash([6 * pixel, 4 * pixel]);
    for (const x of [visible.x1, visible.x2]) context.lineTo(x, this.#heightAt(x));
    context.stroke();
  }

  /** Where the line is out of view, this stays at the edge and points to it. */
  #paintLabel(context: CanvasRenderingContext2D, { visible, pixel, ink, write }: Frame): void {
    if (!this.#matters) return;
    const { y1, x2, y2 } = visible;
    const x = x2 - 6 * pixel;
    const y = this.#heightAt(x);
    const way = y < y1 - pixel ? " ↓" : y > y2 + pixel ? " ↑" : "";
    context.fillStyle = ink;
    context.font = "11px system-ui, sans-serif";
    context.textAlign = "right";
    write(`h = 0${way}`, x, Math.min(y2 - 14 * pixel, Math.max(y, y1) + 5 * pixel));
  }
}
