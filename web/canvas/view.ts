/** Runs a world on a canvas. */

import type { Bounds, Item, World } from "carom";
import { Camera } from "./camera.ts";
import { READS_A_FRAME } from "./circle-marks.ts";
import { drawThrough } from "./draw.ts";
import { MAX_STILLS_PER_FRAME } from "./faces.ts";
import { drawHalos } from "./highlight.ts";
import { idleView } from "./idle-view.ts";
import { Lookout } from "./lookout.ts";
import { checkOptions, checkWorld, liveOptions, refuse, type ViewOptions } from "./options.ts";
import { canDraw } from "./pen.ts";
import { pick, type Purpose, slackOf } from "./pick.ts";
import type { ClientPoint, Placement } from "./placement.ts";
import { Runner } from "./runner.ts";
import { isDisposed } from "./scenery.ts";
import { StylePins } from "./style-pins.ts";
import { StyleWatch } from "./style-watch.ts";
import { Surface } from "./surface.ts";
import type { View } from "./view-types.ts";

const mounted = new WeakSet<HTMLCanvasElement>();

const MAX_FINISHING_FRAMES = 60;

/** The painters sharpen faces at rest, and look for marks, on only a few circles in each frame. */
function finishingFrames(world: World): number {
  const { id, count } = world.arrays();
  const faces = id.filter((circle) => world.labelOf(circle) ?? world.imageOf(circle)).length;
  const frames = Math.max(
    Math.ceil(faces / MAX_STILLS_PER_FRAME),
    Math.floor(count / READS_A_FRAME),
  );
  return Math.min(frames, MAX_FINISHING_FRAMES);
}

class CanvasRunner extends Runner<ViewOptions> {
  readonly options: ViewOptions;
  readonly #context: CanvasRenderingContext2D;
  readonly #surface: Surface;
  readonly #pins: StylePins;
  readonly #styles: StyleWatch;
  readonly #lookout: Lookout;
  /** Of the frames that finish a picture which has stopped changing. */
  #touchesLeft: number | undefined;

  constructor(context: CanvasRenderingContext2D, world: World, options: ViewOptions) {
    const { canvas } = context;
    super(canvas, world, false);
    this.options = liveOptions("mount", options, this.refresh);
    this.#context = context;
    this.#surface = new Surface(canvas, this.refresh);
    this.#pins = new StylePins(canvas);
    this.#styles = new StyleWatch(canvas, false, this.refresh);
    this.#lookout = new Lookout(context, this.options, this.refresh);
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
    return super.wantsSteps() || this.#isAnimated();
  }

  /** The user's own drawing may show the world's time. */
  protected override showsSteps(): boolean {
    return super.showsSteps() || this.#hasOwnDrawing();
  }

  protected show(hasNews: boolean): boolean {
    if (hasNews || this.#isAnimated()) this.#touchesLeft = undefined;
    else {
      this.#touchesLeft ??= finishingFrames(this.world);
      if (this.#touchesLeft-- <= 0) return false;
    }
    this.fit();
    const camera = this.camera();
    const { debug, ids = debug } = this.options;
    const options = { ...this.options, ids, canLoadImage: this.#lookout.gate() };
    drawThrough(this.#context, camera, this.world, options, () => {
      const { ids: noted, cursor } = this.hand.attention();
      this.#styles.quietly(() => this.#pins.toggle("cursor", cursor));
      drawHalos(this.#context, camera, this.world, noted);
    });
    return true;
  }

  protected release(): void {
    const { canvas } = this.#context;
    canvas.removeEventListener("contextrestored", this.refresh);
    this.#styles.release();
    this.#lookout.release();
    this.#pins.clear();
    this.#surface.release();
    mounted.delete(canvas);
  }

  /** The user's own drawing may show anything, so only the user can tell when it changes. */
  #isAnimated(): boolean {
    return this.#hasOwnDrawing() && !this.options.drawOnDemand;
  }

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
