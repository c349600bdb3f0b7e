import loadBox2D from "box2d3-wasm";
import { frameSeconds, motion, translate } from "./scene.mjs";

// In Node this is the package's SIMD build. It runs on one thread, as every engine here does.
const b2 = await loadBox2D();
const advisedSubsteps = 4;

export function create(scene, unit) {
  const { gravity, restitution, friction, isElastic, spin, ...shapes } = translate(scene, unit);
  const temporaries = [];
  const temporary = (handle) => (temporaries.push(handle), handle);
  const vector = ({ x, y }) => temporary(new b2.b2Vec2(x, y));

  const worldDef = temporary(b2.b2DefaultWorldDef());
  worldDef.gravity = vector(gravity);
  if (isElastic) worldDef.restitutionThreshold = 0;
  const world = b2.b2CreateWorld(worldDef);

  const shapeDef = temporary(b2.b2DefaultShapeDef());
  shapeDef.material.restitution = restitution;
  shapeDef.material.friction = friction;
  const addDisc = (body, center, radius) => {
    const circle = Object.assign(temporary(new b2.b2Circle()), { center: vector(center), radius });
    b2.b2CreateCircleShape(body, shapeDef, circle);
  };

  const bodyDef = temporary(b2.b2DefaultBodyDef());
  const ground = b2.b2CreateBody(world, bodyDef);
  const drum = spin ? b2.b2CreateBody(world, bodyDef) : ground;
  if (spin) {
    b2.b2Body_SetType(drum, b2.b2BodyType.b2_kinematicBody);
    b2.b2Body_SetAngularVelocity(drum, spin);
  }
  for (const wall of shapes.walls) {
    const box = b2.b2MakeOffsetBox(wall.halfWidth, wall.halfHeight, vector(wall), bodyDef.rotation);
    b2.b2CreatePolygonShape(drum, shapeDef, temporary(box));
  }
  for (const { position, radius } of shapes.pegs) addDisc(ground, position, radius);
  for (const ends of shapes.segments) {
    const [point1, point2] = ends.map(vector);
    const segment = Object.assign(temporary(new b2.b2Segment()), { point1, point2 });
    b2.b2CreateSegmentShape(ground, shapeDef, segment);
  }

  bodyDef.type = b2.b2BodyType.b2_dynamicBody;
  bodyDef.linearDamping = bodyDef.angularDamping = scene.damping ?? 0;
  const bodies = shapes.circles.map(({ position, velocity, radius }) => {
    bodyDef.position = vector(position);
    bodyDef.linearVelocity = vector(velocity);
    const body = b2.b2CreateBody(world, bodyDef);
    addDisc(body, { x: 0, y: 0 }, radius);
    return body;
  });

  // A rope is a distance joint with a limit, and a spring of no stiffness.
  for (const { a, b, anchor, length } of shapes.ropes) {
    const rope = temporary(b2.b2DefaultDistanceJointDef());
    rope.base.bodyIdA = bodies[b] ?? ground;
    rope.base.localFrameA.p = vector(anchor);
    rope.base.bodyIdB = bodies[a];
    rope.base.collideConnected = true;
    Object.assign(rope, {
      length,
      maxLength: length,
      enableLimit: true,
      enableSpring: true,
      hertz: 0,
    });
    b2.b2CreateDistanceJoint(world, rope);
  }

  return {
    step: () => b2.b2World_Step(world, frameSeconds, advisedSubsteps),
    read: () =>
      bodies.map((body) => {
        const position = temporary(b2.b2Body_GetPosition(body));
        const velocity = temporary(b2.b2Body_GetLinearVelocity(body));
        return motion(position, velocity, b2.b2Body_GetAngularVelocity(body), unit);
      }),
    dispose() {
      b2.b2DestroyWorld(world);
      for (const handle of temporaries) handle.delete();
    },
  };
}
