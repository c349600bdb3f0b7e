// What random use has turned up, each cut down to the few calls that showed it.

#include <gtest/gtest.h>

#include <cmath>

#include "support/scenes.hpp"

namespace carom::test {
namespace {

TEST(Finds, APaddleDoesNotPassThroughACircleThatIsSkeweredOnANeedle) {
  World world({.solver = Solver::kExact});
  const Id circle = world.addCircle({.r = 1});
  world.addFixedPolygon({.x = {-1e-6, 0, 1e-6}, .y = {9, -10, 9}, .isClosed = true});
  const Id ring = world.addFixedCircle({.r = 3, .vx = -2000});
  world.step();
  EXPECT_LT(std::abs(world.circle(circle).cx - world.fixedCircle(ring).cx), 3);
}

TEST(Finds, ACircleThatLeavesAnOverlapWithARingDoesNotSinkIntoTheFarSide) {
  World world;
  world.addFixedCircle({.r = 10});
  EXPECT_NEAR(world.cast({.x = 9.5, .dx = -37, .r = 1})->fraction, 0.5, 1e-12);
}

TEST(Finds, ABouncingCircleDoesNotReturnToAnOverlapThatItWasEasedOutOf) {
  World world({.solver = Solver::kExact, .gravity = {1, 0}});
  const Id circle = world.addCircle({.cx = -6, .r = 0.81, .vx = -28.72886662492173, .vy = -30});
  FixedPolygon room = box(9, 2);
  room.traits.restitution = 0.3;
  world.addFixedPolygon(room);
  runFrames(world, 79);
  world.addFixedPolygon({.x = {-6, 0, 6}, .y = {9, -10, 9}, .isClosed = true});
  world.configure({.solver = Solver::kExact, .gravity = {0, -50}});
  runFrames(world, 5);
  EXPECT_GT(world.circle(circle).cy, -2 + 0.81 - 1e-9);
}

TEST(Finds, AHandStopsOnACircleThatItPushesSquarelyIntoACorner) {
  World world;
  world.addCircle({.cy = 5.838447088290545, .r = 1});
  const Id hand = world.addCircle({.cx = 3, .cy = 8, .r = 1});
  FixedPolygon room = box(10, 9);
  room.cx = 6.214151534126486;
  room.cy = 8;
  world.addFixedPolygon(room);
  world.dragTo(hand, {-5.683155917345022, 1.455228553537884});
  EXPECT_GT(world.circle(1).cy, -0.02);
  EXPECT_LT(deepestOverlap(world), 0.02);
}

TEST(Finds, AMovingSensorNoticesASleepingCircle) {
  World world({.gravity = {0, -50}, .restitution = 0});
  world.addCircle({.cy = 1, .r = 1});
  world.addSegment({-5, 0}, {5, 0});
  world.addFixedCircle({.cx = -20, .cy = 1, .r = 1, .vx = 10, .sensor = true});
  world.watch(EventType::kEnter);
  world.watch(EventType::kLeave);
  const std::vector<Event> events = eventsOver(world, 180);
  ASSERT_EQ(events.size(), 2U);
  EXPECT_NEAR(events[0].time, 1.8, 1e-3);
  EXPECT_NEAR(events[1].time, 2.2, 1e-3);
}

TEST(Finds, ACircleAmongWallsThatFaceAlikeGainsNoEnergy) {
  World world({.solver = Solver::kContact});
  world.addCircle({.cx = 1, .cy = -5, .r = 3, .vy = -10});
  world.addFixedPolygon({.x = {0, 0.9, 0.77, -1.9}, .y = {0, 4.6, -8, 0}, .isClosed = true});
  world.addFixedPolygon({.x = {0.99, 2, 3.01}, .y = {9, -10, 9}, .isClosed = true});
  const double start = energyOf(world);
  runFrames(world, 60);
  EXPECT_LE(energyOf(world), start);
}

TEST(Finds, WritingBackACircleThatHasNoRoomLeavesItsMotionAsItWas) {
  World world({.solver = Solver::kContact});
  const Id circle = world.addCircle({.cy = 1.4, .r = 3, .vy = -35});
  world.addFixedPolygon(box(10, 2));
  World twin = world;
  for (int frame = 0; frame < 120; ++frame) {
    world.set(circle, world.circle(circle));
    world.step();
    twin.step();
  }
  EXPECT_TRUE(isSameMotion(world, twin));
}

TEST(Finds, TheImpulseOnAnImmenseMassIsANumber) {
  World world({.solver = Solver::kContact});
  world.addCircle({.r = 1, .m = 1e308});
  world.addCircle({.cx = 2.1, .r = 1, .vx = -30, .m = 1e-3});
  world.watch(EventType::kHit);
  world.step();
  ASSERT_EQ(world.events().size(), 1U);
  EXPECT_NEAR(world.events()[0].impulse, 2 * 30 * 1e-3, 1e-4);
}

}  // namespace
}  // namespace carom::test
