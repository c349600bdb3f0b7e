import { lastFrame, repeat } from "../timing.mjs";
import { gas, pile } from "../workloads.mjs";

/** A scene in the named engine, as `{ step, read }` and perhaps `dispose`. */
export async function start({ name, unit }, scene) {
  const { create } = await import(`./${name}.mjs`);
  return create(scene, unit);
}

/** Lets the JavaScript engine finish optimising, so that the first case is not the slowest. */
export async function warmUp(engine) {
  for (const scene of [gas({ side: 20 }), pile({ columns: 12, rows: 12 })]) {
    const run = await start(engine, scene);
    repeat(lastFrame, run.step);
    run.dispose?.();
  }
}
