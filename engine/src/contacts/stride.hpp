// What passes between the step and the two solvers.
#pragma once

#include <algorithm>
#include <span>

#include "contacts/graph.hpp"

namespace carom {

/// The velocity of a circle's centre, and the speed of its rim.
struct Pacing {
  Vec velocity;
  double rim = 0;
};

/// One circle's motion through a step, with a steady acceleration.
struct Stride {
  /// A blow may make this differ from what the circle had.
  Pacing start;
  /// What it would have if it were free, until a solver has put that right.
  Pacing end;
};

/// The rest of the stride of a ball on a table.
struct Roll {
  /// The velocity at which its spin will roll it at the end.
  Vec end;
  /// What all but its rows do to its velocity.
  Vec free;
};

/// What a solve leaves for others to deal with.
struct Findings {
  /// The places in the island of the rows that need a closer look.
  Slots notable;
  /// Radii: the deepest overlap.
  double deepest = 0;
  /// The sum of the loads between circles, and how many those are.
  double borne = 0;
  double contacts = 0;

  void clear() {
    notable.clear();
    deepest = borne = contacts = 0;
  }
  /// For each row, once it has its new load and gap. A pile does the same for four at once.
  void note(const Row& row, Slot place) {
    if (row.isLink()) return;
    if (row.gap < -deepest * row.radius) deepest = -row.gap / row.radius;
    if (row.a != row.b) {
      borne += row.load.normal;
      ++contacts;
    }
    if (row.a == row.b || row.isOnSleeper || row.isStruck || changesTouch(row))
      notable.push_back(place);
  }
  static bool changesTouch(const Row& row) {
    return row.isTouching ? row.gap > kPartedGap * row.radius
                          : row.gap <= 0 || row.load.normal + row.blow > 0;
  }
};

/// The longest step for a row that turns at so many radians a second.
inline double stepForTurning(double rate) {
  return std::max(kMostTurn / rate, std::min(kSubstep / 8, kWidestTurn / rate));
}

/// One step of one island. Its circles are stored as they are at `time`.
struct Job {
  Stage& stage;
  const Graph& graph;
  Island& island;
  /// By place in the island.
  std::span<Stride> strides;
  /// The same, on a table.
  std::span<Roll> rolls;
  double time;
  double seconds;

  [[nodiscard]] Vec positionOf(Slot circle) const {
    return stage.circles.bodies[circle].motion.position;
  }
};

}  // namespace carom
