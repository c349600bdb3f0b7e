/** A page's own elements as the balls. Importing this where there is no DOM does nothing. */

export type { ElementsOptions } from "./options.ts";
export { type ElementsView, mountElements } from "./view.ts";
