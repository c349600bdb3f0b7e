/** Worlds on a page. Importing this registers <carom-world>, where there is a DOM. */

import { defineElement } from "../element/element.ts";

export * from "../canvas/index.ts";
export * from "../dom/index.ts";
export type { CaromWorldAttributes, CaromWorldElement } from "../element/types.ts";

defineElement();
