// An island has one answer, whether it is solved directly or by sweeps. Friction lets a pile stand
// in many ways, so these have none.

#include <gtest/gtest.h>

#include <cmath>

#include "mechanisms/midpoint.hpp"
#include "piles/pile.hpp"
#include "rig.hpp"

namespace carom::test {
namespace {

constexpr double kPull = 1000;

/// Circles at rest on the ground, packed tight but for some holes, each with a mass and a pull of
/// its own. This share of those that touch have a rod between them.
Scene randomIsland(Random& random, double rods) {
  Scene scene{.settings = {.solver = Solver::kExact, .restitution = 0},
              .fixedPolygons = {ground()}};
  const auto side = static_cast<int>(random(2, 8));
  for (int row = 0; row < side; ++row) {
    for (int column = 0; column < side; ++column) {
      if (random(0, 1) < 0.15) continue;
      const Vec centre{20.0 * column + 10 * (row % 2), 10 + 10 * std::sqrt(3.0) * row};
      const Vec pull = heading(random(-2.5, -0.6)) * random(0, kPull);
      const auto id = static_cast<Id>(scene.circles.size() + 1);
      for (Id other = 1; other < id; ++other) {
        if (length(centreOf(scene.circles[other - 1]) - centre) < 21 && random(0, 1) < rods) {
          scene.links.push_back({.a = other, .b = id, .length = 20});
        }
      }
      scene.circles.push_back({.cx = centre.x,
                               .cy = centre.y,
                               .r = 10,
                               .m = random(1, 10),
                               .ax = pull.x,
                               .ay = pull.y});
    }
  }
  return scene;
}

void joinAllThatTouch(Rig& rig) {
  Graph& graph = rig.graph;
  for (Slot link = 0; link < rig.stage.links.size(); ++link) {
    const StoredLink& rod = rig.stage.links[link];
    graph.makeLasting(graph.addPair(rod.a, rod.b, {Partner::kLink, link}), rig.stage);
  }
  for (Slot circle = 0; circle < rig.stage.circles.size(); ++circle) {
    const Vec centre = rig.stage.centreOf(circle);
    for (const Edge edge : graph.edgesOf(circle)) {
      const Other other = edge.other();
      const bool touches = other.kind == Partner::kCircle
                               ? length(rig.stage.centreOf(other.slot) - centre) < 21
                               : other.kind == Partner::kWall && centre.y < 11;
      if (touches) graph.makeLasting(edge.pair, rig.stage);
    }
  }
}

/// The velocities after one substep. Each way starts from the loads of its last step, so it is
/// given that same step as often as a tick would give it one.
std::vector<Vec> solvedBy(Method method, const Scene& scene) {
  Rig rig(scene);
  joinAllThatTouch(rig);
  std::vector<Vec> velocities(scene.circles.size());
  for (Island& island : rig.graph.islands()) {
    if (island.rows.empty()) continue;
    island.pace.method = method;
    std::vector<Stride> strides(island.circles.size());
    const Job job{rig.stage, rig.graph, island, strides, {}, 0, kSubstep};
    Linkage linkage;
    Ordering ordering;
    Pile sweeper;
    Packing packing;
    for (int round = 0; round < kSubstepsPerTick; ++round) {
      for (std::size_t place = 0; place < strides.size(); ++place) {
        const Circle& circle = scene.circles[island.circles[place]];
        strides[place] = {{}, {Vec{circle.ax, circle.ay} * kSubstep}};
      }
      if (method == Method::kDirect) {
        linkage.measure(job);
        MidpointStep step(job, linkage, ordering);
        EXPECT_TRUE(step.solve());
        if (testing::Test::HasFailure()) return velocities;
        step.accept();
      } else {
        Findings findings;
        sweeper.measure(job, packing);
        sweeper.solve(job, packing, Sweeps::Law::kCoulomb, {}, findings);
      }
    }
    for (std::size_t place = 0; place < strides.size(); ++place) {
      velocities[island.circles[place]] = strides[place].end.velocity;
    }
  }
  return velocities;
}

// Sweeps end when rows change by `kFineSweeps` of their tolerance. An error dies away by a share in
// each sweep that goes as one over the depth, so what is left may be that many times as much.
void expectBothWaysAgree(double rods) {
  const double blur = 8 * kFineSweeps * kSweepTolerance * 10 / kSubstep;
  for (int seed = 1; seed <= 60; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    Random random(seed);
    const Scene scene = randomIsland(random, rods);
    const std::vector<Vec> direct = solvedBy(Method::kDirect, scene);
    const std::vector<Vec> swept = solvedBy(Method::kSwept, scene);
    for (std::size_t circle = 0; circle < direct.size(); ++circle) {
      ASSERT_LT(length(direct[circle] - swept[circle]), blur) << circle << " of " << direct.size();
    }
  }
}

TEST(BothWays, AgreeOnRandomPiles) { expectBothWaysAgree(0); }

TEST(BothWays, AgreeOnRandomPilesWithRods) { expectBothWaysAgree(0.3); }

}  // namespace
}  // namespace carom::test
