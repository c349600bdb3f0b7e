/** The live world, its view and what is selected in it. */

import type { Item, SavedScene, Vector, World } from "carom";
import type { Bounds, Frame, View } from "carom/canvas";
import { spanOf } from "./geometry.ts";
import type { Version } from "./history.ts";
import { boundsFor, mount } from "./library.ts";
import { MAX_COLLISIONS_PER_STEP } from "./limits.ts";
import { clearProblem, showProblem } from "./notice.ts";
import type { Project } from "./project.ts";
import type { Behaviour } from "./scenes/exhibit.ts";

const REFRESH_MILLISECONDS = 100;
const PAUSED = "Paused";
/** What may change a tool, a switch or the focus, and so what is painted. */
const PAGE_INPUT = ["click", "change", "keydown", "focusin", "focusout"];
const POINTER_INPUT = ["pointerdown", "pointermove", "pointerup", "pointercancel", "pointerleave"];

type Painter = (context: CanvasRenderingContext2D, frame: Frame) => void;

/** A scene, as it runs. */
interface Run {
  project: Project;
  world: World;
  view: View;
  behaviour: Behaviour;
  framing: Bounds;
  /** The scene's own `maxCollisionsPerStep`, which the page may have lowered. */
  ownCollisionLimit: number;
}

/** The square that the canvas shows, by its centre and its side. */
export interface Sight extends Vector {
  span: number;
}

/**
 * - "scene": another project has taken the stage.
 * - "start": the clock reads 0 again.
 * - "edit": the scene has been edited.
 * - "keep": it has been kept for a reload, perhaps under a new name.
 * - "step": the world is about to step.
 * - "refresh": it is time to bring the controls up to date, since the console may change anything.
 */
type Happening = "scene" | "start" | "edit" | "keep" | "step" | "refresh";

function isSame(a: Bounds | undefined, b: Bounds | undefined): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}

/** Asking another address for a picture would tell it who has opened the scene. */
function isOwnAddress({ protocol, origin }: URL): boolean {
  return protocol === "data:" || (origin === location.origin && protocol.startsWith("http"));
}

export class Stage {
  /** In every drawing, these paint beneath the shapes... */
  readonly underlays: Painter[] = [];
  /** ...and these above them. */
  readonly overlays: Painter[] = [];
  /** The pointer is free to grab shapes and to lead the scene, unless a tool has taken it. */
  isPointerFree = true;
  /** Whether the view has been refused a picture. */
  lacksPictures = false;
  readonly #events = new EventTarget();
  #run: Run | undefined;
  #selectedId: number | undefined;
  #startTime = 0;
  #lastRefresh = -Infinity;
  #seenBounds: Bounds | undefined;
  #hasPointerMoved = false;

  constructor(readonly canvas: HTMLCanvasElement) {
    const redraw = (): void => this.#run?.view.redraw();
    for (const type of PAGE_INPUT) document.addEventListener(type, redraw, { capture: true });
    for (const type of POINTER_INPUT) {
      canvas.addEventListener(type, () => {
        this.#hasPointerMoved = true;
        redraw();
      });
    }
  }

