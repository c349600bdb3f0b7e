/** What ties a view to its world, from another bundle and through any Proxy, such as Vue's. */

import type { World } from "./types.ts";

export const TIE: unique symbol = Symbol.for("carom.tie");

export type Change = "edit" | "step";

export interface Tie {
  /** The world itself, with no Proxy round it. */
  readonly world: World;
  /** Told as a change begins, so they may only take note. */
  readonly watchers: Set<(change: Change) => void>;
}

/** The key holds a function, as a deep Proxy would wrap an object in its turn. */
export function tieOf(world: World): Tie {
  return (world as World & { [TIE]: () => Tie })[TIE]();
}
