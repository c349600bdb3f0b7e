/** The element's own CSS, which any of the page's overrules. */

import type { CaromWorldAttributes } from "./types.ts";

const STYLE = `
:host { display: block; position: relative; width: 400px; max-width: 100%; aspect-ratio: 1 }
:host {}
:host([hidden]) { display: none }
canvas { position: absolute; inset: 0; width: 100%; height: 100% }
p { position: absolute; inset: 0 0 auto; max-height: 100%; box-sizing: border-box; margin: 0;
  padding: 0.75em; overflow: auto; overflow-wrap: anywhere; font: 14px/1.4 system-ui, sans-serif;
  color: #8c1d18; background: #fdf0ef }
p:empty { padding: 0 }`;

/** Unlike a <style>, a constructed sheet is allowed under a strict content security policy. */
export function adoptStyle(root: ShadowRoot): CSSStyleDeclaration {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(STYLE);
  root.adoptedStyleSheets = [sheet];
  return (sheet.cssRules[1] as CSSStyleRule).style;
}

/** Two numbers are proportions, as an image's are, and so are kept where the page is narrower. */
export function applySize(
  style: CSSStyleDeclaration,
  { width, height }: Pick<CaromWorldAttributes, "width" | "height">,
): void {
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
