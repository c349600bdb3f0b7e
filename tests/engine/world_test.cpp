#include <gtest/gtest.h>

#include <cmath>
#include <functional>
#include <numbers>

#include "support/trial.hpp"

namespace carom::test {
namespace {

TEST(World, GivesIdsThatRiseAndAreNeverReused) {
  World world;
  std::vector<Id> kept;
  for (Id expected = 1; expected <= 3000; ++expected) {
    const double x = expected * 10.0;
    ASSERT_EQ(expected % 7 == 0 ? world.addSegment({x, 50}, {x, 60}) : world.addCircle({x, 0, 1}),
              expected);
    if (expected % 5 != 0) world.remove(expected);
    if (expected % 5 == 0 && expected % 7 != 0) kept.push_back(expected);
    if (expected % 100 == 0) world.step();
  }
  EXPECT_EQ(world.ids(Kind::kCircle), kept);
  for (const Id id : kept) ASSERT_EQ(world.queryPoint({id * 10.0, 0}), std::vector{id});
  EXPECT_FALSE(world.remove(1));
  world.clear();
  EXPECT_EQ(world.addCircle({0, 0, 1}), 3001);
  EXPECT_NEAR(world.time(), 0.5, 1e-12);
}

TEST(World, MassFollowsTheRadiusUntilItIsGiven) {
  World world;
  const Id id = world.addCircle({.r = 2, .vx = 3, .spin = 5, .traits = {.data = 77}});
  Circle circle = world.circle(id);
  circle.r = 3;
  world.set(id, circle);
  EXPECT_DOUBLE_EQ(world.stats().momentum.x, 3 * 9 * std::numbers::pi);
  circle.m = 4;
  world.set(id, circle);
  world.applyImpulse(id, {4, 12});
  EXPECT_EQ(velocityOf(world.circle(id)), (Vec{4, 3}));
  EXPECT_DOUBLE_EQ(world.stats().kineticEnergy, 4 * 25 / 2.0 + 4 * 9 / 2.0 * 25 / 2);
  EXPECT_EQ(world.circle(id).traits.data, 77);
}

struct Limit {
  const char* field;
  double least;
  double most;
  std::function<void(World&, double)> call;
};

TEST(Limits, HoldOnBothSidesOfEachEdge) {
  constexpr double kBig = 1e12;
  const std::vector<Limit> all{
      {"cx", -kBig, kBig,
       [](World& w, double v) {
         w.addCircle({v, 0, 1});
       }},
      {"cy", -kBig, kBig,
       [](World& w, double v) {
         w.addFixedCircle({0, v, 1});
       }},
      {"vx", -kBig, kBig,
       [](World& w, double v) {
         w.set(1, Circle{0, 0, 1, v});
       }},
      {"vy", -kBig, kBig,
       [](World& w, double v) {
         w.addFixedCircle({0, 0, 1, 0, v});
       }},
      {"y[1]", -kBig, kBig,
       [](World& w, double v) {
         w.addSegment({}, {0, v});
       }},
      {"r", 1e-9, 1e9,
       [](World& w, double v) {
         w.addCircle({0, 0, v});
       }},
      {"r", 1e-9, 1e9,
       [](World& w, double v) {
         w.addFixedCircle({0, 0, v});
       }},
      {"m", 5e-324, 1.7976931348623157e308,
       [](World& w, double v) { w.addCircle({.r = 1, .m = v}); }},
      {"spin", -1e24, 1e24, [](World& w, double v) { w.addCircle({.r = 1, .spin = v}); }},
      {"restitution", 0, 2, [](World& w, double v) { w.addSegment({}, {}, {.restitution = v}); }},
      {"restitution", 0, 1, [](World& w, double v) { w.addCircle({.r = 1, .traits = {v}}); }},
      {"inertia", 1e-6, 1e6, [](World& w, double v) { w.addCircle({.r = 1, .inertia = v}); }},
      {"motorTorque", 0, 1e36, [](World& w, double v) { w.addCircle({.r = 1, .motorTorque = v}); }},
      {"charge", -1e36, 1e36, [](World& w, double v) { w.addCircle({.r = 1, .charge = v}); }},
      {"restitution", 0, 1, [](World& w, double v) { w.configure({.restitution = v}); }},
      {"friction", 0, kBig, [](World& w, double v) { w.configure({.friction = v}); }},
      {"damping", 0, kBig, [](World& w, double v) { w.configure({.damping = v}); }},
      {"stopSpeed", 0, kBig, [](World& w, double v) { w.configure({.stopSpeed = v}); }},
      {"gravity.y", -kBig, kBig,
       [](World& w, double v) {
         w.configure({.gravity = {0, v}});
       }},
      {"maxCollisionsPerStep", 1, 1e16,
       [](World& w, double v) { w.configure({.maxCollisionsPerStep = v}); }},
      {"dt", 0, 3600, [](World& w, double v) { w.step(v); }},
      {"x", -kBig, kBig,
       [](World& w, double v) {
         w.dragTo(1, {v, 0});
       }},
      {"y", -kBig, kBig,
       [](World& w, double v) {
         w.applyImpulse(1, {0, v});
       }},
      {"r", 0, kBig, [](World& w, double v) { std::ignore = w.queryCircle({}, v); }},
      {"x2", -kBig, kBig,
       [](World& w, double v) {
         std::ignore = w.queryRect({}, {v, 0});
       }},
      {"dy", -kBig, kBig, [](World& w, double v) { std::ignore = w.cast({.dy = v}); }},
  };
  const World start = Scene{{}, {{.r = 1, .m = 1}}}.world();
  for (const Limit& limit : all) {
    SCOPED_TRACE(limit.field);
    for (const double value : {limit.least, limit.most}) {
      World world = start;
      EXPECT_EQ(errorOf([&] { limit.call(world, value); }), "");
    }
    for (const double value :
         {std::nextafter(limit.least, -INFINITY), std::nextafter(limit.most, INFINITY),
          double{INFINITY}, double{NAN}}) {
      World world = start;
      EXPECT_TRUE(errorOf([&] {
                    limit.call(world, value);
                  }).starts_with(limit.field + std::string(" must be")));
      EXPECT_TRUE(isSameMotion(world, start));
      EXPECT_EQ(world.settings(), start.settings());
      EXPECT_EQ(world.addCircle({0, 0, 1}), 2);
    }
  }
}

TEST(Limits, CountVerticesOverAllShapes) {
  World world;
  world.addCircle({-10, 0, 1e-3});
  FixedPolygon polygon{std::vector<double>(limits::kVertices),
                       std::vector<double>(limits::kVertices)};
  const Id id = world.addFixedPolygon(polygon);
  EXPECT_EQ(errorOf([&] {
              world.addFixedCircle({0, 0, 1});
            }),
            "a world holds at most 4000000 vertices");
  polygon.x.push_back(0);
  polygon.y.push_back(0);
  EXPECT_NE(errorOf([&] { world.set(id, polygon); }), "");
}

TEST(Limits, CountCircles) {
  World world;
  EXPECT_EQ(errorOf([&] { world.reserve(limits::kCircles + 1); }),
            "a world holds at most 4000000 circles");
  world.reserve(limits::kCircles);
  for (int row = 0; row < 2000; ++row) {
    for (int column = 0; column < 2000; ++column) world.addCircle({column * 3.0, row * 3.0, 1});
  }
  EXPECT_EQ(errorOf([&] { world.addCircle({-9, 0, 1}); }), "a world holds at most 4000000 circles");
}

TEST(Errors, NameTheFieldAndTheValue) {
  World world;
  const Id ring = world.addFixedCircle({0, 0, 1});
  EXPECT_EQ(errorOf([&] { world.addCircle({0, 0, -3}); }), "r must be a positive number, got -3");
  EXPECT_EQ(errorOf([&] {
              world.addFixedPolygon({{1, 2}, {1}});
            }),
            "x and y must have the same length, got 2 and 1");
  EXPECT_EQ(errorOf([&] { world.dragTo(9, {}); }), "there is no shape with id 9");
  EXPECT_EQ(errorOf([&] { world.applyImpulse(ring, {}); }), "the shape with id 1 is not a circle");
}

TEST(Errors, TheTutorialSolverRefusesWhatItCannotHonour) {
  World world({Solver::kTutorial});
  EXPECT_EQ(errorOf([&] {
              world.configure({Solver::kTutorial, {0, -1}});
            }),
            "the \"tutorial\" solver cannot honour gravity");
  EXPECT_NE(errorOf([&] { world.addCircle({.r = 1, .traits = {.friction = 1}}); }), "");
  world.configure({});
  world.addFixedCircle({.r = 1, .sensor = true});
  EXPECT_EQ(errorOf([&] { world.configure({Solver::kTutorial}); }),
            "the \"tutorial\" solver cannot honour a sensor");
  EXPECT_EQ(world.settings().solver, Solver::kAuto);
}

// The ball hits a wall at 1, 3, 5, … seconds.
TEST(Errors, AStepStopsAtTheCollisionThatWouldPassTheLimit) {
  World world =
      Scene{{.maxCollisionsPerStep = 3}, {{0, 0, 10, 90, 0}}, {}, {box(100, 100)}}.world();
  EXPECT_EQ(errorOf([&] { world.step(100); }),
            "the step would pass maxCollisionsPerStep, which is 3");
  EXPECT_NEAR(world.time(), 7, 1e-9);
  EXPECT_EQ(world.stats().collisions, 3);
  world.step(5);
  EXPECT_NEAR(world.circle(1).cx, 0, 1e-9);
}

TEST(Errors, AStepStopsBeforeACircleLeavesTheLimits) {
  for (const Solver solver : {Solver::kExact, Solver::kAuto, Solver::kTutorial}) {
    World world = Scene{{solver}, {{0, 0, 1, 1e11, 0}}}.world();
    EXPECT_TRUE(errorOf([&] { world.step(20); }).starts_with("circle 1 would pass the limit"));
    EXPECT_NEAR(world.time(), 10, 0.02);
    EXPECT_NEAR(world.circle(1).cx, 1e11 * world.time(), 1);
    world.set(1, Circle{world.circle(1).cx, 0, 1, -1e11, 0});
    world.step(1);
    EXPECT_NEAR(world.circle(1).cx, 9e11, 2e9);
  }
}

}  // namespace
}  // namespace carom::test
