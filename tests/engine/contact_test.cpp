#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "support/scenes.hpp"

namespace carom::test {
namespace {

const Settings kSoft{.gravity = {0, -1000}, .restitution = 0, .friction = 0.5};

FixedPolygon floorAtZero() { return {{-1000, 1000}, {0, 0}}; }

TEST(Contact, APileComesToRest) {
  for (const int seed : {1, 2}) {
    World world = pile(25, 40, seed).world();
    runFrames(world, 360);
    EXPECT_LT(rmsSpeed(world), 0.1);
    EXPECT_LT(deepestOverlap(world), 0.08);
    EXPECT_LT(reachOutOfBox(world, 162.5, 260), 0.08 * 4);
  }
}

TEST(Contact, APileOfMarblesInMetresComesToRest) {
  Scene scene = pile(12, 20, 3);
  scene.settings.gravity.y = -9.81;
  scene.fixedPolygons = {box(0.156, 0.26)};
  for (Circle& circle : scene.circles) circle = {circle.cx / 500, circle.cy / 500, circle.r / 500};
  World world = scene.world();
  runFrames(world, 360);
  EXPECT_LT(rmsSpeed(world), 0.001);
  EXPECT_LT(deepestOverlap(world), 0.08);
}

TEST(Contact, ACircleRestsOnOneAHundredthOfItsMass) {
  for (const Circle& light : {Circle{0, 10, 10, 0, 0, 3.14}, Circle{0, 1, 1}}) {
    World world = Scene{kSoft, {light, {0, 2 * light.r + 10, 10}}, {}, {floorAtZero()}}.world();
    runFrames(world, 300);
    EXPECT_LT(rmsSpeed(world), 0.01);
    EXPECT_NEAR(world.circle(1).cy, light.r, 0.08 * light.r);
    EXPECT_LT(deepestOverlap(world), 0.08);
  }
}

// A disc's inertia takes a third of the pull.
TEST(Contact, ADiscRollsDownASlopeAtTwoThirdsOfTheSlidingAcceleration) {
  const Vec down{0.96, -0.28};
  const Vec start = leftOf(down) * 10;
  World world(kSoft);
  world.addCircle({start.x, start.y, 10});
  world.addSegment(down * -100, down * 1000);
  world.step(1);
  EXPECT_NEAR(dot(velocityOf(world.circle(1)), down), 280 * 2 / 3.0, 0.1);
  EXPECT_NEAR(world.circle(1).spin, -28 * 2 / 3.0, 0.01);
}

TEST(Contact, AFloorOfSeparateSegmentsHasNoBumps) {
  World world({.gravity = {0, -1000}, .restitution = 0.5});
  world.addCircle({0, 10, 10, 700, 0});
  for (int index = -5; index < 200; ++index)
    world.addSegment({index * 7.0, 0}, {index * 7.0 + 7, 0});
  for (int frame = 0; frame < 100; ++frame) {
    world.step();
    ASSERT_NEAR(world.circle(1).cy, 10, 0.01);
  }
  EXPECT_NEAR(world.circle(1).vx, 700, 0.01);
}

TEST(Contact, CirclesSwingNoHigherInABowl) {
  for (const int edges : {0, 64, 500}) {
    Scene scene{{.gravity = {0, -9.81}, .restitution = 0.5}, {}, {{0, 0, 1.1}}};
    if (edges > 0) {
      scene.fixedCircles.clear();
      FixedPolygon& bowl = scene.fixedPolygons.emplace_back(FixedPolygon{{}, {}, true});
      const double half = std::numbers::pi / edges;
      for (int index = 0; index < edges; ++index) {
        bowl.x.push_back(1.1 / std::cos(half) * std::sin((2 * index + 1) * half));
        bowl.y.push_back(1.1 / std::cos(half) * std::cos((2 * index + 1) * half));
      }
    }
    for (const double angle : {0.2, 0.401}) {
      scene.circles.push_back({std::sin(angle), -std::cos(angle), 0.1, 0, 0, 1});
      World world = scene.world();
      const double start = energyOf(world);
      for (int frame = 0; frame < 1800; ++frame) {
        world.step();
        ASSERT_LT(energyOf(world), start + 0.002) << edges << " " << frame;
      }
    }
  }
}

TEST(Contact, AFrictionlessPileRocksEverLessInARing) {
  Scene scene{{.gravity = {0, -980}, .restitution = 0.5}, {}, {{0, 0, 200}}};
  for (int index = 0; index < 20; ++index) {
    const int row = index / 4;
    scene.circles.push_back({(index % 4 - 1.4) * 42, (row - 2) * 42.0, 20.0 - index % 3 * 2});
  }
  World world = scene.world();
  world.step(15);
  const double start = energyOf(world);
  world.step(45);
  EXPECT_LE(energyOf(world), start);
}

TEST(Contact, TwoThatTouchDoNotFallAsleepOnAGentleSlope) {
  World world = Scene{{.gravity = {25, -500}, .restitution = 0},
                      {{0, 40, 40}, {80, 40, 40}},
                      {},
                      {floorAtZero()}}
                    .world();
  world.step(4);
  EXPECT_NEAR(world.circle(1).cx, 25 * 4 * 4 / 2.0, 1);
}

TEST(Contact, APileThatIsWokenStaysStill) {
  World world = pile(25, 40, 3).world();
  runFrames(world, 600);
  world.applyImpulse(1, {0, -1e-3});
  for (int frame = 0; frame < 30; ++frame) {
    world.step();
    ASSERT_LT(rmsSpeed(world), 0.1) << frame;
  }
}

TEST(Contact, ABounceKeepsItsShareOfTheHeight) {
  for (const double restitution : {0.5, 0.9, 1.0}) {
    World world =
        Scene{{Solver::kContact, {0, -1000}, restitution}, {{0, 210, 10}}, {}, {floorAtZero()}}
            .world();
    runFrames(world, 45);
    const double height = energyOf(world) / world.circle(1).mass() / 1000 - 10;
    EXPECT_NEAR(height, 200 * restitution * restitution, 0.01);
  }
}

TEST(Contact, ABounceNeverGainsEnergy) {
  for (int seed = 1; seed <= 20; ++seed) {
    Scene scene = jumble(6, seed);
    scene.settings = {Solver::kContact, {0, seed % 2 == 0 ? -500.0 : 0}, 1, seed % 3 * 0.2};
    scene.fixedPolygons.push_back({{-150, 0, 150}, {-140, -140 - seed * 2.0, -140}});
    World world = scene.world();
    const double kinetic = world.stats().kineticEnergy;
    const double start = energyOf(world);
    for (int frame = 0; frame < 600; ++frame) {
      const double energy = energyOf(world);
      world.step();
      ASSERT_LT(energyOf(world), std::min(energy, start) + 0.01 * kinetic) << seed << " " << frame;
    }
  }
}

TEST(Contact, NoSpeedCarriesACircleThroughAWallOrRing) {
  for (const double speed : {1e3, 1e4, 1e6, 1e9}) {
    Scene scene = gas(4, 0.05, 1);
    scene.settings = {.gravity = {0, -500}, .restitution = 0.9};
    for (Circle& circle : scene.circles) {
      circle.vx *= speed / 100;
      circle.vy *= speed / 100;
    }
    scene.fixedPolygons = {box(100, 100)};
    World boxed = scene.world();
    scene.fixedPolygons.clear();
    scene.fixedCircles = {{0, 0, 100}};
    World ringed = scene.world();
    for (int frame = 0; frame < 200; ++frame) {
      boxed.step();
      ringed.step();
      ASSERT_LT(reachOutOfBox(boxed, 100, 100), 2.001);
      for (const Circle& circle : circlesOf(ringed)) ASSERT_LT(length(centreOf(circle)), 98.001);
    }
  }
}

TEST(Contact, ABulletHitsACircleAndPassesANearMiss) {
  for (const double offset : {0.0, 10.1}) {
    World world = Scene{{Solver::kContact}, {{-500, offset, 5, 60000, 0}, {0, 0, 5}}}.world();
    runFrames(world, 2);
    EXPECT_NEAR(world.circle(2).vx, offset == 0 ? 60000 : 0, 0.1);
  }
}

class Sleepers : public testing::Test {
 protected:
  Sleepers() { runFrames(world, 120); }

