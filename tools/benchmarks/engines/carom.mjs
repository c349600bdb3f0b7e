import { readFileSync } from "node:fs";
import { join } from "node:path";
import * as library from "../../../dist/carom.js";
import { frameSeconds } from "./scene.mjs";

export { library };

export const libraryUrl = new URL("../../../dist/carom.js", import.meta.url);

/** One frame as a program that draws would run it. */
export function frame(world) {
  world.step(frameSeconds);
  return world.arrays();
}

export const engineOf = ({ createWorld } = library) => ({
  async create(scene) {
    const world = await createWorld(scene);
    return {
      step: () => frame(world),
      read: () => world.circles(),
      dispose: () => world.dispose(),
    };
  },
});

/** The `carom.js` in another folder. As text, it is a module whatever package it lies in. */
export function otherBuild(folder) {
  const text = readFileSync(join(folder, "carom.js"), "base64");
  return import(`data:text/javascript;base64,${text}`);
}

let copies = 0;

/** A copy of the library with a wasm memory of its own, as a memory never shrinks. */
export async function freshLibrary() {
  const copy = await import(`${libraryUrl}?copy=${++copies}`);
  (await copy.createWorld()).dispose();
  return copy;
}

/** What `use` gives for the worlds of these scenes, which are then disposed of. */
export async function withWorlds(scenes, use) {
  const worlds = await Promise.all(scenes.map((scene) => library.createWorld(scene)));
  const result = use(worlds);
  for (const world of worlds) world.dispose();
  return result;
}
