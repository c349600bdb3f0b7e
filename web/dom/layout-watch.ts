import { GLANCE_MILLISECONDS } from "../canvas/style-watch.ts";
import { holdersOf, isSameLayout } from "./arena.ts";

/** The fields of a keyframe that move nothing: its own, and those of paint. */
const STILL_FIELDS =
  /^(offset|computedOffset|easing|composite)$|color|background|opacity|filter|shadow/i;

function isMoving({ playState, effect }: Animation, carriers: Set<Element>): boolean {
  if (playState !== "running" || !(effect instanceof KeyframeEffect)) return false;
  if (!effect.target || !carriers.has(effect.target)) return false;
  const fields = effect.getKeyframes().flatMap((frame) => Object.keys(frame));
  return fields.some((name) => !STILL_FIELDS.test(name));
}

/** Calls for a measurement whenever elements may have moved, just after the browser's own layout. */
export class LayoutWatch {
  /** Whether a measurement is on its way. */
  isDue = false;
  readonly #container: HTMLElement;
  readonly #sizes: ResizeObserver;
  readonly #listening = new AbortController();
  readonly #timer: number;
  /** Where the carriers were at the last measurement. */
  #places: number[] = [];
  #watched = new Set<Element>();
  /** The elements whose animations move an obstacle or a ball's seat. */
  #carriers = new Set<Element>();

  constructor(container: HTMLElement, measure: () => void, onEffect: (event: Event) => void) {
    this.#container = container;
    this.#sizes = new ResizeObserver(measure);
    this.#timer = setInterval(() => this.#glance(), GLANCE_MILLISECONDS);
    const options = { signal: this.#listening.signal, capture: true, passive: true };
    const effects = ["transitionrun", "transitionend", "animationstart", "animationend"];
    for (const type of [...effects, "scroll", "load"]) {
      container.addEventListener(type, onEffect, options);
    }
  }

  /** Whether an animation is moving something from frame to frame, with no other sign. */
  get isAnimating(): boolean {
    const animations = this.#container.getAnimations({ subtree: true });
    return animations.some((animation) => isMoving(animation, this.#carriers));
  }

  /** An element moves when it, or what is beside it or beside any of its holders, is resized. */
  follow(balls: Element[], obstacles: Element[]): void {
    const holders = new Set([...balls, ...obstacles].flatMap((x) => holdersOf(x, this.#container)));
    this.#carriers = new Set([...holders, ...obstacles]);
    const watched = new Set([this.#container, ...holders].flatMap((x) => [...x.children]));
    for (const old of this.#watched) if (!watched.has(old)) this.#sizes.unobserve(old);
    for (const element of watched) {
      if (!this.#watched.has(element)) this.#sizes.observe(element, { box: "border-box" });
    }
    this.#watched = watched;
  }

  /** An observer reports what it has just been given, so this forces no layout. */
  request(): void {
    this.isDue = true;
    this.#sizes.unobserve(this.#container);
    this.#sizes.observe(this.#container);
  }

  /** Comes as a measurement is made. */
  noteMeasured(): void {
    this.isDue = false;
    this.#places = this.#placesNow();
  }

  release(): void {
    this.#sizes.disconnect();
    this.#listening.abort();
    clearInterval(this.#timer);
  }

  /** Nothing tells of a move by `:hover`, by a script's animation or by a rule that it inserts. */
  #glance(): void {
    if (this.isDue || document.hidden) return;
    if (!isSameLayout(this.#placesNow(), this.#places)) this.request();
  }

  #placesNow(): number[] {
    const origin = this.#container.getBoundingClientRect();
    return [...this.#carriers].flatMap((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      return width > 0 ? [x - origin.x, y - origin.y, width, height] : [];
    });
  }
}
