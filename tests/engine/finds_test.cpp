// What random use has turned up, each cut down to the few calls that showed it.

#include <gtest/gtest.h>

#include <cmath>

#include "support/promises.hpp"
#include "support/scenes.hpp"
#include "support/trial.hpp"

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
  World world({.solver = Solver::kAuto});
  world.addCircle({.cx = 1, .cy = -5, .r = 3, .vy = -10});
  world.addFixedPolygon({.x = {0, 0.9, 0.77, -1.9}, .y = {0, 4.6, -8, 0}, .isClosed = true});
  world.addFixedPolygon({.x = {0.99, 2, 3.01}, .y = {9, -10, 9}, .isClosed = true});
  const double start = energyOf(world);
  runFrames(world, 60);
  EXPECT_LE(energyOf(world), start);
}

TEST(Finds, WritingBackACircleThatHasNoRoomLeavesItsMotionAsItWas) {
  World world({.solver = Solver::kAuto});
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

TEST(Finds, APlanDoesNotOutliveTheFarWallThatItWasToHit) {
  for (const double radius : {1.0, 200.0}) {
    for (const double halfLength : {10.0, 1e6}) {
      World world;
      for (int index = 0; index < 5; ++index)
        world.addCircle({.cx = 3.0 * index, .cy = 2e6, .r = 1});
      const Id circle = world.addCircle({.cy = 1, .r = radius});
      const Id wall = world.addSegment({450, -halfLength}, {450, halfLength});
      FixedPolygon moving = world.fixedPolygon(wall);
      moving.vx = -200;
      world.set(wall, moving);
      world.step();
      world.remove(wall);
      runFrames(world, 200);
      EXPECT_EQ(velocityOf(world.circle(circle)), Vec{});
    }
  }
}

TEST(Finds, RoundingDoesNotSinkACircleThatSlidesFarFromTheOrigin) {
  World world({.solver = Solver::kExact, .gravity = {50, 0}, .restitution = 0, .damping = 20});
  const Id circle = world.addCircle({.cx = 1e8 - 8, .cy = -5e7, .r = 0.5});
  const Vec from{1e8 - 6, -5e7 + 9};
  const Vec to{1e8, -5e7 - 1e4};
  world.addSegment(from, to);
  runFrames(world, 300);
  const Vec centre = centreOf(world.circle(circle));
  EXPECT_NEAR(length(centre - closestOnSegment(from, to, centre)), 0.5, kLoneOverlap * 0.5);
}

TEST(Finds, AMovingRingHoldsItsCircleInAWorldThatWasCleared) {
  World world;
  world.addFixedCircle({.r = 12, .vy = 5});
  world.step(1);
  world.clear();
  const Id circle = world.addCircle({.r = 1, .vy = -40});
  const Id ring = world.addFixedCircle({.r = 12, .vy = 30});
  world.step(1);
  EXPECT_LE(std::abs(world.circle(circle).cy - world.fixedCircle(ring).cy), 11 + 1e-9);
}

TEST(Finds, ABounceOffAWallAndACircleInOneTickGainsNoEnergy) {
  World world({.solver = Solver::kAuto});
  const Id dragged = world.addCircle({.r = 1});
  world.addFixedPolygon({.x = {-18, 2, 2, -18}, .y = {-2, -2, 2, 2}, .isClosed = true});
  world.addCircle({.cx = 3, .r = 1, .vx = -8000});
  world.dragTo(dragged, {0, 5});
  const double start = energyOf(world);
  world.step();
  EXPECT_LE(energyOf(world), start * (1 + 1e-6));
}

TEST(Finds, TheImpulseOnAnImmenseMassIsANumber) {
  World world({.solver = Solver::kAuto});
  world.addCircle({.r = 1, .m = 1e308});
  world.addCircle({.cx = 2.1, .r = 1, .vx = -30, .m = 1e-3});
  world.watch(EventType::kHit);
  world.step();
  ASSERT_EQ(world.events().size(), 1U);
  EXPECT_NEAR(world.events()[0].impulse, 2 * 30 * 1e-3, 1e-4);
}

TEST(Finds, ABounceBetweenTwoWallsInOneTickGainsNoEnergy) {
  World world({.solver = Solver::kAuto});
  world.addFixedPolygon({.x = {-1, 0, 1}, .y = {9, -10, 9}, .isClosed = true});
  world.addCircle({.r = 1, .vx = -5});
  const double start = energyOf(world);
  runFrames(world, 8);
  EXPECT_LE(energyOf(world), start * (1 + 1e-6));
}

TEST(Finds, FrictionCarriesNoSpinPastItsLimit) {
  World world({.restitution = 0, .friction = 1e12});
  const Id circle =
      world.addCircle({.r = 0.0013000000000000002, .vy = 4e-7, .spin = limits::kSpin});
  world.addFixedPolygon({.x = {0.001}, .y = {7.764558547276046e-5}});
  world.step();
  ASSERT_GT(world.stats().collisions, 0U);
  EXPECT_LE(world.circle(circle).spin, limits::kSpin);
}

TEST(Finds, AFixedShapeThatIsSetMovingAtTheLimitStopsThere) {
  World world;
  world.addFixedCircle({.r = 1, .vy = 1});
  world.step(0.001);
  const Id ring = world.addFixedCircle({.cx = -1e12, .r = 1, .vx = -5});
  world.step();
  EXPECT_EQ(world.fixedCircle(ring).cx, -1e12);
}

TEST(Finds, TheArraysDoNotShowACircleFlyingOnAtASpeedThatItHasLost) {
  World world({.solver = Solver::kAuto});
  world.step(0.01);
  world.configure({.solver = Solver::kExact, .damping = 1e6, .maxCollisionsPerStep = 1});
  world.addCircle({.r = 1, .vx = 1000});
  for (const double y : {10, 20}) {
    world.addCircle({.cy = y, .r = 1});
    world.addFixedCircle({.cx = -2.5, .cy = y, .r = 1, .vx = 100});
  }
  EXPECT_THROW(world.step(), Error);
  CircleArrays arrays;
  world.read(arrays);
  EXPECT_NEAR(arrays.cx[0], 1000 / 1e6, 1e-9);
}

TEST(Finds, CirclesAHairApartHitAlongAUnitNormal) {
  World world;
  world.watch(EventType::kHit);
  world.addCircle({.cx = -1e-160, .r = 1});
  world.addCircle({.r = 1});
  world.step();
  ASSERT_FALSE(world.events().empty());
  EXPECT_NEAR(length(world.events()[0].normal), 1, 1e-15);
}

TEST(Finds, ACircleThatIsTooBigForARingIsNotWedgedThroughAWall) {
  World world({.solver = Solver::kTutorial});
  world.addCircle({.r = 1, .vy = 5000});
  world.addFixedPolygon({.x = {4, 0}, .y = {0, -5}, .isClosed = true});
  world.step();
  world.addFixedPolygon(box(1, 1));
  FixedPolygon room = box(4, 10);
  room.cx = 4.523481527864746;
  world.addFixedPolygon(room);
  world.addFixedPolygon({.x = {-1, 0, 1}, .y = {9, -10, 9}, .isClosed = true});
  world.addFixedCircle({.r = 5});
  world.addCircle({.cx = 2.644959298685034, .cy = 3, .r = 3, .vx = 31.383844708829052, .vy = 15});
  runFrames(world, 53);
  world.configure({.solver = Solver::kExact});
  world.addFixedCircle({.r = 3});
  const Reading start(world);
  world.step(1);
  EXPECT_NO_THROW(checkNothingCrosses(start, Reading(world)));
}

TEST(Finds, AWedgedCircleThatIsBatteredStaysWithinTheLimitOnSpeed) {
  World world({.solver = Solver::kExact, .maxCollisionsPerStep = 3000});
  world.addFixedPolygon(box(1e6, 1e7));
  world.addCircle({.cy = 8e6, .r = 1e6, .vy = -8e9});
  const Id light = world.addCircle({.r = 1e6, .m = 1});
  world.addSegment({-8e6, 2e6}, {4711333.750782718, -8e6});
  EXPECT_THROW(world.step(), Error);
  EXPECT_TRUE(limits::allows(velocityOf(world.circle(light))));
}

TEST(Finds, ACentreThatIsHeldOnAWallDoesNotStopTheClock) {
  for (const double speed : {1, -1}) {
    World world({.solver = Solver::kExact, .gravity = {0, -1}, .maxCollisionsPerStep = 1e4});
    world.addCircle({.r = 1, .vy = speed});
    // Each of the outer two keeps it from being eased off the middle one.
    for (const double y : {-0.25, 0.0, 0.25}) world.addSegment({-5, y}, {5, y});
    world.addSegment({5, 0}, {-5, 0});
    EXPECT_NO_THROW(world.step(1e-6));
  }
}

TEST(Finds, ACircleAtRestDoesNotJumpWhenGravityIsTakenAway) {
  World world({.solver = Solver::kAuto, .gravity = {0, -1000}});
  world.addCircle({.r = 1});
  world.addFixedPolygon({.x = {5, 0, 0, 0, 0}, .y = {0, 0, 0, 0, -4}, .isClosed = true});
  world.step(1);
  world.configure({.solver = Solver::kAuto});
  const double start = energyOf(world);
  world.step();
  EXPECT_LE(energyOf(world), start * (1 + 1e-9) + 1e-9);
}

TEST(Finds, ALightCircleThatIsPinchedAgainstARingAddsNoEnergy) {
  World world({.solver = Solver::kExact, .restitution = 0.3});
  world.addFixedCircle({.r = 12});
  world.addCircle({.cx = -5, .r = 1, .vx = -8000, .vy = 4000});
  world.addCircle(
      {.cx = -5, .cy = 0.7664370695053222, .r = 3, .m = 0.001, .traits = {.friction = 1}});
  const double start = energyOf(world);
  world.step();
  EXPECT_LE(energyOf(world), start);
}

TEST(Finds, ARodThatIsTooShortPullsNothingThroughAKicker) {
  World world({.solver = Solver::kExact});
  const Id circle = world.addCircle({.cx = -7, .r = 1});
  world.addFixedPolygon(
      {.x = {-10, 10, 10, -10}, .y = {-2, -2, 2, 2}, .isClosed = true, .kick = 5});
  world.addLink({.a = circle, .y = -6, .length = 5.4});
  world.step(1);
  EXPECT_GT(world.circle(circle).cy, -2);
}

TEST(Finds, ASensorIsEnteredOnceThoughAWallIsHaltedInMidStep) {
  World world({.solver = Solver::kExact, .gravity = {300, -700}});
  watchAll(world);
  world.addCircle({.r = 1});
  world.addFixedPolygon({.x = {-6, 0, 6}, .y = {9, -10000, 9}, .isClosed = true, .spin = 1});
  world.addFixedPolygon({.x = {0, 0}, .y = {0, 0}, .isClosed = true, .sensor = true});
  std::vector<EventType> types;
  for (const Event& event : eventsOver(world, 4)) {
    if (event.type == EventType::kEnter || event.type == EventType::kLeave)
      types.push_back(event.type);
  }
  EXPECT_EQ(types, (std::vector{EventType::kEnter, EventType::kLeave}));
}

TEST(Finds, TinyCirclesThatAreWedgedFarFromTheOriginStayApart) {
  World world({.solver = Solver::kExact});
  world.addCircle({.cx = 99999.992, .cy = -49999.994, .r = 0.001, .vy = -0.02});
  world.addFixedCircle({.cx = 1e5, .cy = -5e4, .r = 0.01});
  world.step();
  world.addCircle({.cx = 100000.005, .cy = -5e4, .r = 0.001, .traits = {.restitution = 1}});
  world.addCircle({.cx = 100000.005, .cy = -49999.995, .r = 0.0013});
  world.configure({.solver = Solver::kExact, .gravity = {0.05, 0}, .restitution = 0.3});
  world.step(0.3);
  const Id heavy = world.addCircle({100000.002, -49999.99290920476, 0.00081, -5, -0.486, 1});
  for (const double opening : {0.002, 0.006}) {
    world.addFixedPolygon({{-opening, 0, opening}, {0.009, -0.1, 0.009}, true, 1e5, -5e4});
    world.step();
  }
  world.dragTo(heavy, {100000.00734126488, -5e4});
  for (int frame = 0; frame < 60; ++frame) {
    const Reading before(world);
    world.step();
    ASSERT_NO_THROW(checkNothingCrosses(before, Reading(world)));
  }
  EXPECT_LT(deepestOverlap(world), kPileOverlap);
}

TEST(Finds, AStepThatFailsAtTheLimitOnSpeedFailsAgain) {
  World world;
  const Id circle = world.addCircle({.r = 700, .vy = 1e10});
  world.moveLinkTo(world.addLink({.a = circle, .x = 7e10}), {.length = 0}, 1.001);
  int failures = 0;
  for (int frame = 0; frame < 120; ++frame) {
    failures += errorOf([&] { world.step(); }).empty() ? 0 : 1;
    ASSERT_TRUE(limits::allows(velocityOf(world.circle(circle))));
  }
  EXPECT_GT(failures, 1);
}

TEST(Finds, ASnapshotGoesOnAlikeWhenATableIsLaidOrTakenAway) {
  World world({.gravity = {0, -50}});
  world.addCircle({.r = 1, .spin = 50});
  world.addCircle({.r = 1, .vy = 15});
  world.addCircle({.cx = 7, .r = 1});
  runFrames(world, 40);
  World twin;
  twin.restore(world.snapshot());
  for (World* each : {&world, &twin}) {
    each->configure({.table = Table{50, 0, 0, 0}});
    each->addLink({.a = 3, .b = 1});
    each->step();
    each->configure({});
  }
  EXPECT_EQ(twin.hash(), world.hash());

  World spinning({.table = Table{50, 0, 0, 0}});
  spinning.addCircle({.r = 1, .spin = 50});
  spinning.step();
  spinning.configure({});
  twin.restore(spinning.snapshot());
  EXPECT_EQ(twin.hash(), spinning.hash());
}

TEST(Finds, ASolidThatWouldLetCirclesInIsRefused) {
  World world;
  EXPECT_EQ(errorOf([&] { world.addFixedCircle({.r = 5, .oneWay = true, .solid = true}); }),
            "solid keeps circles out, so the shape cannot be oneWay");
  EXPECT_EQ(errorOf([&] { world.addFixedCircle({.r = 5, .sensor = true, .solid = true}); }),
            "solid keeps circles out, so the shape cannot be a sensor");
}

}  // namespace
}  // namespace carom::test
