/** Inline styles that a view lays over the owner's, and can take back without a trace. */
export class StylePins {
  readonly #element: Element & ElementCSSInlineStyle;
  readonly #pins = new Map<string, { ours: string; owners: string }>();
  /** The `style` attribute before the first pin, as written and as the browser spells it. */
  #before = { written: null as string | null, spelt: "" };

  constructor(element: Element & ElementCSSInlineStyle) {
    this.#element = element;
  }

  set(name: string, value: string): void {
    const { style } = this.#element;
    if (this.#pins.size === 0) {
      this.#before = { written: this.#element.getAttribute("style"), spelt: style.cssText };
    }
    const [pin, present] = [this.#pins.get(name), style.getPropertyValue(name)];
    const owners = pin?.ours === present ? pin.owners : present;
    style.setProperty(name, value);
    this.#pins.set(name, { ours: style.getPropertyValue(name), owners });
  }

  /** What the owner has written over a pin stays. */
  remove(name: string): void {
    const [element, pin] = [this.#element, this.#pins.get(name)];
    if (!pin) return;
    const { style } = element;
    if (pin.ours === style.getPropertyValue(name)) style.setProperty(name, pin.owners);
    this.#pins.delete(name);
    const { written, spelt } = this.#before;
    if (this.#pins.size > 0 || style.cssText !== spelt) return;
    if (element.getAttribute("style") === written) return;
    if (written === null) element.removeAttribute("style");
    else element.setAttribute("style", written);
  }

  /** Sets it, or with `null` removes it. */
  toggle(name: string, value: string | null): void {
    if (value === null) this.remove(name);
    else this.set(name, value);
  }

  clear(): void {
    for (const name of this.#pins.keys()) this.remove(name);
  }
}
