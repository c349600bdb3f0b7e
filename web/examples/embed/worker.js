// Steps and draws off the main thread.

import { createWorld } from "../../carom.js";
import { draw } from "../../canvas.js";

// The handler comes before any `await`, or the page's message could arrive with nobody listening.
onmessage = async ({ data: canvas }) => {
  const world = await createWorld({ fixedCircles: [{ cx: 0, cy: 0, r: 150 }] });
  for (let cx = -120; cx <= 120; cx += 30) {
    world.addCircle({ cx, cy: 0, r: 12, vx: 40, vy: cx + 15, color: "#0096ff" });
  }

  const context = canvas.getContext("2d");
  let before = performance.now();
  requestAnimationFrame(function frame() {
    const now = performance.now();
    world.step(Math.min(now - before, 50) / 1000);
    before = now;
    draw(context, world);
    requestAnimationFrame(frame);
  });
};
