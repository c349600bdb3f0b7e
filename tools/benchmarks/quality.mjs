// What an engine did to the physics, judged from the circles alone.

import { mean, sum } from "./timing.mjs";
import { box } from "./workloads.mjs";

const squaredSpeed = ({ vx = 0, vy = 0 }) => vx * vx + vy * vy;

const rmsSpeed = (circles) => Math.sqrt(sum(circles.map(squaredSpeed)) / circles.length);

/** The deepest overlap of two circles, as a share of the smaller radius. */
export function deepestOverlap(circles) {
  const byLeft = circles.toSorted((a, b) => a.cx - a.r - (b.cx - b.r));
  let deepest = 0;
  byLeft.forEach((a, index) => {
    for (let next = index + 1; next < byLeft.length; next++) {
      const b = byLeft[next];
      if (b.cx - b.r >= a.cx + a.r) break;
      if (Math.abs(a.cy - b.cy) >= a.r + b.r) continue;
      const depth = a.r + b.r - Math.hypot(a.cx - b.cx, a.cy - b.cy);
      deepest = Math.max(deepest, depth / Math.min(a.r, b.r));
    }
  });
  return deepest;
}

/**
 * How far a circle strays from steady motion in a frame, as a share of its radius: the
 * root mean square of its position's second difference. `frames` are lists of the same circles.
 */
export function shake(frames) {
  const ofCircle = ({ r }, index) => {
    const squares = frames.slice(2).map((_, at) => {
      const [a, b, c] = frames.slice(at, at + 3).map((circles) => circles[index]);
      return (a.cx - 2 * b.cx + c.cx) ** 2 + (a.cy - 2 * b.cy + c.cy) ** 2;
    });
    return mean(squares) / r ** 2;
  };
  return Math.sqrt(mean(frames[0].map(ofCircle)));
}

/** How much longer than it should be the most stretched link is. */
function worstStretch(links, circles) {
  return links.reduce((worst, { a, b, x, y, length }) => {
    const end = circles[b] ?? { cx: x, cy: y };
    return Math.max(worst, Math.hypot(circles[a].cx - end.cx, circles[a].cy - end.cy) / length - 1);
  }, 0);
}

/** `motions` are the scene's circles after `seconds`; the scene's first polygon is its box. */
export function quality(scene, motions, seconds = 0) {
  // A rope has none. Its heights count from where it would hang to, and a little more.
  const reach = () => box(sum(scene.links.map(({ length }) => length)) * 1.25);
  const [{ x, y, spin = 0 }] = scene.fixedPolygons ?? [reach()];
  const [halfWidth, halfHeight] = [x[2], y[2]];
  const isInside = ({ cx, cy }, turn) =>
    Math.abs(cx * Math.cos(turn) + cy * Math.sin(turn)) < halfWidth &&
    Math.abs(cy * Math.cos(turn) - cx * Math.sin(turn)) < halfHeight;
  const weight = -(scene.gravity?.y ?? 0);
  const energyOf = (c) =>
    c.r ** 2 *
    (squaredSpeed(c) / 2 + (c.r * (c.spin ?? 0)) ** 2 / 4 + weight * (c.cy + halfHeight));
  const boxed = scene.circles
    .map((start, index) => ({ start, end: { ...motions[index], r: start.r } }))
    .filter(({ start }) => isInside(start, 0));
  const inside = boxed.map(({ end }) => end).filter((end) => isInside(end, spin * seconds));
  return {
    energyKept: sum(inside.map(energyOf)) / sum(boxed.map(({ start }) => energyOf(start))),
    overlap: deepestOverlap(inside),
    escaped: boxed.length - inside.length,
    rmsSpeed: rmsSpeed(inside),
    ...(scene.links && { stretch: worstStretch(scene.links, motions) }),
  };
}
