// A force acts in substeps, so a place may be off by the way that is covered in one.

#include <cmath>
#include <numbers>

#include "support/trial.hpp"

namespace carom::test {
namespace {

using std::numbers::pi;

/// A sensor from x = `left` to `right`.
FixedPolygon zone(double left, double right, std::optional<double> damping,
                  std::optional<Vec> gravity = {}) {
  return {.x = {left, right, right, left},
          .y = {-1e4, -1e4, 1e4, 1e4},
          .isClosed = true,
          .sensor = true,
          .gravity = gravity,
          .damping = damping};
}

TEST(OwnForces, AnAccelerationAddsToScaledGravity) {
  for (const double scale : {1.0, 0.0, -0.5}) {
    const Scene scene{{.gravity = {0, -200}, .restitution = 0.5},
                      {{.r = 5, .vx = 10, .ax = 30, .ay = 40, .gravityScale = scale}}};
    const Vec acceleration{30, 40 - 200 * scale};
    tryIn(everyWay(), scene, [&](Trial& trial) {
      trial.run(3, [&] {
        const double t = trial.time();
        ASSERT_TRUE(isNear(trial.centre(1), Vec{10 * t, 0} + acceleration * (t * t / 2),
                           length(acceleration) * (t + kSubstep) * kSubstep));
      });
    });
  }
}

TEST(OwnForces, AnAccelerationWakesASleeper) {
  const Scene scene{{.gravity = {0, -1000}, .restitution = 0}, {{0, 10, 10}}, {}, {ground()}};
  for (const double ax : {50.0, 0.05}) {
    tryIn(everyWay(), scene, [&](Trial& trial) {
      trial.run(3);
      Circle sleeper = trial.circle(1);
      sleeper.ax = ax;
      trial.set(1, sleeper);
      trial.run(4);
      EXPECT_NEAR(trial.circle(1).cx, ax * 4 * 4 / 2, ax * 4 * kSubstep);
    });
  }
}

TEST(OwnForces, AnAccelerationGetsAwayFromTheStopSpeed) {
  tryIn(everyWay(), {{.damping = 0.5, .stopSpeed = 20}, {{.r = 4, .ax = 100}}}, [](Trial& trial) {
    trial.run(5);
    EXPECT_NEAR(trial.circle(1).cx, 200 * (5 - 2 * (1 - std::exp(-2.5))), 200 * kSubstep);
  });
}

TEST(OwnForces, ABalloonRestsUnderACeiling) {
  const Scene scene{{.gravity = {0, -1000}, .restitution = 0.5},
                    {{.r = 10, .gravityScale = -0.3}, {.cx = 50, .r = 10}},
                    {},
                    {box(100, 100)}};
  tryIn(everyWay(), scene, [](Trial& trial) {
    trial.run(6);
    EXPECT_TRUE(isNear(trial.centre(1), {0, 90}, kLoneOverlap * 10));
    EXPECT_TRUE(isNear(trial.centre(2), {50, -90}, kLoneOverlap * 10));
  });
}

TEST(OwnForces, ADampingReplacesTheWorlds) {
  const Scene scene{{.damping = 1},
                    {{.r = 1, .vx = 100, .spin = 8, .damping = 2},
                     {.cy = 10, .r = 1, .vx = 100, .damping = 0},
                     {.cy = 20, .r = 1, .vx = 100}}};
  tryIn(everyWay(), scene, [](Trial& trial) {
    trial.run(1.5);
    EXPECT_NEAR(trial.circle(1).cx, 50 * (1 - std::exp(-3)), 100 * kSubstep);
    EXPECT_NEAR(trial.circle(1).spin / (8 * std::exp(-3)), 1, 2 * kSubstep);
    EXPECT_NEAR(trial.circle(2).cx, 150, 1e-6);
    EXPECT_NEAR(trial.circle(3).cx, 100 * (1 - std::exp(-1.5)), 1e-6);
  });
}

TEST(OwnForces, ACircleWithOneStillHitsAFreeOneAtAnySpeed) {
  for (const double speed : {100.0, 1e5}) {
    const Scene scene{{}, {{.cx = -50, .r = 1, .vx = speed, .gravityScale = 2}, {.r = 1}}};
    tryIn(everyWay(), scene, [&](Trial& trial) {
      trial.run(100 / speed);
      EXPECT_TRUE(isNear(trial.centre(1), {-2, 0}, 1e-6));
      EXPECT_TRUE(isNear(trial.velocity(2) / speed, {1, 0}, 1e-6));
    });
  }
}

// Damping takes the same speed from each unit of the way: dv/dx = −damping.
TEST(Zones, APuttStopsAtSpeedOverDamping) {
  for (const double speed : {30.0, 300.0}) {
    tryIn(everyWay(), {{}, {{-17, 0, 4, speed}}, {}, {zone(0, 500, 3)}}, [&](Trial& trial) {
      trial.run(7);
      EXPECT_TRUE(isNear(trial.centre(1), {speed / 3, 0}, speed * kSubstep));
    });
  }
}

TEST(Zones, TakeTheirTollAndLetGo) {
  const Scene square{{}, {{-50, 0, 4, 300}}, {}, {zone(0, 40, 3)}};
  const Scene round{{}, {{-50, 0, 4, 300}}, {{.cx = 20, .r = 20, .sensor = true, .damping = 3}}};
  for (const Scene& scene : {square, round}) {
    tryIn(everyWay(), scene, [](Trial& trial) {
      trial.run(2);
      EXPECT_NEAR(trial.circle(1).vx, 300 - 3 * 40, 3 * (300 + 180) * kSubstep);
    });
  }
}

TEST(Zones, ReplaceGravityForACentreThatIsInside) {
  const Scene scene{{.gravity = {0, -100}},
                    {{1, 0, 4}, {-1, 500, 4}, {.cx = 50, .r = 4, .gravityScale = 2}},
                    {},
                    {zone(0, 100, {}, Vec{0, 40})}};
  tryIn(everyWay(), scene, [](Trial& trial) {
    trial.run(2);
    EXPECT_NEAR(trial.circle(1).vy, 80, 100 * kSubstep);
    EXPECT_NEAR(trial.circle(2).vy, -200, 100 * kSubstep);
    EXPECT_NEAR(trial.circle(3).vy, 160, 200 * kSubstep);
  });
}

TEST(Zones, GiveWayToALaterOneAndToACirclesOwnDamping) {
  World world = Scene{{},
                      {{.r = 1, .vx = 10}, {.cy = 9, .r = 1, .vx = 10, .damping = 5}},
                      {},
                      {zone(-99, 99, 1), zone(-99, 99, 2)}}
                    .world();
  world.step(10);
  EXPECT_NEAR(world.circle(1).cx, 5, 10 * kSubstep);
  EXPECT_NEAR(world.circle(2).cx, 2, 10 * kSubstep);
}

TEST(Zones, WakeASleeperWhenTheyArrive) {
  Scene scene{{.gravity = {0, -1000}, .restitution = 0},
              {{0, 10, 10}},
              {},
              {ground(), zone(-400, -200, {}, Vec{0, 100})}};
  scene.fixedPolygons[1].vx = 100;
  tryIn(everyWay(), scene, [](Trial& trial) {
    trial.run(3);
    EXPECT_NEAR(trial.circle(1).vy, 100, 100 / 60.0);
  });
}

Scene rollingAt(double speed, double slope) {
  return {{.gravity = heading(slope - pi / 2) * 1000,
           .restitution = 0,
           .friction = 0.5,
           .rollingResistance = 0.05},
          {{.cy = 10, .r = 10, .vx = speed, .spin = -speed / 10}},
          {},
          {ground()}};
}

TEST(RollingResistance, SlowsADiscSteadilyAndStopsIt) {
  constexpr double kSlowing = 2.0 / 3 * 0.05 * 1000;
  tryIn(everyWay(), rollingAt(100, 0), [](Trial& trial) {
    trial.run(1.5);
    EXPECT_NEAR(trial.circle(1).vx, 100 - kSlowing * 1.5, 0.5);
    trial.run(4);
    EXPECT_NEAR(trial.circle(1).cx / (100 * 100 / (2 * kSlowing)), 1, 0.01);
    EXPECT_EQ(trial.speed(1), 0);
    EXPECT_EQ(trial.circle(1).spin, 0);
  });
}

TEST(RollingResistance, HoldsADiscOnASlopeOnlyIfItIsGentleEnough) {
  for (const double tangent : {0.045, 0.055, 0.2}) {
    const double slope = std::atan(tangent);
    const double pull = std::max(0.0, 2.0 / 3 * 1000 * std::cos(slope) * (tangent - 0.05));
    tryIn(everyWay(), rollingAt(0, slope), [&](Trial& trial) {
      trial.run(4);
      EXPECT_NEAR(trial.circle(1).cx, pull * 8, 0.01 * (10 + pull * 8)) << tangent;
    });
  }
}

TEST(RollingResistance, OfAFloorBeatsACirclesWhichBeatsTheWorlds) {
  Scene scene = rollingAt(100, 0);
  const auto expectResistance = [&](double resistance) {
    World world = scene.world();
    world.step(0.5);
    EXPECT_NEAR(world.circle(1).vx, 100 - 2.0 / 3 * resistance * 500, 0.5);
  };
  scene.circles[0].traits.rollingResistance = 0.1;
  expectResistance(0.1);
  scene.fixedPolygons[0].traits.rollingResistance = 0;
  expectResistance(0);
}

// Kepler: with the semi-major axis a, a turn takes 2π·√(a³ / strength).
TEST(Attractors, AnEccentricOrbitClosesAfterTenTurns) {
  const Scene scene{.circles = {{150, 0, 2, 0, std::sqrt(4e6 / 300)}},
                    .attractors = {{.strength = 4e6}}};
  tryIn(everyWay(), scene, [](Trial& trial) {
    trial.run(9.5 * pi);
    EXPECT_NEAR(length(trial.centre(1)), 50, 0.01 * 50);
    trial.run(0.5 * pi);
    EXPECT_TRUE(isNear(trial.centre(1), {150, 0}, 0.01 * 100));
  });
}

TEST(Attractors, GiveNoEnergyInAClosePass) {
  for (const double strength : {1e6, 1e7, 1e8}) {
    for (const double across : {0.0, 3.0, 30.0}) {
      SCOPED_TRACE(testing::Message() << "strength " << strength << ", across " << across);
      // Its speed is square to the radius and too slow for an orbit, so it starts at its furthest.
      tryIn(fewWays(),
            {.circles = {{200, 0, 5, 0, across}}, .attractors = {{.strength = strength}}},
            [](Trial& trial) {
              double furthest = 0;
              trial.run(7);
              trial.run(10, [&] { furthest = std::max(furthest, length(trial.centre(1))); });
              EXPECT_NEAR(furthest, 200, 0.02 * 200);
            });
    }
  }
}

TEST(Attractors, GiveBackAtTheEdgeOfTheirReachWhatTheyTook) {
  for (const double strength : {-2e4, 2e4}) {
    const Scene scene{.circles = {{-130, 20, 2, 700}},
                      .attractors = {{.strength = strength, .power = 0, .r = 100}}};
    tryIn(fewWays(), scene, [](Trial& trial) {
      trial.run(1);
      EXPECT_NEAR(trial.speed(1), 700, 0.001 * 700);
    });
  }
}

TEST(Attractors, HoldACircularOrbitAtEachPower) {
  for (const double power : {-2, -1, 0, 1}) {
    const Scene scene{.circles = {{130, 40, 2, 0, 200}},
                      .attractors = {{30, 40, 400 / std::pow(100, power), power}}};
    tryIn(everyWay(), scene, [&](Trial& trial) {
      trial.run(5);
      EXPECT_TRUE(isNear(trial.centre(1), Vec{30, 40} + heading(10) * 100, 1)) << power;
    });
  }
}

TEST(Attractors, CountInThePotentialEnergy) {
  for (const double power : {-2, -1, 0, 1}) {
    World world = Scene{.circles = {{100, 0, 2, 0, 150}},
                        .attractors = {{0, 0, 400 / std::pow(100, power), power}}}
                      .world();
    const Stats start = world.stats();
    world.step(0.7);
    const double gained = world.stats().kineticEnergy - start.kineticEnergy;
    ASSERT_GT(gained, 0.1 * start.kineticEnergy);
    EXPECT_NEAR((start.potentialEnergy - world.stats().potentialEnergy) / gained, 1, 0.02) << power;
  }
}

// Within its radius the pull is a spring's, here of 2 radians a second.
TEST(Attractors, FadeWithinACirclesOwnRadius) {
  tryIn(
      everyWay(), {.circles = {{6, 0, 10}}, .attractors = {{.strength = 4000}}}, [](Trial& trial) {
        trial.run(4, [&] {
          ASSERT_TRUE(isNear(trial.centre(1), {6 * std::cos(2 * trial.time()), 0}, 12 * kSubstep));
        });
      });
}

TEST(Attractors, RepelOnlyWithinTheirReachAndMask) {
  const Scene scene{.circles = {{-300, 0, 2, 200},
                                {-300, 101, 2, 200},
                                {.cx = -300, .cy = -20, .r = 2, .vx = 200, .traits = {.group = 2}}},
                    .attractors = {{.strength = -500, .power = 0, .r = 100, .mask = 1}}};
  tryIn(everyWay(), scene, [](Trial& trial) {
    trial.run(1.4);
    EXPECT_NEAR(trial.circle(1).cx, -100 + 200 * 200 / (2 * 500.0), 2 * 200 * kSubstep);
    trial.run(1);
    EXPECT_TRUE(isNear(trial.velocity(1), {-200, 0}, 2 * 500 * kSubstep));
    EXPECT_TRUE(isNear(trial.velocity(2), {200, 0}, 1e-9));
    EXPECT_TRUE(isNear(trial.velocity(3), {200, 0}, 1e-9));
  });
}

TEST(Attractors, WakeASleeperAndLetGoWhenRemoved) {
  World world =
      Scene{{.gravity = {0, -1000}, .restitution = 0}, {{0, 10, 10}}, {}, {ground()}}.world();
  world.step(3);
  const Id id = world.addAttractor({.cx = 1e4, .cy = 10, .strength = 50, .power = 0});
  EXPECT_EQ(world.kindOf(id), Kind::kAttractor);
  world.step(1);
  world.remove(id);
  world.step(1);
  EXPECT_NEAR(world.circle(1).vx, 50, 50 * kSubstep);
}

TEST(Attractors, GatherAClusterThatComesToRest) {
  Scene scene = gas(8, 0.05, 1);
  scene.settings = {.restitution = 0.2, .friction = 0.3, .damping = 1};
  scene.attractors = {{.strength = 300, .power = 0}};
  tryIn(fewWays(), scene, [](Trial& trial) {
    trial.run(12);
    EXPECT_LT(rmsSpeed(trial.circles()), 0.5);
    EXPECT_LT(deepestOverlap(trial.world()), kRestOverlap);
  });
}

// Inside its reach it is a spring, so the ball is flung back in half a period less its way in.
TEST(Attractors, OneAmongManyCatchesABallThatFliesIntoItsReach) {
  constexpr double kSpeed = 3000;
  constexpr double kOmega = 20;
  Scene scene{.circles = {{-1000, 0, 1, kSpeed}}};
  for (int row = -50; row <= 50; ++row) {
    scene.attractors.push_back(
        {.cy = 200.0 * row, .strength = kOmega * kOmega, .power = 1, .r = 90});
  }
  tryIn(everyWay(), scene, [&](Trial& trial) {
    trial.run(0.3);
    EXPECT_NEAR(trial.speed(1), kSpeed, 1e-9 * kSpeed);
    trial.runTo(910 / kSpeed + std::atan(90 * kOmega / kSpeed) / kOmega);
    EXPECT_NEAR(trial.speed(1), std::hypot(kSpeed, 90 * kOmega), kSpeedDrift * kSpeed);
    trial.run(0.3);
    EXPECT_NEAR(trial.speed(1), kSpeed, kSpeedDrift * kSpeed);
  });
}

TEST(Attractors, OneThatIsMovedOverABallPullsIt) {
  World world;
  const Id ball = world.addCircle({0, 0, 1});
  const Id well = world.addAttractor({.cx = 5000, .strength = 10, .power = 0, .r = 90});
  world.step(1);
  world.set(well, Attractor{.cx = 50, .strength = 10, .power = 0, .r = 90});
  world.step(1);
  EXPECT_NEAR(world.circle(ball).vx, 10, 1e-6);
}

TEST(Zones, OneOfManyVerticesHoldsJustWhatIsInsideIt) {
  constexpr int kPoints = 150;
  constexpr double kTurn = 0.7;
  FixedPolygon star = regular(2 * kPoints, 100);
  for (int vertex = 0; vertex < 2 * kPoints; vertex += 2) {
    star.x[vertex] *= 2;
    star.y[vertex] *= 2;
  }
  star.angle = kTurn;
  star.sensor = true;
  star.gravity = Vec{1, 0};
  // On each spoke, just inside its tip or its notch, and just outside.
  Scene scene{.fixedPolygons = {star}};
  for (int vertex = 0; vertex < 2 * kPoints; ++vertex) {
    for (const double share : {0.9, 1.1}) {
      const Vec at = heading(kTurn + std::atan2(star.y[vertex], star.x[vertex])) *
                     (share * std::hypot(star.x[vertex], star.y[vertex]));
      scene.circles.push_back({at.x, at.y, 0.01});
    }
  }
  World world = scene.world();
  world.step(0.01);
  for (Id id = 1; id <= scene.circles.size(); ++id) {
    ASSERT_NEAR(world.circle(id).vx, id % 2 == 1 ? 0.01 : 0, 1e-9) << id;
  }
}

}  // namespace
}  // namespace carom::test
