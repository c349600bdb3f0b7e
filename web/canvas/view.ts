/** Runs a world on a canvas. */

import type { Bounds, Item, World } from "carom";
import { Camera } from "./camera.ts";
import { drawThrough } from "./draw.ts";
import { Cursor, drawHalos } from "./highlight.ts";
import { idleView } from "./idle-view.ts";
import { checkOptions, checkWorld, liveOptions, refuse, type ViewOptions } from "./options.ts";
import { canDraw } from "./pen.ts";
import { pick, type Purpose, slackOf } from "./pick.ts";
import type { ClientPoint, Placement } from "./placement.ts";
import { Runner } from "./runner.ts";
import { isDisposed } from "./scenery.ts";
import { StyleWatch } from "./style-watch.ts";
import { Surface } from "./surface.ts";
import type { View } from "./view-types.ts";

export type { View, ViewStats } from "./view-types.ts";

const mounted = new WeakSet<HTMLCanvasElement>();

class CanvasRunner extends Runner<ViewOptions> {
  readonly options: ViewOptions;
  readonly #context: CanvasRenderingContext2D;
  readonly #surface: Surface;
  readonly #cursor: Cursor;
  readonly #styles: StyleWatch;

  constructor(context: CanvasRenderingContext2D, world: World, options: ViewOptions) {
    const { canvas } = context;
    super(canvas, world, false);
    this.options = liveOptions("mount", options, this.refresh);
    this.#context = context;
    this.#surface = new Surface(canvas, this.refresh);
    this.#cursor = new Cursor(canvas);
    this.#styles = new StyleWatch(canvas, false, this.refresh);
    canvas.addEventListener("contextrestored", this.refresh);
    mounted.add(canvas);
  }

  camera(): Camera {
    const saved = (): Bounds | undefined =>
      isDisposed(this.world) ? undefined : this.world.settings.bounds;
    return new Camera(this.#surface.size, this.options.bounds ?? saved());
  }

  itemAt(event: ClientPoint, purpose: Purpose): Item | null {
    const pointing = { at: this.toWorld(event), slack: slackOf(event), purpose };
    return pick(this.world, this.camera(), this.options, pointing);
  }

  notePointer(): void {
    if (this.options.interactive || this.options.onTap) this.refresh();
  }

  protected noteAppearance(): void {
    this.#styles.retrace();
  }

  protected placement(): Placement {
    return this.#surface.placement();
  }

  protected fit(): void {
    this.#styles.quietly(() => this.#surface.fit());
  }

  protected override wantsSteps(): boolean {
    return super.wantsSteps() || this.#hasOwnDrawing();
  }

  protected show(): boolean {
    this.fit();
    const camera = this.camera();
    const options = { ...this.options, ids: this.options.ids ?? this.options.debug };
    drawThrough(this.#context, camera, this.world, options, () => {
      const { ids, cursor } = this.hand.attention();
      this.#styles.quietly(() => this.#cursor.show(cursor));
      drawHalos(this.#context, camera, this.world, ids);
    });
    return this.#hasOwnDrawing();
  }

  protected release(): void {
    const { canvas } = this.#context;
    canvas.removeEventListener("contextrestored", this.refresh);
    this.#styles.release();
    this.#cursor.show(null);
    this.#surface.release();
    mounted.delete(canvas);
  }

  /** That may show anything, the world's time too, so there is no telling when it changes. */
  #hasOwnDrawing(): boolean {
    const { beforeDraw, afterDraw, drawCircle, drawFixed } = this.options;
    return Boolean(beforeDraw ?? afterDraw ?? drawCircle ?? drawFixed);
  }
}

/** Steps and draws a world on a canvas in real time, until `destroy()`. */
export function mount(canvas: HTMLCanvasElement, world: World, options: ViewOptions = {}): View {
  const isCanvas = (Object(canvas) as Partial<Element>).localName === "canvas";
  if (!isCanvas) refuse("mount", "canvas", "a <canvas> element", canvas);
  checkWorld("mount", world);
  checkOptions("mount", options);
  if (mounted.has(canvas)) throw new TypeError("mount: this canvas has a view; destroy that first");
  if (!canDraw()) return idleView(world, liveOptions("mount", options));
  const context = canvas.getContext("2d");
  if (!context) throw new TypeError("mount: this canvas has a context that is not 2D");
  return new CanvasRunner(context, world, options).view();
}
