import Matter from "matter-js";
import { frameSeconds, motion, translate } from "./scene.mjs";

const { Bodies, Body, Composite, Constraint, Engine, Resolver, Vector } = Matter;
const defaultThreshold = Resolver._restingThresh;

// matter-js counts speeds by the frame and gravity by the millisecond.
export function create(scene, unit) {
  const { gravity, restitution, friction, isElastic, spin, ...shapes } = translate(scene, unit);
  Resolver._restingThresh = isElastic ? 0.001 : defaultThreshold;
  // A static body that is turned wakes nothing.
  const engine = Engine.create({ gravity: { ...gravity, scale: 1e-6 }, enableSleeping: !spin });
  const material = { restitution, friction, frictionAir: 0, frictionStatic: friction ? 0.5 : 0 };

  const walls = shapes.walls.map((w) =>
    Bodies.rectangle(w.x, w.y, 2 * w.halfWidth, 2 * w.halfHeight),
  );
  const fixed = [
    ...walls,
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
  // It has no rope, so these are rods.
  const rods = shapes.ropes.map(({ a, b, anchor, length }) =>
    Constraint.create({ bodyA: bodies[b], pointA: anchor, bodyB: bodies[a], length }),
  );
  Composite.add(engine.world, [...fixed, ...bodies, ...rods]);

  return {
    step() {
      for (const wall of spin ? walls : []) {
        const turn = spin * frameSeconds;
        Body.setPosition(wall, Vector.rotate(wall.position, turn), true);
        Body.setAngle(wall, wall.angle + turn, true);
      }
      Engine.update(engine, 1000 * frameSeconds);
    },
    read: () =>
      bodies.map((body) => {
        const velocity = Vector.div(Body.getVelocity(body), frameSeconds);
        return motion(body.position, velocity, Body.getAngularVelocity(body) / frameSeconds, unit);
      }),
  };
}
