import type { World } from "carom";

/** A promise that is settled from outside. Nobody need wait for it, even if it fails. */
export class Outcome {
  isSettled = false;
  resolve!: (world: World) => void;
  reject!: (error: unknown) => void;
  readonly promise = new Promise<World>((resolve, reject) => {
    Object.assign(this, { resolve, reject });
  });

  constructor() {
    this.promise.catch(() => undefined);
  }
}
