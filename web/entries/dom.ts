/** A page's own elements as the balls. The code is in `carom/canvas`, whose element needs it. */

export { type ElementsOptions, type ElementsView, mountElements } from "carom/canvas";
