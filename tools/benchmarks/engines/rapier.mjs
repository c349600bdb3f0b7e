import { frameSeconds, motion, translate } from "./scene.mjs";

/** Its plain and SIMD builds are two packages with one interface. */
export async function engineOf(packageName) {
  const { default: rapier } = await import(packageName);
  await rapier.init();
  return { create: (scene, unit) => create(rapier, scene, unit) };
}

function create({ ColliderDesc, JointData, RigidBodyDesc, World }, scene, unit) {
  const { gravity, restitution, friction, spin, ...shapes } = translate(scene, unit);
  const world = new World(gravity);
  world.timestep = frameSeconds;
  const add = (collider, body) =>
    world.createCollider(collider.setRestitution(restitution).setFriction(friction), body);

  const drum = spin
    ? world.createRigidBody(RigidBodyDesc.kinematicVelocityBased().setAngvel(spin))
    : undefined;
  for (const { x, y, halfWidth, halfHeight } of shapes.walls) {
    add(ColliderDesc.cuboid(halfWidth, halfHeight).setTranslation(x, y), drum);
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

  const ground = world.createRigidBody(RigidBodyDesc.fixed());
  for (const { a, b, anchor, length } of shapes.ropes) {
    const rope = JointData.rope(length, anchor, { x: 0, y: 0 });
    world.createImpulseJoint(rope, bodies[b] ?? ground, bodies[a], true);
  }

  return {
    step: () => world.step(),
    read: () => bodies.map((b) => motion(b.translation(), b.linvel(), b.angvel(), unit)),
    dispose: () => world.free(),
  };
}
