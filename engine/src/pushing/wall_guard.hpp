#pragma once

#include "stage/stage.hpp"

namespace carom {

/// The first wall that a circle would run into.
struct Obstacle {
  /// How much of the move is free; over 1 if all.
  double fraction = kNever;
  Vec normal;
  Slot shape = kNoSlot;
};

/// Sweeps a circle, with this radius, by `shift` while the walls move for `seconds`.
Obstacle firstObstacle(const Stage& stage, Slot circle, double radius, Vec shift,
                       double seconds = 0);

/// Moves a circle by as much of `shift` as keeps its core out of every wall, and gives that much.
/// Everything that pushes a circle comes through here, so nothing is pushed through a wall.
Vec shove(Stage& stage, Slot circle, Vec shift);

}  // namespace carom
