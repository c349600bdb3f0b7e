/** A box to type a value into, which says beneath itself why a value was refused. */

import { element } from "./dom.ts";
import { clearNotice } from "./notice.ts";
import { refusalOf } from "./refusal.ts";

export type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** A checkbox reads and writes "true" or "false". */
export interface Binding {
  read: () => string;
  /** For messages. By default it is the text of the control's label. */
  label?: string;
  /** Throws to refuse. */
  write: (text: string) => void;
}

/** As many digits as a box holds. The rest are lost only if that very box is typed in. */
export function showNumber(value: number | undefined): string {
  if (value === undefined) return "";
  if (Number.isInteger(value)) return String(value);
  const rounded = Number(value.toPrecision(Math.abs(value) < 1 ? 5 : 6));
  return Math.abs(rounded) < 1e-4 ? rounded.toExponential() : String(rounded);
}

/** Less any unit, as in "Spin, rad/s". */
export function withoutUnit(label: string): string {
  return label.split(",")[0].trim();
}

function labelOf({ labels, ariaLabel }: Control): string {
  return withoutUnit(ariaLabel ?? labels?.[0]?.textContent ?? "This");
}

export class Entry {
  readonly #control: Control;
  readonly #binding: Binding;
  readonly #problem = element("p", { className: "problem" });

  constructor(control: Control, binding: Binding) {
    this.#control = control;
    this.#binding = binding;
    this.#problem.setAttribute("role", "alert");
    if (control.type === "text") control.enterKeyHint = "done";
    // What has been typed is left alone until it is taken or given up.
    control.addEventListener("input", () => control.classList.add("typed"));
    control.addEventListener("change", () => this.#commit());
    control.addEventListener("blur", () => {
      if (!this.#problem.isConnected) this.revert();
    });
    (control as HTMLElement).addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !control.classList.contains("typed")) return;
      event.stopPropagation();
      this.revert();
    });
  }

  /** A value that keeps changing would be hard to type over, so say if it `isStill`. */
  refresh(isStill: boolean): void {
    const control = this.#control;
    if (control.classList.contains("typed")) return;
    if (!isStill && control === document.activeElement) return;
    const text = this.#binding.read();
    if ("checked" in control && control.type === "checkbox") control.checked = text === "true";
    else if (control.value !== text) control.value = text;
  }

  revert(): void {
    this.#control.classList.remove("typed");
    this.#control.removeAttribute("aria-invalid");
    this.#problem.remove();
    this.refresh(true);
  }

  #commit(): void {
    const control = this.#control;
    const isBox = "checked" in control && control.type === "checkbox";
    const text = isBox ? String(control.checked) : control.value;
    try {
      clearNotice();
      this.#binding.write(text);
      this.revert();
    } catch (error) {
      // Wrong text stays, to be mended; a choice goes back to what is true.
      if (isBox || control instanceof HTMLSelectElement) this.revert();
      else control.setAttribute("aria-invalid", "true");
      this.#problem.textContent = refusalOf(error, this.#binding.label ?? labelOf(control), text);
      control.closest(".field")?.append(this.#problem);
    }
  }
}
