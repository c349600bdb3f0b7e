/** The edits that a button, a key and a tool all make. Each says so if it is refused. */

import type { Item, Vector } from "carom";
import { attempt } from "../notice.ts";
import type { Workbench } from "../workbench.ts";
import { plus, tidy } from "../geometry.ts";
import { gridStep } from "./grid.ts";
import { addFigure, arrange, type Figure, placeOf } from "./items.ts";

const MOTION = ["cx", "cy", "vx", "vy"];

/** Adds what `make` gives, and selects it. */
export function add(bench: Workbench, make: () => Figure): void {
  void attempt("Cannot add that", () => {
    const figure = make();
    const restarts = figure.kind === "link";
    bench.stage.select(bench.edit((world) => addFigure(world, figure), { restarts }));
  });
}

/** This one throws, so that the message can go beside what was typed. */
export function change(bench: Workbench, item: Item, fields: object, series?: unknown): void {
  const restarts = item.kind === "circle" && MOTION.some((name) => name in fields);
  bench.edit((world) => world.set(item.id, fields), { restarts, series });
}

export function remove(bench: Workbench, id: number | undefined, series?: unknown): void {
  if (id === undefined) return;
  void attempt("Cannot delete that", () => bench.edit((world) => world.remove(id), { series }));
}

/** The copy goes beside the original, a circle's clear of it. */
export function duplicate(bench: Workbench): void {
  const item = bench.stage.selected;
  if (!item || item.kind === "link") return;
  const gap = gridStep(bench.stage);
  if (item.kind === "circle") {
    // A mass that follows the radius should go on doing so.
    const m = item.m === Math.PI * item.r * item.r ? undefined : item.m;
    add(bench, () => ({ ...item, m, cx: tidy(item.cx + 2 * item.r + gap) }));
  } else add(bench, () => ({ ...item, cx: tidy(item.cx + 2 * gap), cy: tidy(item.cy - 2 * gap) }));
}

/** Makes an edit of where the live world has the item now. */
export function keepPlace(bench: Workbench, id: number, series?: unknown): void {
  const { world } = bench.stage.run;
  const item = world.has(id) ? (world.get(id) as Item) : undefined;
  if (!item || !placeOf(world, item)) return;
  // A link's point is kept in its own frame, since its shape may lie otherwise at the start.
  const fields = item.kind === "link" ? { x: item.x, y: item.y } : { cx: item.cx, cy: item.cy };
  bench.edit((each) => each.set(id, fields), { restarts: item.kind === "circle", series });
}

export function nudge(bench: Workbench, item: Item, by: Vector): void {
  const place = placeOf(bench.stage.run.world, item);
  if (!place) return;
  void attempt("Cannot move that", () => {
    const { x, y } = plus(place, by);
    arrange(bench.stage.run.world, item, { x: tidy(x), y: tidy(y) });
    keepPlace(bench, item.id, item.id);
  });
}
