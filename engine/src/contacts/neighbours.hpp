#pragma once

#include <cstdint>
#include <vector>

#include "contacts/graph.hpp"
#include "stage/stale_plans.hpp"

namespace carom {

/// Keeps each held circle paired with all that it could touch from its fat disc.
class NeighbourSearch {
 public:
  /// Files a held circle as a new fat disc, and brings its pairs up to date. Circles in flight that
  /// are near it must plan again.
  void relist(Stage& stage, Graph& graph, Slot circle, StalePlans& stale);

 private:
  void listCircles(Stage& stage, Graph& graph, Slot circle, StalePlans& stale);

  /// By slot. All zero between uses.
  std::vector<std::uint8_t> isPaired_;
};

}  // namespace carom
