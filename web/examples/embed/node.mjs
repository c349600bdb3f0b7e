// node node.mjs

import { createWorld } from "carom";

const world = await createWorld();
world.addCircle({ cx: -20, cy: 0, r: 5, vx: 10 });
const target = world.addCircle({ cx: 0, cy: 0, r: 5 });
world.on("hit", ({ time }) => console.log(`They met after ${time.toFixed(2)} s.`));
world.step(2);
console.log(`The second is now at x = ${world.get(target).cx.toFixed(2)}.`);
