/** Small helpers for the page's markup. */

export function byId<Type extends HTMLElement>(id: string, type: new () => Type): Type {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} "${id}"`);
  return element;
}

/** A child that is a string becomes text. */
export function element<Name extends keyof HTMLElementTagNameMap>(
  name: Name,
  properties: Partial<HTMLElementTagNameMap[Name]> = {},
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Name] {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

/** A copy of what the `<template>` of that id holds. */
export function fromTemplate(id: string): HTMLElement {
  return byId(id, HTMLTemplateElement).content.children[0].cloneNode(true) as HTMLElement;
}

export function radios(name: string): HTMLInputElement[] {
  return [...document.querySelectorAll<HTMLInputElement>(`input[name="${name}"]`)];
}

export function chosen(name: string): string | undefined {
  return radios(name).find(({ checked }) => checked)?.value;
}

/** Text reaches the page only as text, so that none of it is ever read as markup. */
export function setText(where: string | Element, text: string): void {
  const target = typeof where === "string" ? byId(where, HTMLElement) : where;
  if (target.textContent !== text) target.textContent = text;
}

export function onClick(id: string, action: () => void): void {
  byId(id, HTMLButtonElement).addEventListener("click", action);
}

/** Long enough for any browser to have begun the download. */
const DOWNLOAD_MILLISECONDS = 60_000;

export function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MILLISECONDS);
}

const whole = new Intl.NumberFormat("en", { maximumFractionDigits: 0 });
const rounded = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });
const compact = new Intl.NumberFormat("en", { maximumSignificantDigits: 4, notation: "compact" });

export function formatCount(value: number): string {
  return whole.format(value);
}

/** A quantity of any size, in a few characters. */
export function formatQuantity(value: number): string {
  const size = Math.abs(value);
  if (size >= 1e15 || (size > 0 && size < 1e-3)) return value.toExponential(1);
  return (size >= 1e4 ? compact : rounded).format(value + 0).replace("-", "−");
}
