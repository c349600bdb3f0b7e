#include <cmath>
#include <numbers>

#include "support/trial.hpp"

namespace carom::test {
namespace {

using std::numbers::pi;

const Settings kEarth{.gravity = {0, -980}};

/// A circle that hangs `length` from `anchor`, swung anticlockwise by `angle`.
Circle bob(Vec anchor, double length, double angle, double r) {
  const Vec centre = anchor + heading(angle - pi / 2) * length;
  return {centre.x, centre.y, r};
}

/// Circles of radius 2, joined in a line from the origin by links of length 10.
Scene chain(int count, Vec direction, LinkType type = LinkType::kRod) {
  Scene scene{kEarth};
  for (Id id = 1; id <= static_cast<Id>(count); ++id) {
    scene.circles.push_back({direction.x * 10 * id, direction.y * 10 * id, 2, 0, 0, 1});
    scene.links.push_back({.a = id, .type = type});
    if (id > 1) scene.links.back().b = id - 1;
  }
  return scene;
}

// Its period is that of a small swing, over the arithmetic-geometric mean of 1 and cos(angle / 2).
TEST(Pendulums, AreBackAfterTwentySwingsOfTheEllipticPeriod) {
  Vec means{1, std::cos(0.6)};
  for (int round = 0; round < 6; ++round) {
    means = {(means.x + means.y) / 2, std::sqrt(means.x * means.y)};
  }
  const double period = 2 * pi * std::sqrt(100 / 980.0) / means.x;
  for (const LinkType type : {LinkType::kRod, LinkType::kRope}) {
    const Scene scene{kEarth, {bob({}, 100, 1.2, 5)}, {}, {}, {{.a = 1, .type = type}}};
    tryIn(everyWay(), scene, [&](Trial& trial) {
      trial.run(20 * period);
      EXPECT_TRUE(isNear(trial.centre(1), centreOf(scene.circles[0]), 0.01 * 100));
      EXPECT_LT(trial.speed(1),
                0.01 * std::sqrt(2 * 980 * 100 * (1 - std::cos(1.2))) + 980 * kSubstep);
    });
  }
}

TEST(Pendulums, ADoubleOneKeepsItsEnergy) {
  const Scene scene{
      kEarth, {{100, 0, 5, 0, 0, 1}, {200, 0, 5, 0, 0, 1}}, {}, {}, {{.a = 1}, {.a = 1, .b = 2}}};
  tryIn(everyWay(), scene, [](Trial& trial) {
    trial.run(30, [&] { ASSERT_NEAR(trial.energy(), 0, 0.01 * 980 * 300) << trial.time(); });
  });
}

TEST(Pendulums, ACradleSendsOutAsManyAsCameIn) {
  const double height = 150 * (1 - std::cos(0.5));
  for (const Id lifted : {1, 2}) {
    for (const double gap : {0.0, 0.01}) {
      SCOPED_TRACE(testing::Message() << lifted << " in, with gaps of " << gap);
      Scene scene{kEarth};
      for (Id id = 1; id <= 5; ++id) {
        const Vec anchor{id * (20 + gap), 150};
        scene.circles.push_back(bob(anchor, 150, id <= lifted ? -0.5 : 0, 10));
        scene.links.push_back({.a = id, .x = anchor.x, .y = anchor.y, .type = LinkType::kRope});
      }
      tryIn(everyWay(), scene, [&](Trial& trial) {
        // Half a swing, which is longer than a small one by angle² / 16.
        const double half = pi * std::sqrt(150 / 980.0) * (1 + 0.25 / 16);
        for (int turn = 0; turn < 4; ++turn) {
          trial.run(half);
          for (Id id = 1; id <= 5; ++id) {
            if (turn % 2 == 0 ? id > 5 - lifted : id <= lifted) {
              ASSERT_NEAR(trial.circle(id).cy / height, 1, 0.02) << id << ", turn " << turn;
            } else {
              ASSERT_TRUE(isNear(trial.centre(id), {id * (20 + gap), 0}, 0.02 * 150 * 0.5)) << id;
            }
          }
        }
      });
    }
  }
}

TEST(Ropes, GoSlackAndCatchWithNoGainOfEnergy) {
  const Scene scene{{.gravity = {0, -500}},
                    {{0, -50, 5, 60, 200, 1}},
                    {},
                    {},
                    {{.a = 1, .type = LinkType::kRope, .length = 100}}};
  tryIn(everyWay(), scene, [](Trial& trial) {
    const double start = trial.energy();
    trial.run(0.9, [&] {
      const double t = trial.time();
      ASSERT_TRUE(isNear(trial.centre(1), {60 * t, -50 + 200 * t - 250 * t * t}, 260 * kSubstep));
    });
    trial.run(10, [&] {
      ASSERT_LT(length(trial.centre(1)), 101);
      ASSERT_LT(trial.energy(), start + 500 * 300 * kSubstep);
    });
  });
}

TEST(Ropes, HoldAtAnySpeed) {
  for (const double speed : {1e3, 1e5}) {
    const Scene scene{
        {}, {{0, 30, 5, speed}}, {}, {}, {{.a = 1, .type = LinkType::kRope, .length = 100}}};
    tryIn(everyWay(), scene, [&](Trial& trial) {
      trial.run(1, [&] {
        ASSERT_LT(length(trial.centre(1)), 100 + std::max(2.0, speed * kSubstep)) << speed;
        ASSERT_LT(trial.speed(1), speed * (1 + 1e-9));
      });
    });
  }
}

TEST(Rods, ASpinningDumbbellKeepsItsLengthAndMomenta) {
  const Scene scene{
      {}, {{-10, 0, 3, 5, -40, 3}, {30, 0, 3, 5, 120, 1}}, {}, {}, {{.a = 1, .b = 2}}};
  tryIn(everyWay(), scene, [](Trial& trial) {
    trial.run(10);
    EXPECT_TRUE(isNear((trial.centre(1) * 3 + trial.centre(2)) / 4, {50, 0}, 1e-4));
    EXPECT_TRUE(isNear(trial.centre(2) - trial.centre(1), heading(40) * 40, 0.02 * 40));
  });
}

TEST(Rods, AChainBearsAnEndAHundredTimesAsHeavy) {
  for (const LinkType type : {LinkType::kRod, LinkType::kRope}) {
    for (const Vec direction : {Vec{0, -1}, Vec{1, 0}}) {
      Scene scene = chain(20, direction, type);
      scene.settings.damping = 1;
      scene.circles.back().m = 100;
      tryIn(fewWays(), scene, [&](Trial& trial) {
        trial.run(12);
        EXPECT_TRUE(isNear(trial.centre(20), {0, -200}, 0.02 * 200)) << direction.x;
      });
    }
  }
}

TEST(Rods, ThatCannotAllBeSatisfiedStayCalm) {
  const Scene triangle{{},
                       {{0, 0, 1}, {10, 0, 1}, {5, 8, 1}},
                       {},
                       {},
                       {{.a = 1, .b = 2, .length = 100},
                        {.a = 2, .b = 3, .length = 10},
                        {.a = 3, .b = 1, .length = 10}}};
  const Scene torn{kEarth,
                   {{0, 3, 1}},
                   {},
                   {},
                   {{.a = 1, .x = -100, .length = 10}, {.a = 1, .x = 100, .length = 10}}};
  const Scene crushed{{}, {{0, 0, 10}, {20, 0, 10}}, {}, {}, {{.a = 1, .b = 2, .length = 0}}};
  for (const Scene& scene : {triangle, torn, crushed}) {
    tryIn(everyWay(), scene, [](Trial& trial) {
      trial.run(3);
      const Vec settled = trial.centre(1);
      trial.run(1, [&] {
        ASSERT_TRUE(isNear(trial.centre(1), settled, 1));
        ASSERT_LT(rmsSpeed(trial.circles()), 5);
      });
    });
  }
}

TEST(Rods, ABridgeThatStartsStraightHoldsStill) {
  Scene scene = chain(9, {1, 0});
  scene.links.push_back({.a = 9, .x = 100});
  tryIn(everyWay(), scene, [](Trial& trial) {
    trial.run(3);
    // Links that are 2% too long would sag by this much.
    EXPECT_GT(trial.centre(5).y, -50 * std::sqrt(1.02 * 1.02 - 1));
    EXPECT_LT(rmsSpeed(trial.circles()), 1);
  });
}

TEST(Rods, ADumbbellBouncesAsOneBody) {
  for (const double restitution : {1.0, 0.5}) {
    const Scene scene{{.restitution = restitution},
                      {{0, 0, 5, 100}, {50, 0, 5, 100}},
                      {},
                      {{{100, 100}, {-900, 900}}},
                      {{.a = 1, .b = 2}}};
    tryIn(everyWay(), scene, [&](Trial& trial) {
      trial.listen();
      trial.run(1);
      EXPECT_TRUE(isNear(trial.velocity(1), {-100 * restitution, 0}, 1e-4));
      EXPECT_TRUE(isNear(trial.velocity(2), {-100 * restitution, 0}, 1e-4));
      ASSERT_EQ(trial.events().size(), 1);
      const double momentum = 2 * trial.circle(1).mass() * 100;
      EXPECT_NEAR(trial.events()[0].impulse / momentum, 1 + restitution, 1e-6);
    });
  }
}

TEST(Rods, APendulumThatHitsAWallAslantGainsNoEnergyAndLosesOnlyToFriction) {
  for (const double friction : {0.0, 0.3, 2.0}) {
    Scene scene{kEarth, {{-100, 0, 5}}, {}, {{{55, 55}, {-900, 900}}}, {{.a = 1}}};
    scene.settings.friction = friction;
    tryIn(everyWay(), scene, [&](Trial& trial) {
      const double drop = trial.circle(1).mass() * 980 * 100;
      trial.run(8, [&] { ASSERT_LT(trial.energy(), 0.01 * drop); });
      if (friction > 0) return;
      EXPECT_GT(trial.energy(), -0.01 * drop);
    });
  }
}

TEST(Rods, OneOfNoLengthIsAPin) {
  const Scene scene{kEarth, {{0, 0, 5}, {100, 0, 5}}, {}, {}, {{.a = 1}, {.a = 1, .b = 2}}};
  tryIn(everyWay(), scene, [](Trial& trial) {
    const double drop = trial.circle(2).mass() * 980 * 100;
    trial.run(8, [&] {
      ASSERT_LT(length(trial.centre(1)), kLoneOverlap * 5);
      ASSERT_NEAR(trial.energy(), 0, 0.01 * drop);
    });
  });
}

TEST(Springs, SwingAtTheirHertzAndDieAwayByTheirDampingRatio) {
  for (const double hertz : {0.5, 2.0}) {
    for (const double ratio : {0.0, 0.1, 0.999}) {
      SCOPED_TRACE(testing::Message() << hertz << " Hz, damping ratio " << ratio);
      const double natural = 2 * pi * hertz;
      const double damped = natural * std::sqrt(1 - ratio * ratio);
      const auto expectSwing = [&](Trial& trial) {
        trial.run(10, [&] {
          const double t = trial.time();
          const double swing =
              std::exp(-ratio * natural * t) *
              (std::cos(damped * t) + ratio * natural / damped * std::sin(damped * t));
          ASSERT_NEAR(trial.circle(1).cx - trial.circle(2).cx, 100 + 30 * swing,
                      30 * (0.01 + natural * kSubstep))
              << t;
        });
      };
      Scene scene{.circles = {{130, 0, 5, 0, 0, 1}, {0, 0, 5, 0, 0, 7}},
                  .links = {{1, {}, 0, 0, LinkType::kSpring, 100, hertz, ratio}}};
      tryIn(everyWay(), scene, expectSwing);
      scene.links[0].b = 2;
      tryIn(everyWay(), scene, expectSwing);
    }
  }
}

TEST(Springs, CountInThePotentialEnergy) {
  const World world = Scene{.circles = {{130, 0, 5, 0, 0, 3}, {0, 0, 5, 0, 0, 6}},
                            .links = {{.a = 1, .b = 2, .type = LinkType::kSpring, .length = 100}}}
                          .world();
  EXPECT_NEAR(world.stats().potentialEnergy, 2 * (4 * pi) * (4 * pi) * 30 * 30 / 2, 1e-6);
}

TEST(Springs, GainNoEnergyHoweverStiff) {
  for (const double hertz : {20.0, 150.0, 1000.0, limits::kHertz}) {
    Scene scene = chain(4, {1, 0}, LinkType::kSpring);
    scene.settings = {};
    for (Link& link : scene.links) link.hertz = hertz;
    scene.circles[3].vx = 30;
    scene.circles[1].vy = 40;
    tryIn(fewWays(), scene, [&](Trial& trial) {
      // A velocity that is half a substep off its place may overstate the energy, never double it.
      trial.run(5, [&] { ASSERT_LT(trial.energy(), 2 * 50 * 50 / 2.0) << hertz; });
    });
  }
}

TEST(Linked, CirclesStillCollide) {
  const Scene scene{
      {}, {{0, 0, 5, 100}, {60, 0, 5}}, {}, {}, {{.a = 1, .b = 2, .type = LinkType::kRope}}};
  tryIn(everyWay(), scene, [](Trial& trial) {
    trial.listen();
    trial.run(0.75);
    ASSERT_EQ(trial.events().size(), 1);
    EXPECT_NEAR(trial.events()[0].time, 0.5, 1e-6);
    EXPECT_TRUE(isNear(trial.centre(2), {85, 0}, 1e-4));
  });
}

TEST(Linked, CirclesNeverPassAWall) {
  for (const LinkType type : {LinkType::kRod, LinkType::kRope, LinkType::kSpring}) {
    for (const double speed : {1e3, 1e5}) {
      Scene scene = chain(6, {1, 0}, type);
      scene.settings.restitution = 0.7;
      scene.circles[5].vy = speed;
      scene.circles[3].vx = -speed;
      scene.fixedPolygons = {box(65, 30)};
      tryIn(fewWays(), scene, [&](Trial& trial) {
        const auto expectInside = [&] { ASSERT_LT(reachOutOfBox(trial.circles(), 65, 30), 2); };
        trial.run(0.5, expectInside);
        trial.set(
            8,
            Link{.a = trial.idOf(1), .x = 500, .y = 400, .type = type, .length = 10, .hertz = 20});
        trial.run(1, expectInside);
      });
    }
  }
}

class Hanging : public testing::Test {
 protected:
  Hanging() {
    world.configure({.gravity = {0, -980}, .damping = 3});
    world.step(5);
  }

