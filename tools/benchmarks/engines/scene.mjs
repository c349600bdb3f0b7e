// A workload in the terms that the peers use.

export const frameSeconds = 1 / 60;

function wallsOf(box, unit) {
  const [width, height, thickness] = [box.x[2] / unit, box.y[2] / unit, 20 / unit];
  return [-1, 1].flatMap((side) => [
    { x: side * (width + thickness), y: 0, halfWidth: thickness, halfHeight: height + thickness },
    { x: 0, y: side * (height + thickness), halfWidth: width + thickness, halfHeight: thickness },
  ]);
}

/**
 * The scene with its lengths divided by `unit`. Its box becomes four thick walls, which hold a
 * peer's circles better than thin edges do, and its rings become solid pegs. A rope has no `b` where
 * it ends at its `anchor`.
 */
export function translate(scene, unit) {
  const [box, ...segments] = scene.fixedPolygons ?? [];
  const point = (x, y) => ({ x: x / unit, y: y / unit });
  const disc = ({ cx, cy, r }) => ({ position: point(cx, cy), radius: r / unit });
  const { gravity = { x: 0, y: 0 }, restitution = 1, friction = 0 } = scene;
  return {
    gravity: point(gravity.x, gravity.y),
    restitution,
    friction,
    isElastic: restitution > 0.9,
    spin: box?.spin ?? 0,
    ropes: (scene.links ?? []).map(({ a, b, x = 0, y = 0, length }) => ({
      a,
      b,
      anchor: point(x, y),
      length: length / unit,
    })),
    circles: scene.circles.map((c) => ({ ...disc(c), velocity: point(c.vx ?? 0, c.vy ?? 0) })),
    pegs: (scene.fixedCircles ?? []).map(disc),
    segments: segments.map(({ x, y }) => [point(x[0], y[0]), point(x[1], y[1])]),
    walls: box ? wallsOf(box, unit) : [],
  };
}

/** A peer's circle, back in the scene's units. */
export function motion(position, velocity, spin, unit) {
  const [cx, cy, vx, vy] = [position.x, position.y, velocity.x, velocity.y].map((n) => n * unit);
  return { cx, cy, vx, vy, spin };
}
