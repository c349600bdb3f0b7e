// Scenes with known answers: each as given, and turned, mirrored, moved, scaled and reordered.

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "support/data.hpp"
#include "support/trial.hpp"

namespace carom::test {
namespace {

void expectAnswer(const KnownCase& known, const Disguise& disguise, bool isFrameByFrame) {
  World world = disguise.of(known.scene).world();
  const int frames = isFrameByFrame ? static_cast<int>(known.seconds * 60) : 0;
  runFrames(world, frames);
  world.step(std::max(0.0, known.seconds - frames / 60.0));

  std::vector<Circle> circles = circlesOf(world);
  if (disguise.isReversed) std::reverse(circles.begin(), circles.end());
  for (std::size_t index = 0; index < known.expected.size(); ++index) {
    const Circle c = disguise.inverse().of(circles[index]);
    const std::map<std::string, double> got{
        {"cx", c.cx}, {"cy", c.cy}, {"vx", c.vx}, {"vy", c.vy}, {"spin", c.spin}};
    for (const auto& [field, value] : known.expected[index]) {
      EXPECT_NEAR(got.at(field), value, known.tolerance) << field;
    }
  }
  if (known.collisions) {
    EXPECT_EQ(world.stats().collisions, *known.collisions);
  }
}

TEST(Cases, HaveTheirClosedFormAnswers) {
  const std::vector<KnownCase> cases = knownCases();
  ASSERT_EQ(cases.size(), 23);
  for (const KnownCase& known : cases) {
    for (const Disguise& disguise : disguises()) {
      // Thousands of head-on hits amplify the rounding of a slanted line until the balls miss.
      if (known.collisions && disguise.isSlanted()) continue;
      SCOPED_TRACE(known.name + ", " + disguise.name);
      expectAnswer(known, disguise, false);
      expectAnswer(known, disguise, true);
    }
  }
}

TEST(Tutorial, GivesTheOriginalsBits) {
  std::vector<Recording> recordings = tutorialRecordings();
  ASSERT_EQ(recordings.size(), 2);
  for (Recording& recording : recordings) {
    recording.scene.settings.solver = Solver::kTutorial;
    World world = recording.scene.world();
    int done = 0;
    for (const auto& [frame, expected] : recording.frames) {
      runFrames(world, frame - std::exchange(done, frame));
      const std::vector<Circle> circles = circlesOf(world);
      for (std::size_t index = 0; index < circles.size(); ++index) {
        const Circle& got = circles[index];
        ASSERT_EQ((std::vector{got.cx, got.cy, got.vx, got.vy}), expected[index])
            << recording.name << ", frame " << frame;
      }
    }
  }
}

TEST(Tutorial, RunsWholeTicksAndCarriesTheRest) {
  Scene scene = tutorialScene();
  scene.settings.solver = Solver::kTutorial;
  World byFrames = scene.world();
  World atOnce = scene.world();
  World at144 = scene.world();
  runFrames(byFrames, 60);
  atOnce.step(1);
  for (int frame = 0; frame < 144; ++frame) at144.step(1.0 / 144);
  EXPECT_TRUE(isSameMotion(byFrames, atOnce));
  EXPECT_TRUE(isSameMotion(byFrames, at144));

  const Circle before = atOnce.circle(1);
  atOnce.step(0.01);
  CircleArrays arrays;
  atOnce.read(arrays);
  EXPECT_EQ(atOnce.circle(1).cx, before.cx);
  EXPECT_NEAR(arrays.cx[0], before.cx + 0.01 * before.vx, 1e-9);
}

}  // namespace
}  // namespace carom::test
