// What acts on a circle besides the world's gravity and damping.
#pragma once

#include "stage/stage.hpp"

namespace carom {

/// Whether the circle has a link or a force of its own, touches a zone or is on a tilted table,
/// and so cannot fly.
bool needsHolding(const Stage& stage, Slot circle);

/// A step that a held circle is about to take.
struct Outset {
  Slot circle;
  Motion motion;
  /// Whether rows bend its path, so that it will go on much as it has.
  bool isGuided;
  double time;
  double seconds;
};

/// When its centre will cross into another field of the zones, if it does within the step.
double timeToZoneEdge(const Stage& stage, const Outset& outset);

/// How it would fly through the step, were it free.
Flight forcesOn(const Stage& stage, const Outset& outset);

}  // namespace carom
