import Matter from "matter-js";
import { frameSeconds, motion, translate } from "./scene.mjs";

const { Bodies, Body, Composite, Engine, Resolver, Vector } = Matter;
const defaultThreshold = Resolver._restingThresh;

// matter-js counts speeds by the frame and gravity by the millisecond.
export function create(scene, unit) {
  const { gravity, restitution, friction, isElastic, ...shapes } = translate(scene, unit);
  Resolver._restingThresh = isElastic ? 0.001 : defaultThreshold;
  const engine = Engine.create({ gravity: { ...gravity, scale: 1e-6 }, enableSleeping: true });
  const material = { restitution, friction, frictionAir: 0, frictionStatic: friction ? 0.5 : 0 };

  const fixed = [
    ...shapes.walls.map((w) => Bodies.rectangle(w.x, w.y, 2 * w.halfWidth, 2 * w.halfHeight)),
    ...shapes.pegs.map(({ position, radius }) => Bodies.circle(position.x, position.y, radius)),
    ...shapes.segments.map(([from, to]) => {
      const { x, y } = Vector.div(Vector.add(from, to), 2);
      const length = Vector.magnitude(Vector.sub(to, from));
      return Bodies.rectangle(x, y, length, 1 / unit, { angle: Vector.angle(from, to) });
    }),
  ];
  for (const body of fixed) Body.set(body, { isStatic: true, ...material });

  const bodies = shapes.circles.map(({ position, velocity, radius }) => {
    const body = Bodies.circle(position.x, position.y, radius, material);
    // Its circles are polygons, whose corners would turn speed into spin.
    if (friction === 0) Body.setInertia(body, Infinity);
    Body.setVelocity(body, Vector.mult(velocity, frameSeconds));
    return body;
  });
  Composite.add(engine.world, [...fixed, ...bodies]);

  return {
    step: () => Engine.update(engine, 1000 * frameSeconds),
    read: () =>
      bodies.map((body) => {
        const velocity = Vector.div(Body.getVelocity(body), frameSeconds);
        return motion(body.position, velocity, Body.getAngularVelocity(body) / frameSeconds, unit);
      }),
  };
}
