import type { DrawOptions } from "./options.ts";
import { watchPictures } from "./pictures.ts";
import { GLANCE_MILLISECONDS } from "./style-watch.ts";

/** Tells a resting canvas of what its picture depends on outside the world. */
export class Lookout {
  readonly #context: CanvasRenderingContext2D;
  readonly #style: CSSStyleDeclaration;
  readonly #options: DrawOptions;
  readonly #onChange: () => void;
  readonly #timer: number;
  /** What the last drawing asked for, and was told. */
  #pictures = new Map<string, { url: URL; isAllowed: boolean }>();
  #seen: string;

  constructor(context: CanvasRenderingContext2D, options: DrawOptions, onChange: () => void) {
    this.#context = context;
    this.#style = getComputedStyle(context.canvas);
    this.#options = options;
    this.#onChange = onChange;
    this.#seen = this.#look();
    watchPictures(context, onChange);
    // No event tells of a font that is added ready loaded, or of a rule that a script inserts.
    this.#timer = setInterval(() => this.#glance(), GLANCE_MILLISECONDS);
  }

  /** The `canLoadImage` for one drawing, which notes its answers. */
  gate(): (url: URL) => boolean {
    this.#pictures = new Map();
    return (url) => {
      const isAllowed = this.#allows(url);
      this.#pictures.set(url.href, { url, isAllowed });
      return isAllowed;
    };
  }

  release(): void {
    clearInterval(this.#timer);
    watchPictures(this.#context, null);
  }

  #allows(url: URL): boolean {
    const { canLoadImage } = this.#options;
    return !canLoadImage || canLoadImage(url);
  }

  #look(): string {
    const { color, backgroundColor, fontFamily, aspectRatio } = this.#style;
    return [color, backgroundColor, fontFamily, aspectRatio, document.fonts.size].join();
  }

  #glance(): void {
    const seen = this.#look();
    const pictures = [...this.#pictures.values()];
    const hasNewLeave = pictures.some(({ url, isAllowed }) => this.#allows(url) !== isAllowed);
    if (seen !== this.#seen || hasNewLeave) this.#onChange();
    this.#seen = seen;
  }
}