  get run(): Readonly<Run> {
    if (!this.#run) throw new Error("no scene is open");
    return this.#run;
  }

  /** Seconds since the start that Reset comes back to. */
  get time(): number {
    return this.run.world.time - this.#startTime;
  }

  get selected(): Item | undefined {
    const [{ world }, id] = [this.run, this.#selectedId];
    return id !== undefined && world.has(id) ? world.get(id) : undefined;
  }

  get bounds(): Bounds {
    const { view, world, framing } = this.run;
    return view.options.bounds ?? world.settings.bounds ?? framing;
  }

  get sight(): Sight {
    const { bounds } = this;
    return { x: (bounds.x1 + bounds.x2) / 2, y: (bounds.y1 + bounds.y2) / 2, span: spanOf(bounds) };
  }

  /** The length of a CSS pixel in the world. */
  get pixel(): number {
    return this.sight.span / this.canvas.clientWidth;
  }

  on(happening: Happening, listener: () => void): void {
    this.#events.addEventListener(happening, listener);
  }

  /** Whatever happens may show on the canvas too. */
  tell(...happenings: Happening[]): void {
    for (const happening of happenings) this.#dispatch(happening);
    this.#run?.view.redraw();
  }

  select(id: number | undefined): void {
    this.#selectedId = id;
    this.tell("refresh");
  }

  restartClock(): void {
    this.#startTime = this.run.world.time;
    this.tell("start");
  }

  /** A clone of the live world, less the page's own limit. */
  copyWorld(): World {
    const copy = this.run.world.clone();
    if (copy.settings.maxCollisionsPerStep === MAX_COLLISIONS_PER_STEP) {
      copy.configure({ maxCollisionsPerStep: this.run.ownCollisionLimit });
    }
    return copy;
  }

  /** A world as a scene that opens on the present view. It has `bounds` only if that takes them. */
  framed(world: World): SavedScene {
    const [scene, { bounds }] = [world.toJSON(), this];
    if (!scene.bounds && isSame(bounds, boundsFor(world))) return scene;
    return { ...scene, bounds };
  }

  /** The scene as it is now. */
  snapshot(): SavedScene {
    const copy = this.copyWorld();
    try {
      return this.framed(copy);
    } finally {
      copy.dispose();
    }
  }

  /** Runs a version from its start, in place of what was running. */
  show({ project, start, framing }: Version, isPaused: boolean): void {
    const former = this.#run;
    const world = start.clone();
    const ownCollisionLimit = world.settings.maxCollisionsPerStep;
    world.configure({ maxCollisionsPerStep: Math.min(ownCollisionLimit, MAX_COLLISIONS_PER_STEP) });
    const behaviour = project.exhibit.start?.(world) ?? {};
    const { speed, debug } = former?.view.options ?? {};
    former?.view.destroy();
    former?.world.dispose();

    this.#seenBounds = world.settings.bounds;
    this.lacksPictures = false;
    const view = mount(this.canvas, world, {
      speed,
      debug,
      bounds: this.#seenBounds ?? framing,
      axes: project.exhibit.axes,
      canLoadImage: (url) => {
        const isAllowed = !project.isForeign || isOwnAddress(url);
        this.lacksPictures ||= !isAllowed;
        return isAllowed;
      },
      beforeStep: this.#beforeStep,
      drawOnDemand: true,
      beforeDraw: (context, frame) => paint(this.underlays, context, frame),
      afterDraw: this.#afterDraw,
      onError: (error) => showProblem(PAUSED, error),
    });
    if (isPaused) view.pause();
    this.#run = { project, world, view, behaviour, framing, ownCollisionLimit };
    Object.assign(globalThis, { world, view });
    if (project !== former?.project) {
      this.#selectedId = undefined;
      this.tell("scene");
    }
    this.restartClock();
    this.tell("refresh");
  }

  #dispatch(happening: Happening): void {
    if (happening === "refresh") this.#lastRefresh = performance.now();
    this.#events.dispatchEvent(new Event(happening));
  }

  #follow(): void {
    const { behaviour, view } = this.run;
    this.#hasPointerMoved = false;
    behaviour.follow?.(this.isPointerFree ? view.pointer : null);
  }

  readonly #beforeStep = (dt: number): void => {
    this.tell("step");
    this.#follow();
    this.run.behaviour.beforeStep?.(dt);
  };

  readonly #afterDraw: Painter = (context, frame) => {
    const { world, view, behaviour, framing } = this.run;
    const { bounds } = world.settings;
    if (!isSame(bounds, this.#seenBounds)) view.options.bounds = bounds ?? framing;
    this.#seenBounds = bounds;
    if (!view.paused) clearProblem(PAUSED);
    else if (this.#hasPointerMoved) this.#follow();
    paint([behaviour.afterDraw, ...this.overlays], context, frame);
    // A paused view is drawn only after a change, and each drawing may be its last.
    const isDue = view.paused || performance.now() - this.#lastRefresh >= REFRESH_MILLISECONDS;
    if (isDue) this.#dispatch("refresh");
  };
}

function paint(painters: (Painter | undefined)[], ...[context, frame]: Parameters<Painter>): void {
  for (const painter of painters) {
    context.save();
    context.beginPath();
    painter?.(context, frame);
    context.restore();
  }
}
