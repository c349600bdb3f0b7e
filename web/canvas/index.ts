/** Worlds on a canvas. Importing this registers <carom-world>, where there is a DOM. */

import { defineElement } from "./element/element.ts";

export type { Bounds } from "carom";
export { draw } from "./draw.ts";
export type { CaromWorldElement } from "./element/types.ts";
export { boundsFor } from "./framing.ts";
export type { DrawOptions, FixedShape, Frame, ViewOptions } from "./options.ts";
export { tutorialBounds, tutorialScene } from "./tutorial-scene.ts";
export { mount, type View, type ViewStats } from "./view.ts";

defineElement();
