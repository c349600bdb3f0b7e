/** What is inside the element: a canvas or its children, and a message. */

import { canDraw } from "../canvas/pen.ts";
import type { CaromWorldAttributes } from "./types.ts";

/** Any CSS of the page overrules this. `:where` lets the empty rule, for the size, do so too. */
const STYLE = `
:host { display: block; position: relative; max-width: 100% }
:host(:where(:not([balls]))) { width: 400px; aspect-ratio: 1 }
:host {}
:host([hidden]) { display: none }
canvas { position: absolute; inset: 0; width: 100%; height: 100% }
p { position: absolute; inset: 0 0 auto; z-index: 1; max-height: 100%; box-sizing: border-box;
  margin: 0; padding: 0.75em; overflow: auto; overflow-wrap: anywhere; white-space: pre-line;
  font: 14px/1.4 system-ui, sans-serif; text-align: start; color: #8c1d18; background: #fdf0ef }
p:empty { padding: 0 }`;
const SIZE_RULE = 2;

/** Unlike a <style>, a constructed sheet is allowed under a strict content security policy. */
function adoptStyle(root: ShadowRoot): CSSStyleDeclaration {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);
  root.adoptedStyleSheets = [sheet];
  return (sheet.cssRules[SIZE_RULE] as CSSStyleRule).style;
}

export class Shadow {
  readonly canvas = document.createElement("canvas");
  readonly #slot = document.createElement("slot");
  readonly #message = document.createElement("p");
  readonly #size: CSSStyleDeclaration | undefined;
  #mistakes: readonly string[] = [];
  #failure = "";

  constructor(host: HTMLElement) {
    const root = host.attachShadow({ mode: "open" });
    if (canDraw()) this.#size = adoptStyle(root);
    this.#message.role = "alert";
    root.append(this.canvas, this.#message);
  }

  showChildren(isShown: boolean): void {
    if (isShown) this.canvas.replaceWith(this.#slot);
    else this.#slot.replaceWith(this.canvas);
  }

  /** What is wrong with the attributes. */
  showMistakes(mistakes: readonly string[]): void {
    this.#mistakes = mistakes;
    this.#write();
  }

  /** Why the world did not load or has stopped, or "". */
  showFailure(failure: string): void {
    this.#failure = failure;
    this.#write();
  }

  wipe(): void {
    this.showFailure("");
    // Assigning its size wipes a canvas.
    this.canvas.width += 0;
  }

  /** Two numbers are proportions, as an image's are, and so are kept where the page is narrower. */
  resize({ width, height }: Pick<CaromWorldAttributes, "width" | "height">): void {
    const style = this.#size;
    if (!style) return;
    const asCss = (length: typeof width): string =>
      typeof length === "number" ? `${length}px` : (length ?? "");
    style.cssText = "";
    style.width = asCss(width);
    if (typeof width === "number" && typeof height === "number") {
      style.aspectRatio = `${width} / ${height}`;
      return;
    }
    style.height = asCss(height);
    if (style.height) style.aspectRatio = "auto";
  }

  #write(): void {
    const text = [...this.#mistakes, this.#failure].filter(Boolean).join("\n");
    // A screen reader would announce the same text again.
    if (this.#message.textContent !== text) this.#message.textContent = text;
  }
}