  World world = chain(3, {0, -1}).world();
  const Id top = 4;
  const Id middle = 5;
};

TEST_F(Hanging, FallsAsleep) { EXPECT_EQ(rmsSpeed(world), 0); }

TEST_F(Hanging, WakesAsAWholeWhenOneIsPushed) {
  world.applyImpulse(3, {300, 0});
  world.step(0.1);
  EXPECT_GT(world.circle(1).cx, 1);
}

TEST_F(Hanging, FollowsItsAnchor) {
  Link link = world.link(top);
  link.x = 25;
  link.y = 5;
  world.set(top, link);
  world.step(8);
  EXPECT_TRUE(isNear(centreOf(world.circle(3)), {25, -25}, 0.02 * 30));
}

TEST_F(Hanging, DropsWhatALinkOrACircleHeldThatIsRemoved) {
  for (const Id removed : {middle, Id{1}}) {
    World cut = world;
    const std::uint64_t revision = cut.revision();
    EXPECT_TRUE(cut.remove(removed));
    EXPECT_GT(cut.revision(), revision);
    EXPECT_EQ(cut.ids(Kind::kLink),
              (removed == middle ? std::vector<Id>{4, 6} : std::vector<Id>{6}));
    cut.step(1);
    EXPECT_NEAR(cut.circle(3).vy, -980 / 3.0 * (1 - std::exp(-3)), 980 * kSubstep);
  }
}

TEST_F(Hanging, IsDraggedAsFarAsItsLinksAllow) {
  EXPECT_TRUE(isNear(world.dragTo(3, {400, -300}), {24, -18}, 0.02 * 30));
  EXPECT_TRUE(isNear(centreOf(world.circle(1)), {8, -6}, 2));
  EXPECT_EQ(rmsSpeed(world), 0);
  world.remove(top);
  EXPECT_EQ(world.dragTo(3, {400, -300}), (Vec{400, -300}));
  EXPECT_NEAR(length(centreOf(world.circle(2)) - Vec{400, -300}), 10, 0.02 * 10);
}

TEST(Links, ReadBackWithThePresentDistanceAsTheirLength) {
  World world = Scene{.circles = {{0, 0, 1}, {3, 4, 1}}}.world();
  const Id between = world.addLink({.a = 1, .b = 2, .data = 9});
  const Id anchored = world.addLink({.a = 2, .x = 3, .y = 16, .type = LinkType::kRope});
  EXPECT_EQ(world.kindOf(between), Kind::kLink);
  EXPECT_EQ(world.link(between).length, 5);
  EXPECT_EQ(world.link(between).data, 9);
  EXPECT_EQ(world.link(anchored).length, 12);
  EXPECT_FALSE(world.link(anchored).b);
  EXPECT_TRUE(world.queryPoint({1.5, 2}).empty());
  world.clear();
  EXPECT_FALSE(world.has(between));
}

}  // namespace
}  // namespace carom::test
