/** Balls with logos, made from a list of links, in a section of a long page. */

import { createWorld } from "carom";
import { mountGame } from "../common/view.ts";

const canvas = document.querySelector("canvas")!;
const logos = [...document.querySelectorAll<HTMLImageElement>("#logos a img")];
const balls = [...logos, ...logos, ...logos];
// Together they cover 40% of the section, whatever its size.
const radius = (): number =>
  Math.sqrt((0.4 * canvas.clientWidth * canvas.clientHeight) / (Math.PI * balls.length)) || 1;

const world = await createWorld({ gravity: { x: 0, y: -1400 }, restitution: 0.45, friction: 0.3 });
const ids = balls.map((logo, i) => {
  const cx = (((0.618 * i) % 1) - 0.5) * (canvas.clientWidth - 2 * radius());
  const cy = canvas.clientHeight / 2 + (i + 1) * radius();
  return world.addCircle({ cx, cy, r: radius(), color: "gray", image: logo.src, data: logo });
});
new ResizeObserver(() => ids.forEach((id) => world.set(id, { r: radius() }))).observe(canvas);

// A view rests until it is scrolled to, so that is when they drop.
const view = mountGame(canvas, world, { interactive: "circles", walls: "open" });
view.options.onTap = ({ data }) => (data as HTMLElement).click();
if (matchMedia("(prefers-reduced-motion: reduce)").matches) {
  while (world.time < 10) view.step();
  view.play();
}
Object.assign(globalThis, { world, view });
