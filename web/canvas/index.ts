/** Worlds on a canvas. */

export type { Bounds } from "carom";
export { draw } from "./draw.ts";
export { boundsFor } from "./framing.ts";
export type { DrawOptions, FixedShape, Frame, ViewOptions } from "./options.ts";
export { tutorialBounds, tutorialScene } from "./tutorial-scene.ts";
export type { View, ViewStats } from "./view-types.ts";
export { mount } from "./view.ts";
