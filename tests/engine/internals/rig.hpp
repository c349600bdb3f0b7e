#pragma once

#include "../support/scenes.hpp"
#include "contacts/neighbours.hpp"
#include "stage/circle_edits.hpp"
#include "stage/fixed_edits.hpp"
#include "stage/indexing.hpp"
#include "stage/tie_edits.hpp"
#include "world/checks.hpp"
#include "world/simulation.hpp"

namespace carom::test {

/// The shapes of a scene on a stage. Slots are in the scene's order, with rings before polygons.
inline void stageScene(Simulation& simulation, const Scene& scene) {
  Stage& stage = simulation.stage;
  simulation.configure(scene.settings);
  const auto addFixed = [&](FixedShape shape) {
    shape.id = simulation.nextId++;
    simulation.change([&] { carom::addFixed(stage, shape); });
  };
  for (const Circle& circle : scene.circles) {
    simulation.change([&] { carom::addCircle(stage, simulation.nextId++, circle); });
  }
  for (const FixedCircle& ring : scene.fixedCircles) addFixed(checked(ring));
  for (const FixedPolygon& polygon : scene.fixedPolygons) addFixed(checked(polygon));
  for (const Link& link : scene.links) {
    const StoredLink stored{simulation.nextId++, link.a - 1, link.b ? *link.b - 1 : kNoSlot, link};
    simulation.change([&] { carom::addLink(stage, stored); });
  }
}

/// A scene with every circle held and listed, in a graph of its own, and no clock running.
struct Rig {
  explicit Rig(const Scene& scene) {
    stageScene(simulation, scene);
    carom::rebuildIndex(stage, true);
    for (Slot circle = 0; circle < stage.circles.size(); ++circle) {
      stage.setGait(circle, Gait::kHeld);
      graph.admit(circle);
      relist(circle);
    }
  }
  Rig(const Rig&) = delete;
  Rig& operator=(const Rig&) = delete;

  void relist(Slot circle) { search.relist(stage, graph, circle, stale); }

  Simulation simulation;
  Stage& stage = simulation.stage;
  Graph graph;
  NeighbourSearch search;
  StalePlans stale;
};

}  // namespace carom::test
