#include <cmath>

#include "support/data.hpp"
#include "support/solvers.hpp"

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

TEST(Piston, StopsOnAGasThatItHasPackedTight) {
  Scene scene = gas(6, 0.2, 1);
  const double half = scene.fixedPolygons[0].x[1];
  scene.fixedPolygons.push_back(paddleAt(-half, 30));
  World world = scene.world();
  runFrames(world, 300);
  const FixedPolygon piston = world.fixedPolygon(38);
  EXPECT_EQ(piston.vx, 0);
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
