import assert from "node:assert/strict";
import { test } from "node:test";
import { createWorld } from "../../dist/carom.js";

/** Wraps every object that is read from it, as Vue's `ref` does. */
function deepProxy(target) {
  return new Proxy(target, {
    get(...read) {
      const value = Reflect.get(...read);
      return typeof value === "object" && value ? deepProxy(value) : value;
    },
  });
}

test("a world works through a Proxy", async () => {
  const world = deepProxy(await createWorld());
  const id = world.addCircle({ cx: 0, cy: 0, r: 1, vx: 2 });
  world.step(3);
  assert.deepEqual([world.time, world.circles()[0].cx, world.clone().get(id).cx], [3, 6, 6]);
  world.dispose();
  assert.throws(() => world.step(), /disposed/);
});
