/** The edits that a button, a key and a tool all make. Each says so if it is refused. */

import type { Item, Vector, World } from "carom";
import { attempt } from "../notice.ts";
import type { Workbench } from "../workbench.ts";
import { centreOf, distance, plus, tidy } from "../geometry.ts";
import { gridStep } from "./grid.ts";
import { addFigure, arrange, type Figure, placeOf } from "./items.ts";
import { setLinked } from "./linkage.ts";

/** Where a world's circles were when the visitor took hold of one. */
const heldAt = new WeakMap<World, Map<number, Vector>>();

/** Adds what `make` gives, and selects it. */
export function add(bench: Workbench, make: () => Figure): void {
  void attempt("Cannot add that", () => {
    const figure = make();
    bench.stage.select(bench.edit((world) => addFigure(world, figure)));
  });
}

/** This one throws, so that the message can go beside what was typed. */
export function change(bench: Workbench, item: Item, fields: object, series?: unknown): void {
  bench.edit((world) => setLinked(world, item.id, fields), { series });
}

export function remove(bench: Workbench, id: number | undefined, series?: unknown): void {
  if (id === undefined) return;
  void attempt("Cannot delete that", () => {
    // What the console has added is no part of the start, and needs no step of Undo.
    if (bench.start.has(id)) return bench.edit((world) => world.remove(id), { series });
    bench.stage.run.world.remove(id);
    return bench.stage.tell("edit", "refresh");
  });
}

/** The copy goes beside the original, a circle's clear of it. */
function copyOf(item: Item, gap: number): Figure {
  if (item.kind === "link") return item;
  if (item.kind !== "circle") {
    return { ...item, cx: tidy(item.cx + 2 * gap), cy: tidy(item.cy - 2 * gap) };
  }
  // A mass that follows the radius should go on doing so.
  const m = item.m === Math.PI * item.r * item.r ? undefined : item.m;
  return { ...item, m, cx: tidy(item.cx + 2 * item.r + gap) };
}

/** The start gets a copy of the original as that is at the start. */
export function duplicate(bench: Workbench): void {
  const item = bench.stage.selected;
  if (!item || item.kind === "link") return;
  const gap = gridStep(bench.stage);
  const addCopy = (world: World): number =>
    addFigure(world, copyOf(world.has(item.id) ? world.get(item.id) : item, gap));
  void attempt("Cannot add that", () => bench.stage.select(bench.edit(addCopy)));
}

/** Call it before an item is arranged, for `keepPlace` to tell what has been moved along with it. */
export function takeHold({ stage }: Workbench): void {
  const { world, view } = stage.run;
  const mayPull = view.paused && stage.time === 0 && world.links().length > 0;
  const circles = mayPull ? world.circles() : [];
  heldAt.set(world, new Map(circles.map((circle) => [circle.id, centreOf(circle)])));
}

/** A linked circle pulls and shoves others. Gives the edit that does the same to the start. */
function pulling(bench: Workbench, id: number): (start: World) => void {
  const { world } = bench.stage.run;
  const to = world.poseOf(id);
  // After a run the others lie elsewhere than at the start, so there they are pulled anew.
  if (bench.stage.time > 0) return (start) => start.dragTo(id, to.cx, to.cy);
  const moved = [...(heldAt.get(world) ?? [])].flatMap(([other, from]) =>
    world.has(other) && distance(from, centreOf(world.poseOf(other))) > 0 ? other : [],
  );
  return (start) => {
    for (const each of [id, ...moved.filter((other) => start.has(other))]) {
      start.set(each, world.poseOf(each));
    }
  };
}

/** Makes an edit of where the live world has the item now. */
export function keepPlace(bench: Workbench, id: number, series?: unknown): void {
  const { world } = bench.stage.run;
  const item = world.has(id) ? (world.get(id) as Item) : undefined;
  if (!item || !placeOf(world, item)) return;
  if (item.kind === "circle" && world.links().some(({ a, b }) => a === id || b === id)) {
    const pull = pulling(bench, id);
    return bench.edit((each) => (each === world ? undefined : pull(each)), { series });
  }
  // A link's point is kept in its own frame, since its shape may lie otherwise at the start.
  const fields = item.kind === "link" ? { x: item.x, y: item.y } : { cx: item.cx, cy: item.cy };
  change(bench, item, fields, series);
}

export function nudge(bench: Workbench, item: Item, by: Vector): void {
  const place = placeOf(bench.stage.run.world, item);
  if (!place) return;
  void attempt("Cannot move that", () => {
    const { x, y } = plus(place, by);
    takeHold(bench);
    arrange(bench.stage.run.world, item, { x: tidy(x), y: tidy(y) });
    keepPlace(bench, item.id, item.id);
  });
}
