// Blows under the contact solver, beyond one circle on one floor.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "support/scenes.hpp"

namespace carom::test {
namespace {

const FixedPolygon kFloor{{-1000, 1000}, {0, 0}};

/// Drops the last circle by about 200, and gives the speed at which it comes back over that at
/// which it landed.
double reboundOf(const std::vector<Circle>& circles, double restitution, double height) {
  World world = Scene{{Solver::kContact, {0, -1000}, restitution}, circles, {}, {kFloor}}.world();
  runFrames(world, 42);
  double rise = 0;
  for (int frame = 0; frame < 45; ++frame) {
    world.step();
    rise = std::max(rise, circlesOf(world).back().cy - (circles.back().cy - height));
  }
  return std::sqrt(rise / height);
}

double reboundOffARestingCircle(double restitution, double mass, double height) {
  return reboundOf({{0, 10, 10, 0, 0, 1}, {0, 40 + height, 20, 0, 0, mass}}, restitution, height);
}

/// The heights make it land in each part of a tick.
struct Landing : testing::TestWithParam<double> {};
INSTANTIATE_TEST_SUITE_P(, Landing, testing::Values(200, 203, 206, 209));

TEST_P(Landing, AHeavyCircleLandsDeadOnALightOne) {
  for (const double mass : {1, 4, 10, 100}) {
    EXPECT_LT(reboundOffARestingCircle(0, mass, GetParam()), 0.06) << mass;
  }
}

TEST_P(Landing, AStackLandsDead) {
  std::vector<Circle> stack;
  for (int count = 1; count <= 10; ++count) {
    stack.push_back({0, GetParam() + 20 * count - 10, 10});
    EXPECT_LT(reboundOf(stack, 0, GetParam()), 0.06) << count;
  }
}

// With equal masses, three collisions in turn send back ((1 + e)² · e − (1 − e)²) / 4.
TEST_P(Landing, ACircleBouncesOffOneThatRestsOnAFloor) {
  for (const double e : {0.8, 0.95, 1.0}) {
    EXPECT_NEAR(reboundOffARestingCircle(e, 1, GetParam()),
                ((1 + e) * (1 + e) * e - (1 - e) * (1 - e)) / 4, 0.07);
  }
}

// A path that is off centre by b of the two radii touches where the normal is (−√(1 − b²), b).
TEST(Glancing, HitsAlongTheTrueNormalInEveryPartOfATick) {
  for (const double offset : {0.5, 0.8, 0.95, 1.02}) {
    const double turned = offset < 1 ? 600 * offset * std::sqrt(1 - offset * offset) : 0;
    for (int start = 0; start < 50; ++start) {
      const Circle ball{-60 - start / 5.0, 20 * offset, 10, 600, 0};
      World pegged = Scene{{Solver::kContact}, {ball}, {{0, 0, 10}}}.world();
      World paired = Scene{{Solver::kContact}, {ball, {0, 0, 10}}}.world();
      runFrames(pegged, 20);
      runFrames(paired, 20);
      ASSERT_NEAR(pegged.circle(1).vy, 2 * turned, 0.1) << offset << " " << start;
      ASSERT_NEAR(paired.circle(1).vy, turned, 0.1) << offset << " " << start;
    }
  }
}

TEST(Bouncing, ADeadFloorReturnsNoBlow) {
  World world = Scene{{Solver::kContact, {0, -1000}, 1},
                      {{0, 10, 10}, {0, 230, 10}},
                      {},
                      {{.x = kFloor.x, .y = kFloor.y, .traits = {.restitution = 0}}}}
                    .world();
  runFrames(world, 42);
  // A bounce between the two alone gives each half of the speed, √(2 · 1000 · 200).
  EXPECT_LT(world.circle(2).vy, 632.5 / 2);
}

TEST(Bouncing, ComesAtTheWallAndWithAllItsFriction) {
  for (int start = 0; start < 16; ++start) {
    World world = Scene{
        {Solver::kContact, {}, 0.5, 0.2},
        {{0, 20.5 + start, 10, 3000, -960}},
        {},
        {kFloor}}.world();
    while (world.circle(1).vy < 0) world.step();
    EXPECT_NEAR(world.circle(1).cy, 10, 0.1) << start;
    EXPECT_NEAR(world.circle(1).vx, 3000 - 0.2 * 1.5 * 960, 1) << start;
  }
}

// A tick turns it by θ = v / (60 · 90), and keeps at least cos θ of its speed.
TEST(Bouncing, AFastCircleFollowsALaneOfManyEdges) {
  FixedPolygon lane{{100}, {-300}};
  for (int index = 0; index <= 64; ++index) {
    lane.x.push_back(100 * std::cos(std::numbers::pi * index / 64));
    lane.y.push_back(100 * std::sin(std::numbers::pi * index / 64));
  }
  for (const double speed : {700.0, 1000.0, 2000.0}) {
    World world = Scene{{Solver::kContact, {}, 0.5}, {{90, -50, 10, 0, speed}}, {}, {lane}}.world();
    runFrames(world, 60);
    const double turn = speed / (60 * 90);
    EXPECT_GT(-world.circle(1).vy, speed * std::pow(std::cos(turn), std::numbers::pi / turn));
  }
}

TEST(Bouncing, AThinElasticGasKeepsMostOfItsEnergy) {
  Scene scene = gas(5, 0.05, 1);
  scene.settings = {Solver::kContact, {0, -100}};
  World world = scene.world();
  const double start = energyOf(world);
  const double kinetic = world.stats().kineticEnergy;
  runFrames(world, 600);
  EXPECT_NEAR(energyOf(world), start, 0.2 * kinetic);
}

}  // namespace
}  // namespace carom::test
