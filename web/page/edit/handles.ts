/**
 * Marks the selected item, and lays a handle on each of its grips. Handles are buttons over the
 * canvas, so that a mouse, a finger and the keyboard can all reach them.
 */

import type { Circle, Item, Vector, World } from "carom";
import type { Frame } from "carom/canvas";
import { byId, element } from "../dom.ts";
import { attempt } from "../notice.ts";
import type { Stage } from "../stage.ts";
import type { Workbench } from "../workbench.ts";
import { around, bearing, centreOf, distance, minus, plus } from "../geometry.ts";
import { change } from "./actions.ts";
import { Snap } from "./grid.ts";
import { arrowTip, type Grip, gripsOf } from "./grips.ts";
import { traceFigure } from "./items.ts";
import { arrowStep } from "./keys.ts";

const HALO = "rgb(0 150 255 / 0.35)";
/** As a share of the view from its centre: the velocity's handle stays this near, to be reached. */
const REACH = 0.47;

function paintArrow(context: CanvasRenderingContext2D, circle: Circle, frame: Frame): void {
  const [centre, tip] = [centreOf(circle), arrowTip(circle)];
  // One that is long enough shows from the rim, and leaves a label to be read.
  const isLong = distance(centre, tip) > circle.r + 10 * frame.pixel;
  const tail = isLong ? around(centre, circle.r, bearing(centre, tip)) : centre;
  const head = Math.min(10 * frame.pixel, distance(centre, tip) / 2);
  const [left, right] = [-0.45, 0.45].map((turn) => around(tip, head, bearing(tip, tail) + turn));
  context.beginPath();
  for (const { x, y } of [tail, tip, left, tip, right]) context.lineTo(x, y);
  context.strokeStyle = frame.ink;
  context.lineWidth = 2 * frame.pixel;
  context.stroke();
}

/** Beneath the shapes, so that it shows round them and leaves their colours alone. */
function paintHalo(stage: Stage, context: CanvasRenderingContext2D, { pixel }: Frame): void {
  const item = stage.selected;
  if (!item) return;
  traceFigure(context, stage.run.world, item, pixel);
  context.strokeStyle = HALO;
  context.lineWidth = 9 * pixel + (item.kind === "fixedPolygon" ? 2 * item.r : 0);
  context.lineCap = context.lineJoin = "round";
  context.stroke();
}

/** Its handles would not hold still, so taking one pauses the world. */
function canMove(world: World, item: Item): boolean {
  if (item.kind === "link") {
    return item.move !== undefined || (item.b !== undefined && canMove(world, world.get(item.b)));
  }
  return item.kind === "circle" || ("spin" in item && Boolean(item.spin || item.vx || item.vy));
}

function makeHandle(bench: Workbench, name: string): HTMLElement {
  const { stage } = bench;
  const handle = element("button", { className: "handle", title: name });
  handle.setAttribute("aria-label", `${name}: move with the arrow keys`);
  const find = (): [Item, Grip] | [] => {
    const item = stage.selected;
    const grip =
      item && gripsOf(stage.run.world, item, stage.pixel).find((each) => each.name === name);
    return grip ? [item, grip] : [];
  };

  const tryChange = (item: Item, fields: object, series?: unknown): void => {
    void attempt("Cannot change that", () => change(bench, item, fields, series));
  };

  handle.addEventListener("pointerdown", (down) => {
    handle.focus({ preventScroll: true });
    const [[item, grip], { world, view }] = [find(), stage.run];
    if (!item || !grip || down.button !== 0) return;
    if (canMove(world, item)) view.pause();
    handle.setPointerCapture(down.pointerId);
    let fields: object | undefined;
    handle.onpointermove = (event) => {
      // A link may break in the hand.
      if (world !== stage.run.world || !world.has(item.id)) return;
      const pulled = grip.pull(view.toWorld(event), new Snap(stage));
      void attempt("Cannot change that", () => {
        world.set(item.id, pulled);
        fields = pulled;
      });
    };
    // While it is dragged only the live world follows; letting go makes the edit.
    handle.onlostpointercapture = () => {
      handle.onpointermove = handle.onlostpointercapture = null;
      const last = world === stage.run.world && world.has(item.id) && fields;
      if (last) tryChange(item, last);
    };
  });

  handle.addEventListener("keydown", (event) => {
    const [[item, grip], step] = [find(), arrowStep(stage, event)];
    if (!item || !grip || !step || event.shiftKey) return;
    event.preventDefault();
    if (canMove(stage.run.world, item)) stage.run.view.pause();
    const fields = grip.pull(plus(grip.at, step), new Snap(stage, false));
    tryChange(item, fields, handle);
  });
  return handle;
}

function place(stage: Stage, handle: HTMLElement, grip: Grip): void {
  const { sight } = stage;
  const offset: Vector = minus(grip.parked ?? grip.at, sight);
  const farthest = Math.max(Math.abs(offset.x), Math.abs(offset.y)) / sight.span;
  const scale = grip.name === "Velocity" ? Math.min(1, REACH / farthest) : 1;
  const isHeld = handle === document.activeElement;
  handle.hidden = farthest * scale > 0.5 && !isHeld;
  handle.classList.toggle("parked", grip.parked !== undefined || scale < 1);
  handle.style.left = `${50 + (100 * scale * offset.x) / sight.span}%`;
  handle.style.top = `${50 - (100 * scale * offset.y) / sight.span}%`;
}

export function setUpHandles(bench: Workbench): void {
  const { stage } = bench;
  const handles = new Map<string, HTMLElement>();
  const placeAll = (): void => {
    const item = stage.selected;
    const grips = item ? gripsOf(stage.run.world, item, stage.pixel) : [];
    for (const [name, handle] of handles) {
      // One that is being dragged stays, though its circle is now too small to be given it.
      if (grips.some((grip) => grip.name === name) || handle.onpointermove) continue;
      if (handle === document.activeElement) stage.canvas.focus({ preventScroll: true });
      handle.remove();
      handles.delete(name);
    }
    for (const grip of grips) {
      const handle = handles.get(grip.name) ?? makeHandle(bench, grip.name);
      if (!handle.isConnected) byId("handles", HTMLElement).append(handle);
      handles.set(grip.name, handle);
      place(stage, handle, grip);
    }
  };
  stage.on("refresh", placeAll);
  stage.underlays.push((context, frame) => paintHalo(stage, context, frame));
  stage.overlays.push((context, frame) => {
    const { selected, time, run } = stage;
    // At the start of one's own scene, every arrow shows how it has been set up.
    const isSetUp = time === 0 && run.view.paused && run.project.key !== undefined;
    const showsAll = isSetUp && run.world.arrays().count <= 50;
    context.lineCap = context.lineJoin = "round";
    // Beside arrows that are to a scale, this one only leads to the handle.
    if (byId("velocities", HTMLInputElement).checked) context.globalAlpha = 0.2;
    for (const item of showsAll ? run.world.circles() : [selected]) {
      if (item?.kind === "circle" && (item.vx || item.vy)) paintArrow(context, item, frame);
    }
    placeAll();
  });
}
