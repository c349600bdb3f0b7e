/** Runs a world on a page's own elements. */

import type { Item, World } from "carom";
import type { Camera } from "../canvas/camera.ts";
import { idleView } from "../canvas/idle-view.ts";
import { checkOptions, checkWorld, liveOptions, refuse } from "../canvas/options.ts";
import { canDraw } from "../canvas/pen.ts";
import type { Purpose } from "../canvas/pick.ts";
import type { ClientPoint, Placement } from "../canvas/placement.ts";
import { Runner } from "../canvas/runner.ts";
import { isDisposed } from "../canvas/scenery.ts";
import { StylePins } from "../canvas/style-pins.ts";
import { StyleWatch } from "../canvas/style-watch.ts";
import type { View } from "../canvas/view-types.ts";
import { Arena } from "./arena.ts";
import { Cast } from "./cast.ts";
import { LayoutWatch } from "./layout-watch.ts";
import { type ElementsOptions, elementsRules } from "./options.ts";
import { Overflow } from "./overflow.ts";
import { settle } from "./settle.ts";
import { awaitSighting } from "./sighting.ts";

/** A world running on the elements of a container. */
export interface ElementsView extends View<ElementsOptions> {
  /** The id of a ball's circle or an obstacle's shape, or `null` if the element has none. */
  idOf(element: Element): number | null;
  /** The element of a ball or an obstacle, or `null` for any other id. */
  elementOf(id: number): HTMLElement | null;
}

const CALL = "mountElements";
/** A drag in one of these selects text or moves a slider. */
const FIELDS = "textarea, select, :read-write, input[type=range], video[controls], audio[controls]";
/** How long the engine has to ease a ball out of an obstacle, before it is put somewhere free. */
const EASING_SECONDS = 0.25;

const mounted = new WeakSet<HTMLElement>();

class ElementsRunner extends Runner<ElementsOptions> {
  readonly options: ElementsOptions;
  readonly #container: HTMLElement;
  readonly #cast: Cast;
  readonly #pins: StylePins;
  readonly #overflow: Overflow;
  readonly #styles: StyleWatch;
  readonly #layout: LayoutWatch;
  readonly #sighting: IntersectionObserver;
  readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  #arena: Arena;
  #isSeen = false;
  /** Until the first step or press, the balls stay where the layout puts them. */
  #isLoose = false;
  #isAnimating = false;
  /** The world's time at which to look for wedged balls. */
  #rescueTime = Infinity;
  /** The state in which a world was last left for a reader who wants no motion. */
  #settledHash = "";

