// The list of pairs and the islands, against brute force.

#include <gtest/gtest.h>

#include <algorithm>
#include <numeric>

#include "../support/reading.hpp"
#include "rig.hpp"
#include "stage/circle_edits.hpp"

namespace carom::test {
namespace {

/// Each circle is in its fat disc, and is paired with all that this reaches.
void expectNoPairMissing(const Rig& rig, const std::vector<Wall>& walls) {
  ASSERT_TRUE(rig.graph.isValid(rig.stage));
  for (Slot a = 0; a < rig.stage.circles.size(); ++a) {
    const Disc fat = rig.stage.circles.holds[a].fat;
    ASSERT_LE(length(rig.stage.centreOf(a) - fat.centre) + rig.stage.radiusOf(a), fat.radius) << a;
    for (Slot b = 0; b < a; ++b) {
      const Disc other = rig.stage.circles.holds[b].fat;
      if (length(fat.centre - other.centre) >= fat.radius + other.radius) continue;
      const Slot pair = rig.graph.find(a, {Partner::kCircle, b});
      ASSERT_NE(pair, kNoSlot) << a << " and " << b;
      ASSERT_EQ(pair, rig.graph.find(b, {Partner::kCircle, a}));
    }
    for (Slot wall = 0; wall < walls.size(); ++wall) {
      if (walls[wall].distanceTo(fat.centre) >= fat.radius) continue;
      ASSERT_NE(rig.graph.find(a, {Partner::kWall, wall}), kNoSlot) << a << " and wall " << wall;
    }
  }
}

/// For each circle, the lowest that a path of rows joins it to.
Slots lowestJoined(const Graph& graph, Slot circles) {
  Slots lowest(circles);
  std::iota(lowest.begin(), lowest.end(), 0);
  for (Slots last; last != lowest;) {
    last = lowest;
    for (Slot circle = 0; circle < circles; ++circle) {
      for (const Edge edge : graph.edgesOf(circle)) {
        const Pair& pair = graph.pair(edge.pair);
        if (!pair.isLasting() || pair.second == kNoSlot) continue;
        lowest[circle] = std::min(lowest[circle], lowest[pair.besides(circle)]);
      }
    }
  }
  return lowest;
}

TEST(Pairs, MissNothingAsCirclesOfManySizesMove) {
  for (int seed = 1; seed <= 6; ++seed) {
    SCOPED_TRACE(testing::Message() << "seed " << seed);
    Scene scene = jumble(100, seed);
    scene.settings.gravity.y = seed % 2 == 0 ? -500 : 0;
    std::vector<Wall> walls(scene.fixedCircles.begin(), scene.fixedCircles.end());
    for (const FixedPolygon& segment : scene.fixedPolygons) walls.emplace_back(segment);
    Rig rig(scene);
    Random random(seed);
    for (int round = 0; round < 20; ++round) {
      ASSERT_NO_FATAL_FAILURE(expectNoPairMissing(rig, walls)) << round;
      for (int move = 0; move < 30; ++move) {
        const auto circle = static_cast<Slot>(random(0, 100));
        const Vec way = heading(random(0, 7)) * random(0, 30);
        rig.stage.launch(circle, {rig.stage.centreOf(circle) + way, way * random(0, 100)});
        rig.relist(circle);
      }
    }
  }
}

TEST(Pairs, MakeIslandsOfExactlyWhatTheirRowsJoin) {
  Rig rig(gas(10, 0.7, 1));
  Graph& graph = rig.graph;
  Random random(1);
  for (int round = 0; round < 50; ++round) {
    for (int change = 0; change < 40; ++change) {
      const std::vector<Edge>& edges = graph.edgesOf(static_cast<Slot>(random(0, 100)));
      ASSERT_FALSE(edges.empty());
      const Slot pair = edges[static_cast<Slot>(random(0, static_cast<double>(edges.size())))].pair;
      if (random(0, 1) < 0.3) {
        graph.makeLasting(pair, rig.stage);
      } else if (graph.pair(pair).isLasting()) {
        graph.makeApart(pair);
      }
    }
    ASSERT_TRUE(graph.isValid(rig.stage)) << round;
    graph.compact();
    for (auto island = static_cast<Slot>(graph.islands().size()); island-- > 0;)
      graph.split(island);
    ASSERT_TRUE(graph.isValid(rig.stage)) << round;
    const Slots lowest = lowestJoined(graph, 100);
    for (Slot a = 0; a < 100; ++a) {
      for (Slot b = 0; b < a; ++b) {
        ASSERT_EQ(graph.islandOf(a) == graph.islandOf(b), lowest[a] == lowest[b]) << round;
      }
    }
  }
}

TEST(Pairs, StayValidAsAPileFallsSleepsAndIsWoken) {
  Simulation simulation;
  stageScene(simulation, pile(8, 10, 1));
  for (int frame = 1; frame <= 360; ++frame) {
    if (frame == 300) simulation.change([&] { setVelocity(simulation.stage, 3, {100, 300}); });
    simulation.step(kTick);
    ASSERT_TRUE(simulation.timeline.isValid(simulation.stage)) << frame;
  }
}

}  // namespace
}  // namespace carom::test
