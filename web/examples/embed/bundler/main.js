// Vite, esbuild and webpack each bundle this with no plugin or loader.

import { createWorld } from "carom";
import { mount, tutorialBounds, tutorialScene } from "carom/canvas";

createWorld(tutorialScene).then((world) => {
  mount(document.querySelector("canvas"), world, { bounds: tutorialBounds, interactive: true });
});
