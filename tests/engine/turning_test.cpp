// Fixed shapes that turn, or are on their way to a target.

#include <cmath>
#include <numbers>

#include "support/trial.hpp"

namespace carom::test {
namespace {

using std::numbers::pi;

/// A segment from its pivot at the origin to (100, 0).
FixedPolygon bat(double angle, double spin, double thickness = 0) {
  return {.x = {0, 100}, .y = {0, 0}, .angle = angle, .spin = spin, .r = thickness};
}

/// A point in the frame of a polygon.
Vec seenFrom(const FixedPolygon& polygon, Vec point) {
  const Vec offset = point - Vec{polygon.cx, polygon.cy};
  return {dot(heading(polygon.angle), offset), cross(heading(polygon.angle), offset)};
}

TEST(Turning, ABatGivesTwiceItsSpeedAtThePointOfImpact) {
  for (const double spin : {0.5, 7.0, 60.0, 5000.0}) {
    for (const double thickness : {0, 4}) {
      SCOPED_TRACE(testing::Message() << "spin " << spin << ", thickness " << thickness);
      const Scene scene{{}, {{60, 10 + thickness, 10}}, {}, {bat(-0.5, spin, thickness)}};
      tryIn(everyWay(), scene, [&](Trial& trial) {
        trial.listen();
        trial.run(1.5 / spin);
        EXPECT_TRUE(isNear(trial.velocity(1) / (60 * spin), {0, 2}, 1e-6));
        EXPECT_NEAR(trial.polygon(2).angle, 1, 1e-12);
        ASSERT_EQ(trial.events().size(), 1);
        EXPECT_NEAR(trial.events()[0].time * spin, 0.5, 1e-6);
        EXPECT_TRUE(isNear(trial.events()[0].point, {60, thickness}, 1e-4));
      });
    }
  }
}

// In the frame that turns with the container its walls stand still, and this is the energy there.
TEST(Turning, AnElasticContainerKeepsJacobisIntegral) {
  for (const int sides : {3, 6}) {
    for (const double spin : {0.7, -5.0}) {
      Scene scene{.circles = {{20, 5, 8, 170, 90, 1}}, .fixedPolygons = {regular(sides, 150)}};
      scene.fixedPolygons[0].spin = spin;
      tryIn(everyWay(), scene, [&](Trial& trial) {
        const auto integral = [&] {
          return trial.energy() - spin * cross(trial.centre(1), trial.velocity(1));
        };
        const double start = integral();
        trial.run(60);
        EXPECT_NEAR(integral() / start, 1, 1e-4) << sides << " sides, spin " << spin;
        EXPECT_GT(trial.world().stats().collisions, 20);
      });
    }
  }
}

TEST(Turning, KeepsTheVerticesAsGiven) {
  World world;
  const Id id = world.addFixedPolygon(bat(0.25, 3));
  world.step(10);
  EXPECT_EQ(world.fixedPolygon(id).x, bat(0, 0).x);
  EXPECT_EQ(world.fixedPolygon(id).y, bat(0, 0).y);
  EXPECT_EQ(world.fixedPolygon(id).spin, 3);
  const Vec tip = heading(30.25) * 100;
  EXPECT_EQ(world.queryCircle(tip, 1e-9), std::vector{id});
}

TEST(Turning, AnArcsGapLetsOutOnlyTheCircleThatFindsItOpen) {
  // The circle reaches the ring after 0.95 s, when the gap has turned by that times the spin.
  for (const double turned : {0.0, pi}) {
    const Scene scene{{},
                      {{0, 0, 5, 100}},
                      {{.r = 100,
                        .angle = turned - 0.95 * 2,
                        .spin = 2,
                        .startAngle = 0.5,
                        .endAngle = 2 * pi - 0.5}}};
    tryIn(everyWay(), scene, [&](Trial& trial) {
      trial.run(1.5);
      EXPECT_TRUE(isNear(trial.centre(1), {turned == 0 ? 150.0 : 40.0, 0}, 1e-6));
    });
  }
}

TEST(Turning, AnArcsTipStrikesAsAMovingPointDoes) {
  const Scene scene{
      {}, {{100, 10, 10}}, {{.r = 100, .angle = -1, .spin = 4, .startAngle = -1, .endAngle = 0}}};
  tryIn(everyWay(), scene, [](Trial& trial) {
    trial.run(0.4);
    EXPECT_TRUE(isNear(trial.velocity(1), {0, 2 * 400}, 1e-3));
  });
}

TEST(Turning, ASensorSweepsOverACircleAtItsTrueTimes) {
  for (const double spin : {1.0, 60.0}) {
    Scene scene{{}, {{0, 50, 3}}, {}, {bat(0, spin, 2)}};
    scene.fixedPolygons[0].sensor = true;
    tryIn(everyWay(), scene, [&](Trial& trial) {
      trial.listen();
      trial.run(pi / spin);
      ASSERT_EQ(trial.events().size(), 2);
      EXPECT_NEAR(trial.events()[0].time * spin, pi / 2 - std::asin(0.1), 1e-6);
      EXPECT_NEAR(trial.events()[1].time * spin, pi / 2 + std::asin(0.1), 1e-6);
    });
  }
}

TEST(Turning, ARotorAcrossARingKeepsEachCircleInItsHalf) {
  for (const double spin : {3.0, 60.0, 1000.0, 1e4}) {
    for (const double restitution : {0.0, 0.5, 1.0}) {
      SCOPED_TRACE(testing::Message() << "spin " << spin << ", restitution " << restitution);
      Scene scene{{.gravity = {0, -500}, .restitution = restitution, .friction = 0.1},
                  {},
                  {{.r = 100}},
                  {{.x = {-110, 110}, .y = {0, 0}, .spin = spin}}};
      for (int index = 0; index < 8; ++index) {
        scene.circles.push_back(
            {index * 18.0 - 60, index % 2 == 0 ? 30.0 : -12.0, 2 + index / 2.0});
      }
      tryIn(fewWays(), scene, [&](Trial& trial) {
        trial.run(std::min(2.0, 500 / spin), [&] {
          for (Id id = 1; id <= 8; ++id) {
            ASSERT_EQ(seenFrom(trial.polygon(10), trial.centre(id)).y > 0, id % 2 == 1) << id;
            ASSERT_LT(length(trial.centre(id)), 100) << id;
          }
        });
        if (spin > 60) return;
        EXPECT_NEAR(trial.polygon(10).angle, spin * trial.time(), 1e-9) << "there is room";
      });
    }
  }
}

TEST(Turning, AThinFlipperLetsNoShotThrough) {
  Random random(5);
  for (int round = 0; round < 30; ++round) {
    const double speed = std::pow(10, random(1, 5));
    const double height = random(4, 30);
    // The flipper is too long for the circle to get round its tip.
    Scene scene{{.gravity = {0, -1000}, .restitution = random(0, 1), .friction = random(0, 0.5)},
                {{random(30, 90), height, 3, 0, -speed}},
                {},
                {{.x = {-1e5, 1e5}, .y = {0, 0}, .angle = -0.5}}};
    tryIn(fewWays(), scene, [&](Trial& trial) {
      trial.moveTo(2, {.angle = 0.5}, 1 / 60.0);
      trial.run(0.1, [&] { ASSERT_GT(seenFrom(trial.polygon(2), trial.centre(1)).y, 0) << round; });
      EXPECT_EQ(trial.polygon(2).angle, 0.5);
    });
  }
}

TEST(Turning, ACirclePinchedBetweenARotorAndAWallEntersNeither) {
  for (const double spin : {-2.0, 60.0}) {
    for (const double friction : {0.0, 1.0}) {
      SCOPED_TRACE(testing::Message() << "spin " << spin << ", friction " << friction);
      // Its tips pass the walls with half a radius to spare.
      FixedPolygon rotor = box(55, 2);
      rotor.spin = spin;
      const Scene scene{{.gravity = {0, -1000}, .restitution = 0.3, .friction = friction},
                        {{10, -50, 10}, {-20, -50, 10}, {0, 40, 10}},
                        {},
                        {rotor, box(60, 60)}};
      tryIn(fewWays(), scene, [](Trial& trial) {
        trial.run(4, [&] {
          ASSERT_LT(reachOutOfBox(trial.circles(), 60, 60), 5);
          for (Id id = 1; id <= 3; ++id) {
            const Vec centre = seenFrom(trial.polygon(4), trial.centre(id));
            ASSERT_GT(reachOutOfBox({{centre.x, centre.y}}, 55, 2), 0) << id;
          }
        });
      });
    }
  }
}

TEST(Turning, ADrumOfHundredsLosesNone) {
  for (const double spin : {0.5, 6.0}) {
    Scene scene = pile(17, 17, 1);
    scene.fixedPolygons[0].spin = spin;
    tryIn(fewWays(), scene, [&](Trial& trial) {
      trial.run(3, [&] {
        const FixedPolygon drum = trial.polygon(290);
        for (const Circle& circle : trial.circles()) {
          const Vec centre = seenFrom(drum, centreOf(circle));
          ASSERT_LT(std::max(std::abs(centre.x), std::abs(centre.y)), 110.5 - circle.r / 2) << spin;
        }
      });
      EXPECT_NEAR(trial.polygon(290).angle, 3 * spin, 1e-9);
    });
  }
}

// One impact sends it off at (1 + e) × the flipper's speed there. The flipper's face also moves
// towards the pivot, at spin × thickness, and friction hands on a third of that.
TEST(Flipper, HoldsABallLetsItRollAndShootsItByWhenItIsFlipped) {
  const Vec down = heading(-0.5);
  const Scene scene{{.gravity = {0, -1000}, .restitution = 0.6, .friction = 0.5},
                    {{2, 18, 10}},
                    {},
                    {bat(0.4, 0, 5), {.x = {-100 * down.x, 0}, .y = {-100 * down.y, 0}, .r = 5}}};
  tryIn(everyWay(), scene, [&](Trial& caught) {
    caught.run(4);
    ASSERT_LT(caught.speed(1), 0.01);
    ASSERT_EQ(caught.touching(1), (std::vector<Id>{2, 3}));
    caught.moveTo(2, {.angle = -0.5}, 0.01);
    // Nearer the pivot, or in a longer stroke, the flipper would catch the ball up again.
    caught.run(0.6);
    for (int round = 0; round < 16; ++round) {
      const double speed = dot(caught.velocity(1), down);
      caught.run(0.0113);
      const double rolling = dot(caught.velocity(1), down);
      ASSERT_NEAR(rolling - speed, -1000 * down.y * 2 / 3 * 0.0113, 1000 * kSubstep);
      ASSERT_NEAR(cross(down, caught.centre(1)), 15, 0.01 * 10);

      Trial flipped = caught;
      flipped.moveTo(2, {.angle = 0.2}, 0.7 / 20);
      flipped.run(0.1);
      const Vec expected = leftOf(down) * (1.6 * 20 * dot(caught.centre(1), down)) +
                           down * (rolling - 20 * 5 / 3.0) - Vec{0, 1000 * 0.1};
      ASSERT_TRUE(isNear(flipped.velocity(1), expected, 0.02 * length(expected))) << round;
    }
  });
}

TEST(MoveTo, GoesAtASteadyRateAndEndsOnTarget) {
  const Scene scene{.fixedCircles = {{.cx = 5, .r = 3}}, .fixedPolygons = {bat(0.1, 0)}};
  tryIn(everyWay(), scene, [](Trial& trial) {
    trial.run(0.0137);
    trial.moveTo(1, {35, -40}, 0.1234);
    trial.moveTo(2, {7, 9, -2.9}, 0.2);
    trial.run(0.5, [&] {
      const double elapsed = trial.time() - 0.0137;
      const FixedCircle ring = trial.ring(1);
      ASSERT_TRUE(isNear({ring.cx, ring.cy},
                         Vec{5, 0} + Vec{30, -40} * std::min(1.0, elapsed / 0.1234), 1e-9));
      ASSERT_NEAR(trial.polygon(2).angle, 0.1 - 3 * std::min(1.0, elapsed / 0.2), 1e-12);
    });
  });
}

TEST(MoveTo, EndsOnTheVeryBitsOfItsTargetAndStandsStill) {
  Random random(1);
  for (const double hertz : {30.0, 61.7, 144.0, 1000.0}) {
    World world({.gravity = {0, -100}, .restitution = 0.5});
    const Id id = world.addFixedPolygon(bat(0, 0));
    for (int round = 0; round < 20; ++round) {
      const Target target{random(-99, 99), random(-99, 99), random(-9, 9)};
      const double seconds = random(0.01, 0.3);
      world.moveTo(id, target, seconds);
      for (const double end = world.time() + seconds; world.time() < end;) world.step(1 / hertz);
      const FixedPolygon shape = world.fixedPolygon(id);
      ASSERT_TRUE((Target{shape.cx, shape.cy, shape.angle}) == target);
      ASSERT_TRUE(shape.vx == 0 && shape.vy == 0 && shape.spin == 0 && !shape.move);
    }
  }
}

TEST(MoveTo, StrikesWhatIsJustBeforeItsEndAndNotWhatIsJustBeyond) {
  for (const double beyond : {-1e-3, 1e-3}) {
    const Scene scene{{}, {{60 + beyond, 0, 10}}, {}, {{{0, 0}, {-50, 50}}}};
    tryIn(everyWay(), scene, [&](Trial& trial) {
      trial.moveTo(2, {50, 0}, 0.0123);
      trial.run(0.1);
      EXPECT_NEAR(trial.circle(1).vx, beyond < 0 ? 2 * 50 / 0.0123 : 0, 1e-3);
    });
  }
}

TEST(MoveTo, LeavesWhatItDoesNotNameAtItsOwnRate) {
  World world;
  const Id id = world.addFixedCircle({.r = 5, .vx = 10, .spin = 2});
  world.moveTo(id, {.cy = 7}, 0.5);
  world.step(2);
  EXPECT_NEAR(world.fixedCircle(id).cx, 20, 1e-12);
  EXPECT_EQ(world.fixedCircle(id).cy, 7);
  EXPECT_NEAR(world.fixedCircle(id).angle, 4, 1e-12);
}

TEST(MoveTo, IsReplacedByALaterOneOrAnEditAndIsKeptByACopy) {
  World world;
  const Id id = world.addFixedCircle({.r = 5});
  world.moveTo(id, {.cx = 100}, 1);
  world.step(0.25);
  FixedCircle onTheWay = world.fixedCircle(id);
  EXPECT_NEAR(onTheWay.move.value_or(Move{}).seconds, 0.75, 1e-12);
  const Id copy = world.addFixedCircle(onTheWay);
  const Id edited = world.addFixedCircle(onTheWay);
  world.moveTo(id, {.cx = -10}, 0.1);
  onTheWay.move.reset();
  onTheWay.vx = 4;
  world.set(edited, onTheWay);
  world.step(2);
  EXPECT_EQ(world.fixedCircle(id).cx, -10);
  EXPECT_EQ(world.fixedCircle(copy).cx, 100);
  EXPECT_NEAR(world.fixedCircle(edited).cx, 33, 1e-12);
}

/// A circle in a well of its own width, under a bat that would touch it at the angle 0 and cy 20.
Scene trapUnder(const FixedPolygon& lid) {
  return {{.restitution = 0}, {{60, 10, 10}}, {}, {lid, {{50, 50, 70, 70}, {12, 0, 0, 12}}}};
}

void expectOneHalt(const Trial& trial, double time, double tolerance) {
  const std::vector<Event> halts = trial.events(EventType::kBlocked);
  ASSERT_EQ(halts.size(), 1);
  EXPECT_EQ(halts[0].a, 1);
  EXPECT_EQ(halts[0].b, 2);
  EXPECT_NEAR(halts[0].time, time, tolerance);
}

/// What the circle may give, at the lid and at the floor.
constexpr double kGive = 2 * kPileOverlap * 10;

TEST(Blocked, AShapeWithOnlyAVelocityStopsForGood) {
  const FixedPolygon lid{.x = {0, 100}, .y = {0, 0}, .cy = 50, .vy = -60};
  tryIn(everyWay(), trapUnder(lid), [](Trial& trial) {
    trial.listen();
    trial.run(1);
    trial.remove(1);
    trial.run(1);
    expectOneHalt(trial, 0.5, kGive / 60);
    EXPECT_NEAR(trial.polygon(2).cy, 20, kGive);
    EXPECT_EQ(trial.polygon(2).vy, 0);
  });
}

TEST(Blocked, AShapeThatTurnsWaitsAndGoesOn) {
  FixedPolygon lid = bat(0.5, -1);
  lid.cy = 20;
  tryIn(everyWay(), trapUnder(lid), [](Trial& trial) {
    trial.listen();
    trial.run(2);
    const double waiting = trial.polygon(2).angle;
    EXPECT_NEAR(waiting, 0, kGive / 60);
    trial.remove(1);
    trial.run(1);
    expectOneHalt(trial, 0.5, kGive / 60);
    EXPECT_NEAR(trial.polygon(2).angle, waiting - 1, 1 / 60.0);
  });
}

TEST(Blocked, AMoveWaitsAndThenEndsOnTarget) {
  tryIn(everyWay(), trapUnder({.x = {0, 100}, .y = {0, 0}, .cy = 50}), [](Trial& trial) {
    trial.listen();
    trial.moveTo(2, {0, -10}, 1);
    trial.run(2);
    EXPECT_NEAR(trial.polygon(2).cy, 20, kGive);
    trial.remove(1);
    trial.run(0.25);
    EXPECT_NEAR(trial.polygon(2).cy, 5, kGive + 1) << "it goes on at its old rate";
    trial.run(1);
    expectOneHalt(trial, 0.5, kGive / 60);
    EXPECT_NEAR(trial.polygon(2).cy, -10, 1e-9);
  });
}

}  // namespace
}  // namespace carom::test
