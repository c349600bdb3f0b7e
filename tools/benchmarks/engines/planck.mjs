import { Box, Circle, Edge, RopeJoint, Settings, World } from "planck";
import { frameSeconds, motion, translate } from "./scene.mjs";

const defaultThreshold = Settings.velocityThreshold;
const advisedIterations = [8, 3];

export function create(scene, unit) {
  const { gravity, restitution, friction, isElastic, spin, ...shapes } = translate(scene, unit);
  Settings.velocityThreshold = isElastic ? 0 : defaultThreshold;
  const world = new World({ gravity, allowSleep: true });
  const material = { density: 1, restitution, friction };

  // A body for each, as planck walks all of a body's contacts whenever one of them begins.
  const addFixed = (shape, body) => world.createBody(body).createFixture(shape, material);
  const drum = spin ? { type: "kinematic", angularVelocity: spin } : {};
  for (const wall of shapes.walls) addFixed(new Box(wall.halfWidth, wall.halfHeight, wall), drum);
  for (const { position, radius } of shapes.pegs) addFixed(new Circle(position, radius));
  for (const [from, to] of shapes.segments) addFixed(new Edge(from, to));

  const bodies = shapes.circles.map(({ position, velocity, radius }) => {
    const body = world.createDynamicBody({ position, linearVelocity: velocity });
    body.createFixture(new Circle(radius), material);
    return body;
  });

  const ground = world.createBody();
  for (const { a, b, anchor, length } of shapes.ropes) {
    const ends = { bodyA: bodies[b] ?? ground, bodyB: bodies[a] };
    const anchors = { localAnchorA: anchor, localAnchorB: { x: 0, y: 0 } };
    world.createJoint(
      new RopeJoint({ ...ends, ...anchors, maxLength: length, collideConnected: true }),
    );
  }

  return {
    step: () => world.step(frameSeconds, ...advisedIterations),
    read: () =>
      bodies.map((b) =>
        motion(b.getPosition(), b.getLinearVelocity(), b.getAngularVelocity(), unit),
      ),
  };
}
