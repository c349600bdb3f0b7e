// Thick edges, arcs, one-way walls, bumpers and belts.

#include <cmath>
#include <numbers>

#include "support/parts.hpp"
#include "support/trial.hpp"

namespace carom::test {
namespace {

using std::numbers::pi;

TEST(Thickness, MakesACapsuleOfASegment) {
  // The second is 9 off the axis, so it touches the end where the normal is (−0.8, 0.6).
  const Scene scene{
      {}, {{0, 65, 10, 0, -100}, {-162, 9, 10, 100}, {20, -65, 10, 0, 100}}, {}, {kCapsule}};
  tryIn(everyWay(), scene, [](Trial& trial) {
    trial.run(2);
    EXPECT_TRUE(isNear(trial.centre(1), {0, 165}, 1e-6));
    EXPECT_TRUE(isNear(trial.centre(2), Vec{-62, 9} + Vec{-28, 96}, 1e-6));
    EXPECT_TRUE(isNear(trial.centre(3), {20, -165}, 1e-6));
  });
}

TEST(Thickness, NarrowsABoxAndLiftsWhatRests) {
  Scene scene{{.gravity = {200, -1000}, .restitution = 0.3}, {{0, 0, 2}}, {}, {box(100, 100)}};
  scene.fixedPolygons[0].r = 30;
  tryIn(everyWay(), scene, [](Trial& trial) {
    trial.run(4);
    EXPECT_TRUE(isNear(trial.centre(1), {68, -68}, 2 * kLoneOverlap * 2));
  });
}

TEST(Arcs, StopACircleFromEitherSideAndLetOneThroughTheGap) {
  for (const double turn : {0.0, 1.0, -7.0}) {
    const FixedCircle arch{.r = 100, .angle = turn, .startAngle = -turn, .endAngle = pi - turn};
    const Scene scene{
        {}, {{0, 0, 10, 0, 100}, {0, 200, 10, 0, -100}, {40, -20, 10, 0, -100}}, {arch}};
    tryIn(everyWay(), scene, [](Trial& trial) {
      trial.run(4);
      EXPECT_TRUE(isNear(trial.centre(1), {0, -220}, 1e-6));
      EXPECT_TRUE(isNear(trial.centre(2), {0, 420}, 1e-6));
      EXPECT_TRUE(isNear(trial.centre(3), {40, -420}, 1e-6));
    });
  }
}

TEST(Arcs, RunAnticlockwiseEvenPastAWholeTurn) {
  const Scene scene{{}, {{0, 0, 10, 100}}, {{.r = 100, .startAngle = 5.5, .endAngle = 0.5}}};
  tryIn(everyWay(), scene, [](Trial& trial) {
    trial.run(4);
    EXPECT_TRUE(isNear(trial.centre(1), {-220, 0}, 1e-6));
  });
}

// A path 6 to the side of a point touches it where the normal is (±0.6, −0.8).
TEST(Arcs, DeflectFromEachTipAsAPointDoes) {
  for (const double tip : {100, -100}) {
    for (const double side : {1, -1}) {
      tryIn(everyWay(), {{}, {{tip + 6 * side, -58, 10, 0, 100}}, {kArch}}, [&](Trial& trial) {
        trial.run(1);
        EXPECT_TRUE(isNear(trial.centre(1), {tip + (6 + 48) * side, -8 - 14}, 1e-6));
      });
    }
  }
}

TEST(Arcs, MakeASmoothBowl) {
  const Scene scene{{.gravity = {0, -500}, .restitution = 0.3},
                    {{-90, 50, 10}},
                    {{.r = 100, .startAngle = pi, .endAngle = 2 * pi}}};
  tryIn(everyWay(), scene, [](Trial& trial) {
    // It drops in along the wall, goes round, and rises as high on the other side.
    double height = 0;
    trial.run(2,
              [&] { height = std::max(height, trial.circle(1).cx > 0 ? trial.circle(1).cy : 0); });
    EXPECT_NEAR(height, 50, 0.01 * 140);
  });
}

TEST(OneWay, ABallJumpsUpThroughAShelfAndRestsOnIt) {
  for (const double thickness : {0, 3}) {
    Scene scene{{.gravity = {0, -1000}, .restitution = 0.3}, {{0, 10, 10, 0, 600}}, {}, {kShelf}};
    scene.fixedPolygons[0].r = thickness;
    tryIn(everyWay(), scene, [&](Trial& trial) {
      trial.listen();
      trial.run(4);
      ASSERT_FALSE(trial.events().empty());
      EXPECT_NEAR(trial.events()[0].time, 0.6 + std::sqrt((80 - thickness) / 500), 1e-9);
      EXPECT_TRUE(isNear(trial.centre(1), {0, 110 + thickness}, kLoneOverlap * 10));
      EXPECT_LT(trial.speed(1), 0.01);
    });
  }
}

TEST(OneWay, LeavesACircleAloneUntilItIsClear) {
  for (const double peak : {95.0, 105.0, 109.9}) {
    const double speed = std::sqrt(2 * 1000 * peak);
    const Scene scene{
        {.gravity = {0, -1000}, .restitution = 0.3}, {{0, 0, 10, 0, speed}}, {}, {kShelf}};
    tryIn(everyWay(), scene, [&](Trial& trial) {
      trial.listen();
      trial.run(1.5);
      EXPECT_NEAR(trial.circle(1).cy, 1.5 * speed - 500 * 1.5 * 1.5, 1e-6) << peak;
      EXPECT_TRUE(trial.events().empty());
    });
  }
}

TEST(OneWay, AClosedOutlineIsATrapOrASieveAtAnySpeed) {
  for (const double speed : {100.0, 1e6}) {
    // The box runs anticlockwise, so its inside is on the left.
    Scene trap{{}, {{-200, 0, 10, speed}}, {}, {box(100, 100)}};
    trap.fixedPolygons[0].oneWay = true;
    tryIn(everyWay(), trap, [&](Trial& trial) {
      trial.run(500 / speed);
      EXPECT_TRUE(isNear(trial.centre(1), {-60, 0}, 1e-6));
    });
    const Scene ring{{}, {{0, 0, 10, speed}, {-200, 0, 10, speed}}, {{.r = 100, .oneWay = true}}};
    tryIn(everyWay(), ring, [&](Trial& trial) {
      trial.run(500 / speed);
      EXPECT_TRUE(isNear(trial.centre(1), {500, 0}, 1e-6));
      EXPECT_TRUE(isNear(trial.centre(2), {-520, 0}, 1e-6));
    });
  }
}

TEST(OneWay, HoldsAPileThatRoseThroughIt) {
  Scene scene{
      {.gravity = {0, -1000}, .restitution = 0.1}, heap(12, 4, 5), {}, {kShelf, bin(46, 1e4)}};
  for (Circle& circle : scene.circles) circle.vy = 700;
  tryIn(fewWays(), scene, [](Trial& trial) {
    trial.run(5);
    for (const Circle& circle : trial.circles()) EXPECT_GT(circle.cy - 0.9 * circle.r, 100);
  });
}

TEST(Kick, ComesInTheSameInstantAsTheHit) {
  for (const double speed : {0.1, 100.0, 1e5}) {
    for (const double e : {0.0, 0.5}) {
      const Circle ball{-20 - speed / 4, 0, 10, speed, 0, 2};
      const double leaving = e * speed + 300;
      const auto expectKick = [&](Trial& trial) {
        trial.listen();
        trial.run(0.26);
        ASSERT_EQ(trial.events().size(), 1);
        EXPECT_NEAR(trial.events()[0].time, 0.25, 1e-8);
        EXPECT_NEAR(trial.events()[0].impulse, 2 * (speed + leaving), 1e-6);
        EXPECT_TRUE(isNear(trial.centre(1), {-20 - 0.01 * leaving, 0}, 1e-6));
      };
      const FixedPolygon sling{.x = {-10, -10}, .y = {-9, 9}, .kick = 300};
      tryIn(everyWay(), {{.restitution = e}, {ball}, {{.r = 10, .kick = 300}}}, expectKick);
      tryIn(everyWay(), {{.restitution = e}, {ball}, {}, {sling}}, expectKick);
    }
  }
}

TEST(Kick, KeepsABallBouncingOnADeadFloor) {
  const Scene scene{{.gravity = {0, -1000}, .restitution = 0},
                    {{0, 10.005, 10}},
                    {},
                    {{.x = {-50, 50}, .y = {0, 0}, .kick = 250}}};
  tryIn(everyWay(), scene, [](Trial& trial) {
    trial.listen();
    trial.run(2.25);
    ASSERT_EQ(trial.events().size(), 5);
    EXPECT_NEAR(trial.events()[4].time, std::sqrt(1e-5) + 4 * 0.5, 1e-5);
  });
}

// Friction stops when the disc's lowest point keeps pace, and two thirds of that pace are spin.
TEST(Belts, BringAFreeDiscToAThirdOfTheirSpeed) {
  for (const double friction : {0.5, 0.0}) {
    Scene scene{{.gravity = {0, -1000}, .restitution = 0.2, .friction = friction},
                {{0, 30, 10}},
                {},
                {ground()}};
    scene.fixedPolygons[0].surfaceSpeed = 90;
    tryIn(everyWay(), scene, [&](Trial& trial) {
      trial.run(3);
      EXPECT_NEAR(trial.circle(1).vx, friction > 0 ? 30 : 0, 1e-3);
      EXPECT_NEAR(trial.circle(1).spin, friction > 0 ? 6 : 0, 1e-4);
      EXPECT_NEAR(trial.polygon(2).cx, 0, 1e-9);
    });
  }
}

TEST(Belts, RunTheSameWayOnBothSidesOfAnEdge) {
  const Scene scene{{.friction = 1},
                    {{-20, 30, 10, 0, -200}, {20, -30, 10, 0, 200}},
                    {},
                    {{.x = {-50, 50}, .y = {0, 0}, .surfaceSpeed = 90}}};
  tryIn(everyWay(), scene, [](Trial& trial) {
    trial.run(0.2);
    EXPECT_TRUE(isNear(trial.velocity(1), {30, 200}, 1e-6));
    EXPECT_TRUE(isNear(trial.velocity(2), {30, -200}, 1e-6));
  });
}

TEST(Belts, RunAnticlockwiseRoundARingAsItsSpinWould) {
  for (const FixedCircle& ring : {FixedCircle{.r = 45, .surfaceSpeed = 90}, {.r = 45, .spin = 2}}) {
    tryIn(everyWay(), {{.friction = 1}, {{0, 75, 10, 0, -200}, {0, 25, 10, 0, 200}}, {ring}},
          [](Trial& trial) {
            trial.run(0.2);
            EXPECT_TRUE(isNear(trial.velocity(1), {-30, 200}, 1e-6));
            EXPECT_TRUE(isNear(trial.velocity(2), {-30, -200}, 1e-6));
          });
  }
}

TEST(Belts, WakeASleeperWhenTheyStart) {
  const Scene scene{
      {.gravity = {0, -1000}, .restitution = 0, .friction = 0.5}, {{0, 10, 10}}, {}, {ground()}};
  tryIn(everyWay(), scene, [](Trial& trial) {
    trial.run(3);
    FixedPolygon belt = trial.polygon(2);
    belt.surfaceSpeed = -60;
    trial.set(2, belt);
    trial.run(1);
    EXPECT_NEAR(trial.circle(1).vx, -20, 1e-3);
  });
}

TEST(ResizedWalls, KeepTheirCirclesAtAnyRate) {
  for (const double jump : {3, 9, 40}) {
    Scene scene{.settings = {.gravity = {0, -980}, .restitution = 0.5},
                .circles = heap(60, 20, 10, -290),
                .fixedPolygons = {box(300, 300)}};
    tryIn(fewWays(), scene, [&](Trial& trial) {
      trial.run(1);
      double half = 300;
      while (half > 140) {
        half -= jump;
        trial.set(61, box(half, half));
        trial.run(trial.frame());
      }
      trial.run(3);
      EXPECT_LT(reachOutOfBox(trial.circles(), half, half), kPileOverlap * 10);
    });
  }
}

TEST(ResizedWalls, APlatformThatIsSetHigherCarriesWhatItLandsOn) {
  for (const bool oneWay : {false, true}) {
    FixedPolygon platform = ground();
    platform.oneWay = oneWay;
    const Scene scene{.settings = {.gravity = {0, -980}, .restitution = 0},
                      .circles = {{0, 10, 10}},
                      .fixedPolygons = {platform}};
    tryIn(everyWay(), scene, [&](Trial& trial) {
      for (platform.cy = 15; platform.cy <= 300; platform.cy += 15) {
        trial.set(2, platform);
        trial.run(trial.frame());
      }
      EXPECT_NEAR(trial.centre(1).y, 310, kLoneOverlap * 10);
    });
  }
}

TEST(ResizedWalls, ABallLandsOnAOneWayPlatformThatIsBeingRaised) {
  FixedPolygon platform = ground();
  platform.oneWay = true;
  Scene scene{.settings = {.gravity = {0, -980}, .restitution = 0.3}, .fixedPolygons = {platform}};
  for (int ball = 0; ball < 20; ++ball) scene.circles.push_back({30.0 * ball, 50 + 7.3 * ball, 10});
  tryIn(fewWays(), scene, [&](Trial& trial) {
    for (platform.cy = 3; platform.cy <= 300; platform.cy += 3) {
      trial.set(21, platform);
      trial.run(trial.frame());
    }
    for (const Circle& ball : trial.circles()) EXPECT_GT(ball.cy, 300);
  });
}

}  // namespace
}  // namespace carom::test
