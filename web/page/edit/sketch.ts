/** One use of a drawing tool, from its first press until it is done. */

import type { Item, Vector } from "carom";
import { SLATE } from "../scenes/parts.ts";
import type { Stage } from "../stage.ts";
import { centreOf, distance } from "../geometry.ts";
import { Snap } from "./grid.ts";
import { type Figure, traceFigure } from "./items.ts";
import type { Tool } from "./tools.ts";

/** In CSS pixels. Points nearer than this count as one, so a shaky tap is not a drag. */
export const SAME_POINT = 8;

interface Mark {
  /** Where it was pressed, and that place rounded. */
  pressed: Vector;
  point: Vector;
  circle: number | undefined;
  fixed: number | undefined;
}

/** The fixed shape that a press there would take, through any pin that is on it. */
function fixedShapeAt(stage: Stage, at: Vector): number | undefined {
  const { world, view } = stage.run;
  const id = view.shapeAt(view.toPage(at));
  let item = id === null ? undefined : (world.get(id) as Item);
  if (item?.kind === "link" && item.b !== undefined) {
    const isOnShape = world.queryCircle(at.x, at.y, SAME_POINT * stage.pixel).includes(item.b);
    item = isOnShape ? world.get(item.b) : undefined;
  }
  return item && "sensor" in item && !item.sensor ? item.id : undefined;
}

export class Sketch {
  readonly #stage: Stage;
  readonly #tool: Tool;
  readonly #marks: Mark[];
  #isClosed = false;

  constructor(stage: Stage, tool: Tool, at: Vector) {
    this.#stage = stage;
    this.#tool = tool;
    this.#marks = [this.#markAt(at)];
  }

  /** Whether it is a line of corners that is worth keeping as far as it has got. */
  get isUnderWay(): boolean {
    return this.#marks.length > 1;
  }

  /** Takes the point where a press has ended. Gives whether the sketch is done. */
  release(at: Vector): boolean {
    const [marks, { takes }, mark] = [this.#marks, this.#tool, this.#markAt(at)];
    if (this.#isOn(mark, marks[marks.length - 1])) return takes === "point" || this.isUnderWay;
    this.#isClosed = marks.length > 2 && this.#isOn(mark, marks[0]);
    if (!this.#isClosed) marks.push(mark);
    return takes !== "many" || this.#isClosed;
  }

  /** Takes back the last point. Gives whether any is left. */
  retreat(): boolean {
    this.#marks.pop();
    return this.#marks.length > 0;
  }

  /** What it makes. Throws if that is nothing. */
  figure(marks = this.#marks): Figure {
    const stage = this.#stage;
    const circles = marks.map(({ circle }) => circle);
    const sheet = {
      world: stage.run.world,
      span: stage.sight.span,
      snap: new Snap(stage),
      circles,
      fixed: marks.map(({ fixed }) => fixed),
    };
    const points = marks.map(({ point }) => point);
    if (!this.#tool.make) throw new Error(`${this.#tool.label} draws nothing`);
    return this.#tool.make(points, sheet, this.#isClosed);
  }

  /** Shows what a press at `at` would make, and rings the ends, where a press has a meaning. */
  paint(context: CanvasRenderingContext2D, at: Vector | null, pixel: number): void {
    const [first, last] = [this.#marks[0], this.#marks[this.#marks.length - 1]];
    const next = at && this.#markAt(at);
    const marks = next && !this.#isOn(next, last) ? [...this.#marks, next] : this.#marks;
    context.strokeStyle = SLATE;
    context.lineWidth = 1.5 * pixel;
    try {
      traceFigure(context, this.#stage.run.world, this.figure(marks), pixel);
    } catch {
      // It is nothing yet, as a link is until it reaches a circle.
      for (const { point } of marks) context.lineTo(point.x, point.y);
    }
    for (const { point } of [first, last]) {
      context.moveTo(point.x + 4 * pixel, point.y);
      context.arc(point.x, point.y, 4 * pixel, 0, 2 * Math.PI);
    }
    context.stroke();
  }

  #markAt(pressed: Vector): Mark {
    const { run, pixel } = this.#stage;
    const gap = (id: number): number => distance(pressed, centreOf(run.world.get(id)));
    const near = run.world.queryCircle(pressed.x, pressed.y, 4 * pixel, { kind: "circle" });
    const circle = near.sort((a, b) => gap(a) - gap(b)).at(0);
    const fixed = fixedShapeAt(this.#stage, pressed);
    return { pressed, point: new Snap(this.#stage).point(pressed), circle, fixed };
  }

  #isOn(a: Mark, b: Mark): boolean {
    const slack = SAME_POINT * this.#stage.pixel;
    return distance(a.pressed, b.pressed) < slack || distance(a.point, b.point) === 0;
  }
}
