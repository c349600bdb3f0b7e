// Fixed shapes on their way to a target, and those that a circle blocks.

#include <algorithm>

#include "support/parts.hpp"
#include "support/trial.hpp"

namespace carom::test {
namespace {

TEST(MoveTo, GoesAtASteadyRateAndEndsOnTarget) {
  const Scene scene{.fixedCircles = {{.cx = 5, .r = 3}}, .fixedPolygons = {bat(0.1, 0)}};
  tryIn(everyWay(), scene, [](Trial& trial) {
    trial.run(0.0137);
    trial.moveTo(1, {35, -40}, 0.1234);
    trial.moveTo(2, {7, 9, -2.9}, 0.2);
    trial.run(0.5, [&] {
      const double elapsed = trial.time() - 0.0137;
      const FixedCircle ring = trial.ring(1);
      ASSERT_TRUE(isNear({ring.cx, ring.cy},
                         Vec{5, 0} + Vec{30, -40} * std::min(1.0, elapsed / 0.1234), 1e-9));
      ASSERT_NEAR(trial.polygon(2).angle, 0.1 - 3 * std::min(1.0, elapsed / 0.2), 1e-12);
    });
  });
}

TEST(MoveTo, EndsOnTheVeryBitsOfItsTargetAndStandsStill) {
  Random random(1);
  for (const double hertz : {30.0, 61.7, 144.0, 1000.0}) {
    World world({.gravity = {0, -100}, .restitution = 0.5});
    const Id id = world.addFixedPolygon(bat(0, 0));
    for (int round = 0; round < 20; ++round) {
      const Target target{random(-99, 99), random(-99, 99), random(-9, 9)};
      const double seconds = random(0.01, 0.3);
      world.moveTo(id, target, seconds);
      for (const double end = world.time() + seconds; world.time() < end;) world.step(1 / hertz);
      const FixedPolygon shape = world.fixedPolygon(id);
      ASSERT_TRUE((Target{shape.cx, shape.cy, shape.angle}) == target);
      ASSERT_TRUE(shape.vx == 0 && shape.vy == 0 && shape.spin == 0 && !shape.move);
    }
  }
}

TEST(MoveTo, StrikesWhatIsJustBeforeItsEndAndNotWhatIsJustBeyond) {
  for (const double beyond : {-1e-3, 1e-3}) {
    const Scene scene{{}, {{60 + beyond, 0, 10}}, {}, {{{0, 0}, {-50, 50}}}};
    tryIn(everyWay(), scene, [&](Trial& trial) {
      trial.moveTo(2, {50, 0}, 0.0123);
      trial.run(0.1);
      EXPECT_NEAR(trial.circle(1).vx, beyond < 0 ? 2 * 50 / 0.0123 : 0, 1e-3);
    });
  }
}

TEST(MoveTo, LeavesWhatItDoesNotNameAtItsOwnRate) {
  World world;
  const Id id = world.addFixedCircle({.r = 5, .vx = 10, .spin = 2});
  world.moveTo(id, {.cy = 7}, 0.5);
  world.step(2);
  EXPECT_NEAR(world.fixedCircle(id).cx, 20, 1e-12);
  EXPECT_EQ(world.fixedCircle(id).cy, 7);
  EXPECT_NEAR(world.fixedCircle(id).angle, 4, 1e-12);
}

TEST(MoveTo, IsReplacedByALaterOneOrAnEditAndIsKeptByACopy) {
  World world;
  const Id id = world.addFixedCircle({.r = 5});
  world.moveTo(id, {.cx = 100}, 1);
  world.step(0.25);
  FixedCircle onTheWay = world.fixedCircle(id);
  EXPECT_NEAR(onTheWay.move.value_or(Move{}).seconds, 0.75, 1e-12);
  const Id copy = world.addFixedCircle(onTheWay);
  const Id edited = world.addFixedCircle(onTheWay);
  world.moveTo(id, {.cx = -10}, 0.1);
  onTheWay.move.reset();
  onTheWay.vx = 4;
  world.set(edited, onTheWay);
  world.step(2);
  EXPECT_EQ(world.fixedCircle(id).cx, -10);
  EXPECT_EQ(world.fixedCircle(copy).cx, 100);
  EXPECT_NEAR(world.fixedCircle(edited).cx, 33, 1e-12);
}

/// A circle in a well of its own width, under a bat that would touch it at the angle 0 and cy 20.
Scene trapUnder(const FixedPolygon& lid) {
  return {{.restitution = 0}, {{60, 10, 10}}, {}, {lid, {{50, 50, 70, 70}, {12, 0, 0, 12}}}};
}

void expectOneHalt(const Trial& trial, double time, double tolerance) {
  const std::vector<Event> halts = trial.events(EventType::kBlocked);
  ASSERT_EQ(halts.size(), 1);
  EXPECT_EQ(halts[0].a, 1);
  EXPECT_EQ(halts[0].b, 2);
  EXPECT_NEAR(halts[0].time, time, tolerance);
}

/// What the circle may give, at the lid and at the floor.
constexpr double kGive = 2 * kPileOverlap * 10;

TEST(Blocked, AShapeWithOnlyAVelocityStopsForGood) {
  const FixedPolygon lid{.x = {0, 100}, .y = {0, 0}, .cy = 50, .vy = -60};
  tryIn(everyWay(), trapUnder(lid), [](Trial& trial) {
    trial.listen();
    trial.run(1);
    trial.remove(1);
    trial.run(1);
    expectOneHalt(trial, 0.5, kGive / 60);
    EXPECT_NEAR(trial.polygon(2).cy, 20, kGive);
    EXPECT_EQ(trial.polygon(2).vy, 0);
  });
}

TEST(Blocked, AShapeThatTurnsWaitsAndGoesOn) {
  FixedPolygon lid = bat(0.5, -1);
  lid.cy = 20;
  tryIn(everyWay(), trapUnder(lid), [](Trial& trial) {
    trial.listen();
    trial.run(2);
    const double waiting = trial.polygon(2).angle;
    EXPECT_NEAR(waiting, 0, kGive / 60);
    trial.remove(1);
    trial.run(1);
    expectOneHalt(trial, 0.5, kGive / 60);
    EXPECT_NEAR(trial.polygon(2).angle, waiting - 1, 1 / 60.0);
  });
}

TEST(Blocked, AMoveWaitsAndThenEndsOnTarget) {
  tryIn(everyWay(), trapUnder({.x = {0, 100}, .y = {0, 0}, .cy = 50}), [](Trial& trial) {
    trial.listen();
    trial.moveTo(2, {0, -10}, 1);
    trial.run(2);
    EXPECT_NEAR(trial.polygon(2).cy, 20, kGive);
    trial.remove(1);
    trial.run(0.25);
    EXPECT_NEAR(trial.polygon(2).cy, 5, kGive + 1) << "it goes on at its old rate";
    trial.run(1);
    expectOneHalt(trial, 0.5, kGive / 60);
    EXPECT_NEAR(trial.polygon(2).cy, -10, 1e-9);
  });
}

TEST(Moves, ALiftThatIsSentOnInEachFrameKeepsItsRider) {
  for (const double hertz : {60, 75, 144, 165}) {
    World world({.gravity = {0, -980}, .restitution = 0.5});
    const Id lift = world.addFixedPolygon(ground());
    const Id ball = world.addCircle({0, 10, 10, 0, -200});
    for (int frame = 1; frame <= hertz; ++frame) {
      world.moveTo(lift, {.cy = -200 * frame / hertz}, 1 / hertz);
      world.step(1 / hertz);
      ASSERT_NEAR(world.circle(ball).cy - world.fixedPolygon(lift).cy, 10, kLoneOverlap * 10)
          << hertz;
    }
  }
}

}  // namespace
}  // namespace carom::test
