// The forces in links. Each is negative where its link pushes.
#pragma once

#include "contacts/graph.hpp"

namespace carom {

double tensionIn(const Stage& stage, const Graph& graph, Slot link);

struct Break {
  Slot link = kNoSlot;
  double wait = kNever;
};

/// Just after a solve: the link that will first pass its `maxTension`, if any does in this step.
/// Of those that have, it is the one that is furthest past.
Break firstToBreak(const Stage& stage, const Island& island, double seconds);

}  // namespace carom
