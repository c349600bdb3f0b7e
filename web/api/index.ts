/** Carom: an exact, fast and tiny physics engine for circles. */

import { heapBytes, startEngine } from "./engine.ts";
import type { Scene, World as AnyWorld } from "./types.ts";
import { World } from "./world.ts";

export type * from "./types.ts";

/**
 * Makes a world: empty, from a scene, or from a snapshot. The first call also starts the
 * WebAssembly module.
 */
export async function createWorld(scene: Scene | Uint8Array | ArrayBuffer = {}): Promise<AnyWorld> {
  await startEngine();
  return World.from(scene);
}

/** The size of the wasm memory that all worlds share. It grows, and never shrinks. */
export function memoryBytes(): number {
  return heapBytes();
}