  constructor(container: HTMLElement, world: World, options: ElementsOptions) {
    super(container, world, true);
    this.options = liveOptions(CALL, options, () => this.#rematch(), elementsRules);
    this.#container = container;
    this.#cast = new Cast(container, this.world);
    this.#pins = new StylePins(container);
    this.#overflow = new Overflow(container, this.#pins);
    this.#styles = new StyleWatch(container, true, () => this.#rematch());
    this.#layout = new LayoutWatch(container, () => this.#measure(), this.#noteEffect);
    this.#sighting = awaitSighting(container, () => {
      this.#isSeen = true;
      this.refresh();
    });
    this.#reducedMotion.addEventListener("change", this.refresh);
    this.#arena = new Arena(container);
    mounted.add(container);
    this.#rematch();
    this.#measure();
  }

  override view(): ElementsView {
    return Object.assign(super.view(), {
      idOf: (element: Element) => this.#caughtUp().idOf(element),
      elementOf: (id: number) => this.#caughtUp().elementOf(id),
    });
  }

  camera(): Camera {
    return this.#arena.camera;
  }

  /** A press goes by the element that it is on, as a click does. */
  itemAt(event: ClientPoint, purpose: Purpose): Item | null {
    const id = purpose === "query" ? this.#idAt(event) : this.#ballOn(event as PointerEvent);
    const item = id === null ? null : this.world.get(id);
    return item && (this.options.canGrab?.(item) ?? true) ? item : null;
  }

  notePointer(): void {
    if (this.isDestroyed || isDisposed(this.world)) return;
    this.guard(() => {
      const { cursor } = this.hand.attention();
      this.#styles.quietly(() => this.#pins.toggle("cursor", cursor));
    });
    if (!this.hand.isTaking) return;
    this.#isSeen = this.#isLoose = true;
    this.refresh();
  }

  protected noteAppearance(): void {
    this.#styles.retrace();
    this.#layout.request();
  }

  protected placement(): Placement {
    return new Arena(this.#container).placement;
  }

  protected fit(): void {
    if (this.#isAnimating) this.#layout.request();
  }

  protected override wantsSteps(): boolean {
    const mayMove = this.#isSeen && this.#arena.isLaidOut && !this.#reducedMotion.matches;
    return mayMove && super.wantsSteps();
  }

  protected override step(): void {
    this.#caughtUp();
    super.step();
  }

  protected override keepWalls(): void {
    // Before the drop, a layout that is still loading must not push the balls from their seats.
    if (this.#isLoose || this.isPaused || this.#isSeen) super.keepWalls();
  }

  protected override prepareStep(): void {
    this.#isLoose = true;
    this.#cast.unbalance();
    super.prepareStep();
    if (this.world.time < this.#rescueTime) return;
    this.#rescueTime = Infinity;
    this.walls.rehouse(this.#cast.wedged(), this.camera().visible);
  }

  protected show(): boolean {
    if (this.#reducedMotion.matches && !this.isPaused && !this.hand.isTaking) this.#settle();
    this.#cast.show(this.options.upright ?? false);
    // A ball that is put down must settle too.
    return this.#isAnimating || this.hand.isTaking;
  }

  protected release(): void {
    this.#styles.release();
    this.#layout.release();
    this.#sighting.disconnect();
    this.#reducedMotion.removeEventListener("change", this.refresh);
    this.#cast.release();
    this.#overflow.release();
    this.#pins.clear();
    mounted.delete(this.#container);
  }

  #idAt(event: ClientPoint): number | null {
    const { x, y } = this.toWorld(event);
    if (!Number.isFinite(x + y)) return null;
    const { world } = this;
    const ids = [...world.queryPoint(x, y, { kind: "circle" }), ...world.queryPoint(x, y)];
    return ids.find((id) => this.#cast.elementOf(id)) ?? null;
  }

  #ballOn(event: PointerEvent): number | null {
    for (const target of event.composedPath()) {
      if (!(target instanceof Element)) continue;
      if (target.matches(FIELDS)) break;
      if (this.#cast.balls.has(target)) return this.#cast.idOf(target);
    }
    return null;
  }

  /** For a caller who has just changed the page, and cannot wait for the next layout. */
  #caughtUp(): Cast {
    this.#styles.flush();
    if (this.#layout.isDue) this.#measure();
    return this.#cast;
  }

  #rematch(): void {
    if (this.isDestroyed) return;
    const { balls, obstacles } = this.#cast;
    this.#styles.quietly(() => {
      this.#cast.match(this.options);
      this.#overflow.follow([...balls.keys()]);
    });
    this.#layout.follow([...balls.keys()], [...obstacles.keys()]);
    this.#layout.request();
    this.refresh();
  }

  readonly #noteEffect = ({ type, target }: Event): void => {
    const ball = this.#cast.balls.get(target as Element);
    if (ball && type !== "load") {
      // A ball's entrance may have hidden where its seat is. Its hover is no change of seat.
      if (!type.endsWith("end") || (target as Element).matches(":hover, :focus-within")) return;
      ball.forgetSeat();
    }
    this.#layout.request();
  };

  #measure(): void {
    this.#layout.noteMeasured();
    if (this.isDestroyed || isDisposed(this.world)) return;
    this.guard(() => {
      const arena = (this.#arena = new Arena(this.#container));
      this.#isAnimating = arena.isLaidOut && this.#layout.isAnimating;
      if (!arena.isLaidOut) return;
      this.#styles.quietly(() => this.#overflow.open());
      this.#cast.measure(arena, this.#isLoose);
      this.#rescueTime = Math.min(this.#rescueTime, this.world.time + EASING_SECONDS);
      this.#styles.quietly(() => this.#overflow.confine(Boolean(this.options.walls)));
      // In this same frame, or the balls would be seen to jump with their seats.
      this.#cast.show(this.options.upright ?? false);
      this.refresh();
    });
  }

  #settle(): void {
    if (!this.#arena.isLaidOut || this.world.hash() === this.#settledHash) return;
    const { id, cx, cy } = structuredClone(this.world.arrays());
    const hasSettled = settle(this.world, () => this.prepareStep());
    // With nothing to land on they would be out of sight, so they stay where they were.
    if (!hasSettled && !this.options.walls) {
      id.forEach((circle, i) => {
        if (this.world.has(circle)) this.world.set(circle, { cx: cx[i], cy: cy[i], vx: 0, vy: 0 });
      });
    }
    this.#settledHash = this.world.hash();
  }
}

/** Makes elements of the container the balls and obstacles of a world, until `destroy()`. */
export function mountElements(
  container: HTMLElement,
  world: World,
  options: ElementsOptions = {},
): ElementsView {
  const isElement = typeof (Object(container) as Partial<Element>).localName === "string";
  if (!isElement) refuse(CALL, "container", "an element", container);
  checkWorld(CALL, world);
  checkOptions(CALL, options, elementsRules);
  if (mounted.has(container)) {
    throw new TypeError(`${CALL}: this container has a view; destroy that first`);
  }
  if (canDraw()) return new ElementsRunner(container, world, options).view();
  const view = idleView(world, liveOptions(CALL, options, undefined, elementsRules));
  return Object.assign(view, { idOf: () => null, elementOf: () => null });
}