  World world = Scene{kSoft, {{0, 10, 10}, {0, 30, 10}}, {}, {floorAtZero()}}.world();
  const Id floor = 3;
};

TEST_F(Sleepers, DoNotMoveAtAll) {
  const World before = world;
  runFrames(world, 60);
  EXPECT_TRUE(isSameMotion(before, world));
  EXPECT_EQ(rmsSpeed(world), 0);
}

TEST_F(Sleepers, WakeWhenHit) {
  world.addCircle({-40, 35, 10, 600, 0});
  runFrames(world, 30);
  EXPECT_GT(world.circle(2).cx, 20);
}

TEST_F(Sleepers, WakeWhenPushed) {
  world.applyImpulse(1, {world.circle(1).mass() * 500, 0});
  runFrames(world, 60);
  EXPECT_NEAR(world.circle(2).cy, 10, 0.1);
}

TEST_F(Sleepers, WakeWhenTheCircleBelowIsRemoved) {
  world.remove(1);
  runFrames(world, 60);
  EXPECT_NEAR(world.circle(2).cy, 10, 0.1);
}

TEST_F(Sleepers, WakeWhenTheFloorIsRemoved) {
  world.remove(floor);
  runFrames(world, 60);
  EXPECT_NEAR(world.circle(2).cy, 30 - 500, 2);
}

TEST_F(Sleepers, WakeWhenTheFloorIsMoved) {
  world.dragTo(floor, {0, -50});
  runFrames(world, 60);
  EXPECT_NEAR(world.circle(1).cy, -40, 0.1);
}

TEST_F(Sleepers, WakeWhenGravityTurns) {
  world.configure({.gravity = {0, 1000}, .restitution = 0});
  runFrames(world, 60);
  EXPECT_NEAR(world.circle(1).cy, 10 + 500, 2);
}

TEST(Auto, TakesContactForGravityWithAnyLoss) {
  const auto solverFor = [](const Settings& settings, const Traits& traits = {}) {
    return Scene{settings, {{.r = 1, .traits = traits}}}.world().stats().solver;
  };
  const Vec down{0, -10};
  EXPECT_EQ(solverFor({.gravity = down}), Solver::kExact);
  EXPECT_EQ(solverFor({.restitution = 0.5, .friction = 1, .damping = 1}), Solver::kExact);
  EXPECT_EQ(solverFor({.gravity = down, .restitution = 0.99}), Solver::kContact);
  EXPECT_EQ(solverFor({.gravity = down, .friction = 0.1}), Solver::kContact);
  EXPECT_EQ(solverFor({.gravity = down, .damping = 0.1}), Solver::kContact);
  EXPECT_EQ(solverFor({.gravity = down}, {.restitution = 0.5}), Solver::kContact);
}

TEST(Auto, HandsOverWithNoJump) {
  World world({.gravity = {0, -100}});
  world.addCircle({0, 0, 5, 30, 200});
  for (int turn = 0; turn < 20; ++turn) {
    const World before = world;
    world.configure({.gravity = {0, -100}, .restitution = turn % 2 == 0 ? 0.5 : 1});
    EXPECT_TRUE(isSameMotion(before, world));
    world.step(0.043);
  }
  const double time = world.time();
  EXPECT_NEAR(world.circle(1).cx, 30 * time, 1e-9);
  EXPECT_NEAR(world.circle(1).cy, 200 * time - 50 * time * time, 1e-9);
}

}  // namespace
}  // namespace carom::test
