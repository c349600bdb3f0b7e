/** Carom: an exact, fast and tiny physics engine for circles. */

import { startEngine } from "./engine.ts";
import type { Scene, World as AnyWorld } from "./types.ts";
import { World } from "./world.ts";

export { memoryBytes } from "./engine.ts";
export type * from "./types.ts";

/** Makes a world, empty or from a scene. The first call also starts the WebAssembly module. */
export async function createWorld(scene: Scene | Uint8Array | ArrayBuffer = {}): Promise<AnyWorld> {
  await startEngine();
  return World.from(scene) as unknown as AnyWorld;
}
