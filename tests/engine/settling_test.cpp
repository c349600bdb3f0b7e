// What loses energy comes to rest and stays there. What loses none never does.

#include <algorithm>
#include <cmath>

#include "support/linkages.hpp"
#include "support/trial.hpp"

namespace carom::test {
namespace {

/// Of its speed: what may come back at a restitution of 0.
constexpr double kDeadRebound = 0.02;

/// A ball that drops by 100 into water, which bears it up at 500.
Scene ballOverWater(double damping) {
  return {.settings = {.gravity = {0, -980}},
          .circles = {{0, 100, 10}},
          .fixedPolygons = {{.x = {-500, 500, 500, -500},
                             .y = {0, 0, -900, -900},
                             .isClosed = true,
                             .sensor = true,
                             .gravity = Vec{0, 500},
                             .damping = damping}}};
}

TEST(Settling, ABlockLandsDeadAtARestitutionOfZero) {
  Scene scene{.settings = {.gravity = {0, -1000}, .restitution = 0},
              .fixedPolygons = {{{0, 0, 400, 400}, {5000, 0, 0, 5000}}}};
  for (int row = 0; row < 20; ++row) {
    for (int column = 0; column < 20; ++column) {
      scene.circles.push_back({10.0 + 20 * column, 30.0 + 20 * row, 10, 0, -300, 1});
    }
  }
  const double landing = std::sqrt(300 * 300 + 2 * 1000 * 20);
  tryIn(fewWays(), scene, [&](Trial& trial) {
    trial.run(1.5, [&] {
      ASSERT_LT(momentumOf(trial.circles()).y / 400, kDeadRebound * landing) << trial.time();
    });
  });
}

TEST(Settling, AHeavyBallLandsDeadOnAPile) {
  for (const double friction : {0.0, 0.3}) {
    SCOPED_TRACE(friction);
    Scene scene{{.gravity = {0, -980}, .restitution = 0, .friction = friction},
                heap(120, 12, 5),
                {},
                {bin(134, 2000)}};
    // It all but fills the bin, so it cannot glance off and run up a slope.
    scene.circles.push_back({.cy = 200, .r = 66, .gravityScale = 0});
    tryIn(fewWays(), scene, [](Trial& trial) {
      trial.run(1);
      // Were it left spinning, it could climb the rough wall, which is no rebound.
      trial.set(121, Circle{.cy = 200, .r = 66, .vy = -500, .fixedRotation = true});
      // With no friction it goes on sinking for a while.
      trial.run(1.2, [&] { ASSERT_LT(trial.circle(121).vy, kDeadRebound * 500) << trial.time(); });
      EXPECT_LT(trial.speed(121), kDeadRebound * 500);
    });
  }
}

TEST(Settling, AnOverfullBoxComesToRest) {
  const auto expectRest = [](const Ways& ways, int side) {
    const double width = 0.8 * side;
    const double height = 0.78 * side;
    Scene scene{.settings = {.restitution = 0, .friction = 0.6},
                .fixedPolygons = {{{0, width, width, 0}, {0, 0, height, height}, true}}};
    for (int column = 0; column < side; ++column) {
      for (int row = 0; row < side; ++row) {
        scene.circles.push_back({0.05 * side + 0.72 * column, 0.04 * side + 0.72 * row, 0.5});
      }
    }
    tryIn(ways, scene, [](Trial& trial) {
      trial.run(10);
      const std::vector<Circle> before = trial.circles();
      trial.run(1.0 / 60);
      const std::vector<Circle> after = trial.circles();
      double moved = 0;
      for (std::size_t index = 0; index < after.size(); ++index) {
        moved += length(centreOf(after[index]) - centreOf(before[index])) / 0.5;
      }
      // Nothing drives them. A five-hundredth of a radius in a frame cannot be seen.
      EXPECT_LT(moved / static_cast<double>(after.size()), 0.002);
      EXPECT_LT(rmsSpeed(after) / 60 / 0.5, 0.002);
    });
  };
  expectRest(fewWays(), 10);
  expectRest({{}}, 25);
}

// Its speed dies away as e^(−0.88 t), so that none is left of 443 after 30 s.
TEST(Settling, AFloatingBallComesToRestAtTheSurface) {
  tryIn(everyWay(), ballOverWater(4), [](Trial& trial) {
    trial.run(30);
    trial.run(2, [&] {
      ASSERT_LT(trial.speed(1), 0.1);
      ASSERT_NEAR(trial.circle(1).cy, 0, kLeastRise * 10);
    });
  });
}

TEST(Lossless, AFloatingBallBobsForEver) {
  tryIn(everyWay(), ballOverWater(0), [](Trial& trial) {
    trial.run(30, [&] {
      const Circle ball = trial.circle(1);
      const double energy = ball.vy * ball.vy / 2 + std::max(980 * ball.cy, -500 * ball.cy);
      ASSERT_NEAR(energy / (980 * 100), 1, kEnergyDrift) << trial.time();
    });
  });
}

// Every meeting is an elastic impact, and those are exact, so this is held closer than a slide.
TEST(Lossless, ALargeCircleRidesOnAGasOfSmallOnes) {
  constexpr double kLid = 500;
  Scene scene{
      .fixedPolygons = {{.x = {0, 0, 100, 100}, .y = {1000, 0, 0, 1000}, .traits = {.group = 2}}}};
  for (const double x : {49.99 - kLid, 50.01 + kLid}) {
    scene.fixedPolygons.push_back({.x = {x, x}, .y = {0, 3 * kLid}, .traits = {.group = 4}});
  }
  for (int index = 0; index < 300; ++index) {
    const int row = index / 18;
    scene.circles.push_back({(index % 18 + 0.5) * 5.5, (row + 0.5) * 5.5, 0.3,
                             14 * std::sin(index * index), 14 * std::cos(index * index * index),
                             1});
  }
  scene.circles.push_back(
      {.cx = 50, .cy = kLid + 101, .r = kLid, .m = 100, .ay = -3, .traits = {.mask = 5}});
  const auto expectKept = [&](const Ways& ways, double seconds) {
    tryIn(ways, scene, [&](Trial& trial) {
      const auto energy = [&] { return trial.energy() + 100 * 3 * (trial.circle(301).cy - kLid); };
      const double start = energy();
      trial.run(seconds);
      EXPECT_NEAR(energy() / start, 1, 0.002);
    });
  };
  expectKept({{}}, 15);
  expectKept(fewWays(), 2);
}

}  // namespace
}  // namespace carom::test
