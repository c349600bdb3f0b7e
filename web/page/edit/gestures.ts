/** What a press on the canvas does until it is let go, with the tools that draw nothing. */

import type { Item, Vector } from "carom";
import { attempt } from "../notice.ts";
import type { Workbench } from "../workbench.ts";
import { keepPlace, remove } from "./actions.ts";
import { distance, minus, plus } from "../geometry.ts";
import { Snap } from "./grid.ts";
import { arrange, placeOf } from "./items.ts";
import { SAME_POINT } from "./sketch.ts";
import { pan } from "./zoom.ts";

export interface ClientPoint {
  clientX: number;
  clientY: number;
}

export interface Gesture {
  move?: (point: ClientPoint) => void;
  /** Without a point, it was cut short. */
  end?: (point?: ClientPoint) => void;
  /** A finger that does this may scroll the page instead. */
  yields?: boolean;
}

function onScreen({ clientX, clientY }: ClientPoint): Vector {
  return { x: clientX, y: -clientY };
}

export function isFar(a: ClientPoint, b: ClientPoint, pixels = SAME_POINT): boolean {
  return distance(onScreen(a), onScreen(b)) >= pixels;
}

/** A press that stays put selects `id`. One that moves is the drag. */
function tapOr(bench: Workbench, start: ClientPoint, id: number | null, drag: Gesture): Gesture {
  let isDrag = false;
  return {
    yields: drag.yields,
    move(point) {
      isDrag ||= isFar(start, point, SAME_POINT / 2);
      if (isDrag) drag.move?.(point);
    },
    end(point) {
      if (isDrag) drag.end?.(point);
      else if (point) bench.stage.select(id ?? undefined);
    },
  };
}

export function panning(bench: Workbench, start: ClientPoint): Gesture {
  let last = start;
  return {
    move(point) {
      pan(bench, minus(onScreen(last), onScreen(point)), bench.stage.pixel);
      last = point;
    },
  };
}

function arranging(bench: Workbench, item: Item, place: Vector, start: ClientPoint): Gesture {
  const { stage } = bench;
  const { world, view } = stage.run;
  const from = view.toWorld(start);
  return {
    move(point) {
      if (!world.has(item.id)) return;
      if (stage.selected?.id !== item.id) stage.select(item.id);
      const [snap, way] = [new Snap(stage), minus(view.toWorld(point), from)];
      // A polygon's centre may lie between the lines of the grid, with its corners on them.
      const isPolygon = item.kind === "fixedPolygon";
      const to = isPolygon ? plus(place, snap.point(way)) : snap.point(plus(place, way));
      void attempt("Cannot move that", () => arrange(world, item, to));
    },
    end: () => void attempt("Cannot move that", () => keepPlace(bench, item.id)),
  };
}

/** While the world runs, the view does the dragging. Only moving one's own scenery is an edit. */
function playing(bench: Workbench, item: Item): Gesture {
  const isEdit = item.kind !== "circle" && bench.stage.run.project.key !== undefined;
  return isEdit ? { end: () => keepPlace(bench, item.id) } : {};
}

export function grabbing(bench: Workbench, start: PointerEvent): Gesture {
  const { world, view, behaviour } = bench.stage.run;
  const id = view.shapeAt(start);
  const item: Item | undefined = id === null ? undefined : world.get(id);
  const place = item && placeOf(world, item);
  let drag: Gesture;
  if (behaviour.follow) drag = {};
  else if (place) drag = view.paused ? arranging(bench, item, place, start) : playing(bench, item);
  else drag = start.pointerType === "touch" ? { yields: true } : panning(bench, start);
  return tapOr(bench, start, id, drag);
}

/** A press takes one shape. The pointer must move on before it takes what lay beneath. */
export function erasing(bench: Workbench, start: ClientPoint): Gesture {
  const { view } = bench.stage.run;
  let last: ClientPoint | undefined;
  const move = (point: ClientPoint): void => {
    const id = view.shapeAt(point);
    if (id === null || (last && !isFar(last, point))) return;
    last = point;
    remove(bench, id, start);
  };
  move(start);
  return { move };
}

/** Follows two fingers: gives where their middle is, and how far apart they are. */
export function pinchOf([a, b]: ClientPoint[]): ClientPoint & { spread: number } {
  const [clientX, clientY] = [(a.clientX + b.clientX) / 2, (a.clientY + b.clientY) / 2];
  return { clientX, clientY, spread: Math.max(1, distance(onScreen(a), onScreen(b))) };
}
