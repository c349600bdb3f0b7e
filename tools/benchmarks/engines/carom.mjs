import { createWorld } from "../../../dist/carom.js";
import { frameSeconds } from "./scene.mjs";

export { createWorld };

export const libraryUrl = new URL("../../../dist/carom.js", import.meta.url);

/** One frame as a program that draws would run it. */
export function frame(world) {
  world.step(frameSeconds);
  return world.arrays();
}

export async function create(scene) {
  const world = await createWorld(scene);
  return { step: () => frame(world), read: () => world.circles(), dispose: () => world.dispose() };
}

let copies = 0;

/** A copy of the library with a wasm memory of its own, as a memory never shrinks. */
export async function freshLibrary() {
  const library = await import(`${libraryUrl}?copy=${++copies}`);
  (await library.createWorld()).dispose();
  return library;
}

/** What `use` gives for the worlds of these scenes, which are then disposed of. */
export async function withWorlds(scenes, use) {
  const worlds = await Promise.all(scenes.map((scene) => createWorld(scene)));
  const result = use(worlds);
  for (const world of worlds) world.dispose();
  return result;
}
