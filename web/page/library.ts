/** The page holds the library as a script of its own, which "Embed" can copy. */

import type * as engine from "carom";
import type * as canvas from "carom/canvas";
import type * as scene from "carom/scene";

declare const Carom: typeof engine & typeof canvas & typeof scene;

export const { boundsFor, createWorld, mount, parseScene, tutorialBounds, tutorialScene } = Carom;
