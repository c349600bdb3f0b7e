#include <algorithm>
#include <cmath>
#include <functional>

#include "support/solvers.hpp"

namespace carom::test {
namespace {

CAROM_IN_BOTH_SOLVERS(Queries);

/// From a point to a shape's outline; for a circle, negative inside.
double distanceTo(const World& world, Id id, Vec point) {
  if (world.kindOf(id) == Kind::kCircle) {
    return length(point - centreOf(world.circle(id))) - world.circle(id).r;
  }
  if (world.kindOf(id) == Kind::kFixedCircle) {
    const FixedCircle ring = world.fixedCircle(id);
    return length(point - Vec{ring.cx, ring.cy}) - ring.r;
  }
  const FixedPolygon edge = world.fixedPolygon(id);
  return length(point - closestOnSegment({edge.x[0], edge.y[0]}, {edge.x[1], edge.y[1]}, point));
}

std::vector<Id> everyShape(const World& world, const std::function<bool(Id)>& isWanted) {
  std::vector<Id> ids;
  for (Id id = 1; world.has(id); ++id) {
    if (isWanted(id)) ids.push_back(id);
  }
  return ids;
}

/// The least of a convex function on 0 to 1, by thirds.
double leastOf(const std::function<double(double)>& function) {
  double low = 0;
  double high = 1;
  for (int round = 0; round < 40; ++round) {
    const double third = (high - low) / 3;
    function(low + third) < function(high - third) ? high -= third : low += third;
  }
  return function(low);
}

TEST_P(Queries, DiscsAndRectsAgreeWithBruteForce) {
  World world = worldOf(jumble(60, 3));
  Random random(1);
  for (int round = 0; round < 200; ++round) {
    world.step(0.013);
    const Vec at{random(-230, 230), random(-230, 230)};
    const double size = round % 3 == 0 ? 0 : random(0, 90);
    ASSERT_EQ(world.queryCircle(at, size),
              everyShape(world, [&](Id id) { return distanceTo(world, id, at) <= size; }));

    const Vec half{random(0, 70), random(0, 70)};
    const auto toRect = [&](Vec p) {
      return length({std::max(0.0, std::abs(p.x - at.x) - half.x),
                     std::max(0.0, std::abs(p.y - at.y) - half.y)});
    };
    ASSERT_EQ(
        world.queryRect(at + half, at - half), everyShape(world, [&](Id id) {
          if (world.kindOf(id) == Kind::kCircle) {
            return toRect(centreOf(world.circle(id))) <= world.circle(id).r;
          }
          if (world.kindOf(id) == Kind::kFixedCircle) {
            const FixedCircle ring = world.fixedCircle(id);
            return toRect({ring.cx, ring.cy}) <= ring.r;
          }
          const FixedPolygon e = world.fixedPolygon(id);
          return leastOf([&](double t) {
                   return toRect({std::lerp(e.x[0], e.x[1], t), std::lerp(e.y[0], e.y[1], t)});
                 }) < 1e-4;
        }));
  }
}

// Stepping by the distance to the nearest outline cannot pass one.
TEST_P(Queries, CastsAgreeWithSphereTracing) {
  World world = worldOf(jumble(40, 5));
  Random random(2);
  int hits = 0;
  for (int round = 0; round < 150; ++round) {
    world.step(0.013);
    const Cast cast{random(-220, 220), random(-220, 220), random(-300, 300), random(-300, 300),
                    round % 2 == 0 ? 0 : random(0, 12)};
    const Vec way{cast.dx, cast.dy};
    const auto gapAt = [&](double fraction) {
      double gap = INFINITY;
      for (Id id = 1; world.has(id); ++id) {
        const double distance = distanceTo(world, id, Vec{cast.x, cast.y} + way * fraction);
        gap = std::min(
            gap, (world.kindOf(id) == Kind::kCircle ? distance : std::abs(distance)) - cast.r);
      }
      return gap;
    };
    if (gapAt(0) <= 0) continue;
    double fraction = 0;
    for (double gap = gapAt(0); gap > 1e-9 && fraction <= 1; gap = gapAt(fraction)) {
      fraction += gap / length(way);
    }
    const std::optional<CastHit> hit = world.cast(cast);
    ASSERT_EQ(hit.has_value(), fraction <= 1);
    if (!hit) continue;
    ++hits;
    EXPECT_NEAR(hit->fraction, fraction, 1e-6);
    EXPECT_NEAR(distanceTo(world, hit->id, hit->point), 0, 1e-9);
    EXPECT_LT(
        length(hit->point + hit->normal * cast.r - (Vec{cast.x, cast.y} + way * hit->fraction)),
        1e-9);
    EXPECT_LT(dot(hit->normal, way), 0);
  }
  EXPECT_GT(hits, 50);
}

TEST(Query, CountsABoundaryAndFillsClosedPolygons) {
  World world;
  const Id ball = world.addCircle({0, 0, 5});
  const Id notched = world.addFixedPolygon({{10, 40, 40, 25, 10}, {0, 0, 30, 10, 30}, true});
  const Id open = world.addFixedPolygon({{50, 80, 80}, {0, 30, 0}});
  EXPECT_EQ(world.queryPoint({3, 4}), std::vector{ball});
  EXPECT_EQ(world.queryPoint({25, 5}), std::vector{notched});
  EXPECT_EQ(world.queryRect({24, 4}, {26, 6}), std::vector{notched});
  EXPECT_EQ(world.queryPoint({25, 20}), std::vector<Id>{});
  EXPECT_EQ(world.queryPoint({60, 10}), std::vector{open});
  EXPECT_EQ(world.queryPoint({75, 10}), std::vector<Id>{});
  EXPECT_EQ(world.queryRect({5, -1}, {10, 0}), (std::vector{ball, notched}));
}

TEST(Query, FiltersByKindAndMask) {
  World world;
  const Id ball = world.addCircle({.r = 5, .traits = {.group = 2}});
  const Id ring = world.addFixedCircle({.r = 50, .traits = {.group = 4}});
  EXPECT_EQ(world.queryPoint({}, {.kind = Kind::kFixedCircle}), std::vector{ring});
  EXPECT_EQ(world.queryPoint({}, {.mask = 3}), std::vector{ball});
  EXPECT_EQ(world.cast({.x = -20, .dx = 100, .mask = 4})->id, ring);
}

TEST(Query, ACastSkipsSensorsTheIgnoredAndWhatItLeaves) {
  World world;
  const Id start = world.addCircle({0, 0, 5});
  world.addFixedCircle({.cx = 20, .r = 5, .sensor = true});
  const Id ignored = world.addCircle({40, 0, 5});
  const Id wall = world.addSegment({60, -10}, {60, 10});
  EXPECT_EQ(world.cast({.dx = 100, .r = 5, .ignore = {&ignored, 1}})->id, wall);
  EXPECT_EQ(world.cast({.x = -1, .dx = 100})->id, start);
  EXPECT_FALSE(world.cast({.x = 60, .dx = 100}));
  EXPECT_FALSE(world.cast({.x = 30}));
}

}  // namespace
}  // namespace carom::test
