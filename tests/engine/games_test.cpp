#include <cmath>
#include <numbers>

#include "support/data.hpp"
#include "support/solvers.hpp"
#include "support/trial.hpp"

namespace carom::test {
namespace {

FixedPolygon paddleAt(double x, double speed) { return {{0, 0}, {-100, 100}, false, x, 0, speed}; }

CAROM_IN_BOTH_SOLVERS(Paddles);

TEST_P(Paddles, GiveTwiceTheirSpeed) {
  for (const double speed : {5.0, 500.0, 1e5}) {
    World world = worldOf({{}, {{0, 0, 10}}, {}, {paddleAt(-12, speed)}});
    runFrames(world, 60);
    EXPECT_NEAR(world.circle(1).vx / speed, 2, 1e-5);
    EXPECT_NEAR(world.fixedPolygon(2).cx, speed - 12, 1e-6);
  }
}

TEST_P(Paddles, CarryWhatRestsOnThem) {
  const Settings soft{.gravity = {0, -1000}, .restitution = 0, .friction = 1};
  World world =
      worldOf({soft, {{0, 10, 10}}, {}, {{.x = {-500, 500}, .y = {0, 0}, .vx = 30, .vy = 40}}});
  runFrames(world, 120);
  EXPECT_NEAR(world.circle(1).cy, 90, 0.05);
  // A disc on a belt rolls backwards, and keeps a third of the belt's speed.
  EXPECT_NEAR(world.circle(1).vx, 10, 0.05);
}

TEST_P(Paddles, FollowAPointerAtAnyFrameRate) {
  for (const double dt : {1 / 50.0, 1 / 61.0, 1 / 144.0}) {
    World world = worldOf({{}, {}, {{0, 0, 10}}});
    while (world.time() < 1) {
      const double place = world.fixedCircle(1).cx;
      ASSERT_LE(place, 40);
      world.set(1, FixedCircle{place, 0, 10, (40 - place) / (dt + 1 / 60.0)});
      world.step(dt);
    }
    EXPECT_NEAR(world.fixedCircle(1).cx, 40, 1e-6);
  }
}

TEST(Present, APaddleDrivenByDistanceOverTheFrameArrivesInThatFrame) {
  Scene scene{{.gravity = {0, -500}, .restitution = 0.5}, {{0, 10, 10}}, {}, {ground(), box(5, 5)}};
  scene.fixedPolygons[1].cy = 100;
  tryIn(everyWay(), scene, [](Trial& trial) {
    for (int frame = 0; frame < 60; ++frame) {
      const double target = 40 * std::sin(std::min(frame, 50));
      const double speed = (target - trial.polygon(3).cx) / trial.frame();
      trial.setPolygonVelocity(3, {speed, 0});
      trial.run(trial.frame());
      ASSERT_NEAR(trial.polygon(3).cx, target, 1e-6) << frame;
    }
  });
}

TEST(Present, APlungersShortStrokeLaunchesABallWheneverTheFramesFall) {
  const Scene scene{
      {.gravity = {0, -1110}, .restitution = 0.3}, {{0, 13.5, 13.5}}, {}, {{{-14, 14}, {0, 0}}}};
  Ways ways = everyWay();
  ways.push_back({.hertz = 240});
  ways.push_back({.hertz = 1000});
  for (int phase = 0; phase < 4; ++phase) {
    tryIn(ways, scene, [&](Trial& trial) {
      trial.run(1 + phase * trial.frame());
      trial.setPolygonVelocity(2, {0, 2400});
      trial.run(2 * trial.frame());
      trial.setPolygonVelocity(2, {});
      trial.run(1 / 60.0);
      EXPECT_NEAR(trial.circle(1).vy, 2400 * 1.3 - 1110 * (2 * trial.frame() + 1 / 60.0), 31);
    });
  }
}

TEST(Present, IsWhatIsReadAndWhatAnEditChanges) {
  const Scene scene{
      {.gravity = {0, -500}, .restitution = 0.5}, {{0, 10, 10, 100, 0, 1}}, {}, {ground()}};
  tryIn(everyWay(), scene, [](Trial& trial) {
    trial.run(0.5037, [&] { ASSERT_NEAR(trial.circle(1).cx, 100 * trial.time(), 100 * kSubstep); });
    trial.applyImpulse(1, {-300, 0});
    EXPECT_NEAR(trial.circle(1).vx, -200, 1e-6);
    trial.run(0.0101);
    EXPECT_NEAR(trial.circle(1).cx, 50.37 - 2.02, 300 * kSubstep);
  });
}

// A push of 100 a second against a damping of 0.5 goes 200·(t − 2·(1 − e^(−t/2))).
TEST(StopSpeed, DoesNotSwallowARunOfSmallImpulses) {
  const Scene scene{{.damping = 0.5, .stopSpeed = 2}, {{.r = 4, .m = 1}}};
  tryIn(everyWay(), scene, [](Trial& trial) {
    const auto push = [&] { trial.applyImpulse(1, {100 * trial.frame(), 0}); };
    push();
    trial.run(5, push);
    EXPECT_NEAR(trial.circle(1).cx, 200 * (5 - 2 * (1 - std::exp(-2.5))), 13);
    trial.run(12);
    EXPECT_EQ(trial.speed(1), 0);
  });
}

TEST(Pusher, DoesNotStopInTheOpen) {
  const Scene scene{{.gravity = {0, -980}, .restitution = 0.3, .friction = 0.3},
                    heap(600, 30, 5),
                    {},
                    {ground(), {{165.5, 165.5}, {0, 1e4}}, {{-165.5, -165.5}, {-10, 1e4}}}};
  tryIn(fewWays(), scene, [](Trial& trial) {
    trial.run(2);
    trial.remove(602);
    trial.setPolygonVelocity(603, {1500, 0});
    trial.run(0.5);
    EXPECT_NEAR(trial.polygon(603).cx, 750, 1500 * kSubstep);
    for (const Circle& circle : trial.circles()) ASSERT_GT(circle.cx, 750 - 165.5);
  });
}

TEST(Press, StopsOnAPileWithoutCrushingIt) {
  for (const double friction : {0.0, 0.4, 0.8}) {
    const Scene scene{{.gravity = {0, -980}, .restitution = 0.2, .friction = friction},
                      heap(100, 9, 10),
                      {},
                      {bin(200, 600), {.x = {-100, 100}, .y = {0, 0}, .cy = 300}}};
    tryIn(fewWays(), scene, [&](Trial& trial) {
      trial.moveTo(102, {.cx = 0, .cy = 20}, 2);
      trial.run(3, [&] { ASSERT_LT(deepestOverlap(trial.world()), kPileOverlap) << friction; });
    });
  }
}

TEST(Lift, CarriesAPileThatHasRoomAbove) {
  const Scene scene{{.gravity = {0, -980}, .restitution = 0.3, .friction = 0.3},
                    heap(300, 15, 5),
                    {},
                    {bin(166, 5000)}};
  tryIn(fewWays(), scene, [](Trial& trial) {
    trial.run(1.5);
    trial.setPolygonVelocity(301, {0, 300});
    trial.run(1);
    EXPECT_NEAR(trial.polygon(301).cy, 300, 300 * kSubstep);
    for (const Circle& circle : trial.circles()) ASSERT_GT(circle.cy, 300);
  });
}

TEST_P(Paddles, StopRatherThanCrush) {
  for (const double speed : {20.0, 500.0, 2e4}) {
    for (const double restitution : {0.0, 0.5, 1.0}) {
      for (const int count : {1, 3}) {
        Scene scene{{.restitution = restitution}, {}, {}, {paddleAt(0, speed), box(100, 100)}};
        for (int index = 0; index < count; ++index)
          scene.circles.push_back({20 + 25.0 * index, 0, 10});
        World world = worldOf(scene);
        runFrames(world, 300);
        SCOPED_TRACE(testing::Message() << speed << " " << restitution << " " << count);
        const FixedPolygon paddle = world.fixedPolygon(count + 1);
        EXPECT_EQ(paddle.vx, 0);
        EXPECT_NEAR(paddle.cx, 100 - 20 * count, 0.08 * 10 * (count + 1));
        EXPECT_GT(world.circle(1).cx, paddle.cx + 9);
        EXPECT_LT(reachOutOfBox(world, 100, 100), 1);
      }
    }
  }
}

TEST(Lift, WakesANarrowPileAndThrowsNothing) {
  for (const int seed : {1, 2, 3}) {
    Random random(seed);
    Scene scene{{.gravity = {0, -981}, .restitution = 0.3},
                {},
                {},
                {bin(100, 9000), {{-50, 50}, {0.5, 0.5}}}};
    for (int index = 0; index < 60; ++index) {
      const int row = index / 3;
      scene.circles.push_back({-37.4 + index % 3 * 25.2 + random(-0.5, 0.5), 14 + row * 25.2, 12});
    }
    World world = scene.world();
    world.step(5);
    FixedPolygon lift = world.fixedPolygon(62);
    lift.vy = 100;
    world.set(62, lift);
    // A wall gives what it strikes at most twice its own speed.
    for (int frame = 0; frame < 60; ++frame) {
      world.step();
      ASSERT_LT(rmsSpeed(world), 2 * lift.vy) << seed;
    }
    EXPECT_EQ(world.fixedPolygon(62).vy, lift.vy) << seed;
  }
}

TEST(Piston, PushesARoughBallAlongARoughFloor) {
  for (const double friction : {0.9, 1.0, 2.0}) {
    const Scene scene{{.gravity = {0, -981}, .restitution = 0, .friction = friction},
                      {{20, 10, 10}},
                      {},
                      {ground(), paddleAt(0, 100)}};
    World world = scene.world();
    world.step(4);
    EXPECT_NEAR(world.fixedPolygon(3).cx, 400, 1e-9) << friction;
    EXPECT_GT(world.circle(1).cx, 400 + (1 - kPileOverlap) * 10) << friction;
  }
}

TEST(Piston, AFastOneStopsBeforeTheDensestPacking) {
  const double densest = std::numbers::pi / std::sqrt(12.0);
  for (int seed = 1; seed <= 8; ++seed) {
    Scene scene = gas(12, 0.2, seed);
    const double half = scene.fixedPolygons[0].x[1];
    scene.fixedPolygons.push_back(paddleAt(-half, 300));
    tryIn(wayFor(seed + 2), scene, [&](Trial& trial) {
      trial.run(1.5);
      const double room = half - trial.polygon(146).cx;
      EXPECT_GT(room, 0) << seed;
      EXPECT_LT(0.2 * 2 * half / room, densest) << seed;
    });
  }
}

TEST(Piston, StopsOnRoughCirclesThatLockEachOther) {
  for (int seed = 1; seed <= 6; ++seed) {
    Scene scene = gas(10, 0.3, seed);
    scene.settings = {.restitution = 0.3, .friction = 0.2};
    const double half = scene.fixedPolygons[0].x[1];
    scene.fixedPolygons.push_back(paddleAt(-half, 400));
    World world = scene.world();
    world.step(1.5);
    const double room = half - world.fixedPolygon(102).cx;
    EXPECT_GT(room, 0.3 * 2 * half / (std::numbers::pi / std::sqrt(12.0))) << seed;
  }
}

// Its tips go at 129, and a blow gives twice that at most. The top row falls by 190.
TEST(Mill, ChurnsRoughCirclesAndDoesNotFireThem) {
  for (int seed = 1; seed <= 4; ++seed) {
    World world =
        Scene{{.gravity = {0, -980}, .restitution = 0.2, .friction = 0.5},
              heap(56, 7, 8, 55),
              {},
              {bin(140, 9000),
               {.x = {-40, 40}, .y = {0, 0}, .cx = 1.0 * seed, .cy = 45, .spin = 3, .r = 3}}}
            .world();
    for (int frame = 0; frame < 240; ++frame) {
      world.step();
      ASSERT_LT(rmsSpeed(world), 2 * 129 + std::sqrt(2 * 980 * 190.0)) << seed;
    }
  }
}

TEST(Piston, StopsOnAGasThatItHasPackedTight) {
  Scene scene = gas(6, 0.2, 1);
  const double half = scene.fixedPolygons[0].x[1];
  scene.fixedPolygons.push_back(paddleAt(-half, 30));
  World world = scene.world();
  runFrames(world, 300);
  const FixedPolygon piston = world.fixedPolygon(38);
  EXPECT_EQ(piston.vx, 0);
  // Even in square rows, the circles would need no more than a diameter squared each.
  const double rows = std::ceil(36 / std::floor(2 * half / 8));
  EXPECT_LT(half - piston.cx, 8 * rows + 1e-3);
  EXPECT_LT(reachOutOfBox(world, half, half), 0.5);
  EXPECT_LT(deepestOverlap(world), 0.2);
  for (const Circle& circle : circlesOf(world)) EXPECT_GT(circle.cx, piston.cx + 3);
}

// In two dimensions a slowly squeezed ideal gas keeps energy × area.
TEST(Piston, HeatsAGasAdiabatically) {
  Scene scene = gas(12, 0.01, 1);
  const double half = scene.fixedPolygons[0].x[1];
  scene.fixedPolygons.push_back({{0, 0}, {-half, half}, false, -half, 0, half / 400});
  World world = scene.world();
  const double energy = energyOf(world);
  world.step(400);
  // The discs' own area adds a few percent.
  EXPECT_NEAR(energyOf(world) / energy, 2.06, 0.06);
}

TEST_P(Paddles, AMovingRingKeepsItsCircles) {
  World world = worldOf({{.restitution = 0.5}, {{0, 0, 5}, {20, 5, 8, 40, 90}}, {{0, 0, 50}}});
  for (int frame = 0; frame < 200; ++frame) {
    FixedCircle ring = world.fixedCircle(3);
    ring.vx = 2000 * std::sin(frame / 3.0);
    ring.vy = 900 * std::cos(frame / 5.0);
    world.set(3, ring);
    world.step();
    ring = world.fixedCircle(3);
    for (const Circle& circle : circlesOf(world)) {
      ASSERT_LT(length(centreOf(circle) - Vec{ring.cx, ring.cy}), 50 - circle.r / 2 + 1e-6);
    }
  }
}

CAROM_IN_BOTH_SOLVERS(Layers);

TEST_P(Layers, MeetOnlyIfEachIsInTheOthersMask) {
  World world = worldOf({{},
                         {{.cx = -50, .r = 10, .vx = 100, .traits = {.group = 2, .mask = 5}},
                          {.r = 10, .traits = {.mask = 1}}}});
  world.addSegment({30, -50}, {30, 50}, {.group = 8});
  world.addSegment({60, -50}, {60, 50}, {.group = 4});
  runFrames(world, 90);
  EXPECT_EQ(world.circle(2).vx, 0);
  EXPECT_NEAR(world.circle(1).vx, -100, 1e-3);
  EXPECT_EQ(world.stats().collisions, 1);
}

TEST(Clone, ContinuesBitForBit) {
  Scene paddled = jumble(50, 2);
  paddled.fixedCircles[1].vx = 10;
  paddled.circles.push_back(paddled.circles[0]);
  Scene tutorial = tutorialScene();
  tutorial.settings.solver = Solver::kTutorial;
  for (const Scene& scene : {gas(12, 0.4, 1), pile(12, 12, 1), paddled, tutorial}) {
    World world = scene.world();
    world.watch(EventType::kHit);
    for (int round = 0; round < 6; ++round) {
      world.step(0.41 * round + 0.004);
      World copy = world;
      for (World* each : {&world, &copy}) {
        each->remove(each->addCircle({0, 1, 3}) - 2);
        each->step(0.3);
      }
      ASSERT_TRUE(isSameMotion(world, copy));
      EXPECT_EQ(world.time(), copy.time());
      EXPECT_TRUE(copy.events().empty());
    }
  }
}

}  // namespace
}  // namespace carom::test
