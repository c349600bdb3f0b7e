// Seeded sequences of every public call, held to support/promises.hpp. A failure prints the few
// calls that matter, ready for finds_test.cpp.

#include <gtest/gtest.h>

#include "support/scenes.hpp"
#include "support/shrink.hpp"

namespace carom::test {
namespace {

constexpr int kSeedsEach = 75;

struct RandomUse : testing::TestWithParam<int> {};

TEST_P(RandomUse, KeepsEveryPromise) {
  for (int seed = GetParam(); seed < GetParam() + kSeedsEach; ++seed) {
    const std::string fault = faultIn(randomCalls(seed));
    ASSERT_TRUE(fault.empty()) << "seed " << seed << ": " << fault;
  }
}

INSTANTIATE_TEST_SUITE_P(, RandomUse, testing::Range(0, 4 * kSeedsEach, kSeedsEach));

TEST(Promises, AreBrokenByTheTutorialsFlawsAndByEdits) {
  World world({.solver = Solver::kTutorial});
  const Id circle = world.addCircle({.r = 1, .vx = 600});
  world.addFixedCircle({.r = 5});
  const Reading start(world);
  world.step();
  EXPECT_THROW(checkNothingCrosses(start, Reading(world)), Broken);

  world.applyImpulse(circle, {1e-6, 0});
  EXPECT_THROW(EnergyLedger().check(start, Reading(world)), Broken);
  EXPECT_THROW(checkDrag(start, Reading(world)), Broken);

  world.configure({});
  const Reading clear(world);
  world.set(circle, Circle{.cx = 4.1, .r = 1});
  EXPECT_THROW(checkNoNewOverlap(clear, Reading(world)), Broken);
  EXPECT_THROW(checkTouching(world, clear), Broken);
  EXPECT_THROW(checkQueries(world, clear, {4, 0}, {}, 0), Broken);

  world.addFixedCircle({.r = 9, .sensor = true});
  EXPECT_THROW(SensorLedger().check(Reading(world)), Broken);
}

}  // namespace
}  // namespace carom::test
