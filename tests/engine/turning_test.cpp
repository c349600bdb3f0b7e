// Fixed shapes that turn.

#include <cmath>
#include <numbers>

#include "support/parts.hpp"
#include "support/trial.hpp"

namespace carom::test {
namespace {

using std::numbers::pi;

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

}  // namespace
}  // namespace carom::test
