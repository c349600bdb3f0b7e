/** The element's attributes, as the values of its properties. */

import { canDraw } from "../canvas/pen.ts";
import { isSelector } from "../dom/options.ts";
import { ON_WITH_BALLS } from "./balls.ts";
import type { CaromWorldAttributes } from "./types.ts";

export type Name = keyof CaromWorldAttributes;

interface Kind<Value> {
  /** The value of an attribute that is missing, or wrong. */
  absent: Value;
  expected: string;
  /** Gives `undefined` for wrong text. */
  read: (text: string, attribute: string) => Value | undefined;
}

const flag: Kind<boolean> = {
  absent: false,
  expected: 'empty, "true" or "false"',
  read(text, attribute) {
    const word = text.toLowerCase();
    // Some frameworks write `debug="false"` where they mean no attribute.
    if (word === "false") return false;
    return ["", "true", attribute].includes(word) || undefined;
  },
};

const flagOr = <Word extends string>(word: Word): Kind<boolean | Word> => ({
  absent: false,
  expected: `"${word}", ${flag.expected}`,
  read: (text, attribute) => (text.toLowerCase() === word ? word : flag.read(text, attribute)),
});

const oneOf = <Word extends string>(...words: Word[]): Kind<Word> => ({
  absent: words[0],
  expected: `"${words.join('" or "')}"`,
  read: (text) => words.find((word) => word === text.toLowerCase()),
});

const length: Kind<number | string | null> = {
  absent: null,
  expected: "a number of pixels or a CSS length",
  read(text) {
    if (text.trim() === "") return null;
    if (Number.isFinite(+text)) return +text >= 0 ? +text : undefined;
    return !canDraw() || CSS.supports("width", text) ? text : undefined;
  },
};

const selector: Kind<string> = {
  absent: "",
  expected: "a CSS selector",
  read: (text) => (isSelector(text) ? text : undefined),
};

const kinds: { [N in Name]: Kind<CaromWorldAttributes[N]> } = {
  src: { absent: "", expected: "a URL", read: (text) => text },
  balls: selector,
  obstacles: selector,
  debug: flag,
  axes: flag,
  upright: flag,
  imageFit: oneOf("cover", "contain"),
  interactive: flagOr("circles"),
  fit: flag,
  paused: flag,
  walls: flagOr("open"),
  width: length,
  height: length,
};

export const NAMES = Object.keys(kinds) as Name[];
/** Those that are options of the view too. */
export const OPTIONS = ["debug", "axes", "upright", "imageFit", "interactive", "walls"] as const;

export const attributeOf = (name: Name): string =>
  name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

/** What the attribute says, or `undefined` if it is missing or wrong. */
export function givenValue(element: Element, name: Name): CaromWorldAttributes[Name] | undefined {
  const attribute = attributeOf(name);
  const text = element.getAttribute(attribute);
  return text === null ? undefined : kinds[name].read(text, attribute);
}

/** A sentence for each attribute that is wrong. */
export function mistakesOf(element: Element): string[] {
  return NAMES.flatMap((name) => {
    const text = element.getAttribute(attributeOf(name));
    if (text === null || givenValue(element, name) !== undefined) return [];
    return `${attributeOf(name)}="${text}" is not understood: it must be ${kinds[name].expected}.`;
  });
}

/** Gives each attribute a property. */
export function reflectAttributes(prototype: HTMLElement): void {
  for (const name of NAMES) {
    const attribute = attributeOf(name);
    const canBeOn = ON_WITH_BALLS.some((known) => known === name);
    Object.defineProperty(prototype, name, {
      get(this: HTMLElement) {
        const isOn = canBeOn && !!givenValue(this, "balls");
        return givenValue(this, name) ?? (isOn || kinds[name].absent);
      },
      // To remove a property, Preact assigns "" and React `undefined`.
      set(this: HTMLElement, value: CaromWorldAttributes[Name] | undefined) {
        if (value || (value === false && canBeOn)) {
          this.setAttribute(attribute, value === true ? "" : String(value));
        } else this.removeAttribute(attribute);
      },
    });
  }
}
