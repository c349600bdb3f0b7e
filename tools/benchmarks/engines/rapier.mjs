import rapier from "@dimforge/rapier2d-compat";
import { frameSeconds, motion, translate } from "./scene.mjs";

await rapier.init();
const { ColliderDesc, RigidBodyDesc, World } = rapier;

export function create(scene, unit) {
  const { gravity, restitution, friction, ...shapes } = translate(scene, unit);
  const world = new World(gravity);
  world.timestep = frameSeconds;
  const add = (collider, body) =>
    world.createCollider(collider.setRestitution(restitution).setFriction(friction), body);

  for (const { x, y, halfWidth, halfHeight } of shapes.walls) {
    add(ColliderDesc.cuboid(halfWidth, halfHeight).setTranslation(x, y));
  }
  for (const { position, radius } of shapes.pegs) {
    add(ColliderDesc.ball(radius).setTranslation(position.x, position.y));
  }
  for (const [from, to] of shapes.segments) add(ColliderDesc.segment(from, to));

  const bodies = shapes.circles.map(({ position, velocity, radius }) => {
    const description = RigidBodyDesc.dynamic()
      .setTranslation(position.x, position.y)
      .setLinvel(velocity.x, velocity.y);
    const body = world.createRigidBody(description);
    add(ColliderDesc.ball(radius), body);
    return body;
  });

  return {
    step: () => world.step(),
    read: () => bodies.map((b) => motion(b.translation(), b.linvel(), b.angvel(), unit)),
    dispose: () => world.free(),
  };
}
