#pragma once

#include <cstdint>
#include <span>

#include "solvers/exact/calendar.hpp"
#include "solvers/exact/jam_gauge.hpp"
#include "solvers/exact/read_ahead.hpp"
#include "solvers/exact/room.hpp"
#include "solvers/run.hpp"

namespace carom {

/// Jumps from one event to the next. Each circle has one plan: the first thing that will happen to
/// it if nothing else does. Planning looks only at the cells around the circle's own, and assumes
/// that others stay in theirs; as leaving a cell is an event too, no meeting can be missed.
class ExactSolver {
 public:
  /// Runs the clock up to `until`, unless something makes it come back early.
  Outcome run(Run& run, double until);

 private:
  struct Bounce {
    double restitution;
    double friction;
    /// The least speed at which the two part.
    double least;
  };

  Outcome happen(Run& run, Slot slot);
  Outcome runTimer(Run& run, Slot slot);
  bool leaveCell(Stage& stage, Slot slot);
  Outcome leaveCellRarely(Run& run, Slot slot);

  // planning.cpp: what all circles must look at.
  /// One that `hasCrossed` into a cell need only look at the cells that are new to it.
  void plan(Run& run, Slot slot, bool hasCrossed = false);
  /// For two that have just hit each other.
  void planPair(Run& run, Slot a, Slot b);
  void finishPlan(Run& run, Slot slot, int lane, const Exits& exits, Double2 meetingWaits,
                  bool isCrowded);

  // special_planning.cpp: what only some must. Each `consider` replaces the plan if it finds
  // something sooner than `wait`, and gives the new wait.
  void planUnderForces(Run& run, Slot slot, std::span<const Slot> neighbours, bool isCrowded);
  double considerSpecials(Run& run, Slot slot, double wait, bool isCrowded);
  double considerAfar(Run& run, Slot slot, const Motion& motion, bool isCrowded, double wait);
  double considerWall(const Stage& stage, Slot slot, const Motion& motion, PieceRef ref,
                      double wait);
  double considerTimers(const Stage& stage, Slot slot, const Motion& motion, double wait);
  double timeToCurveOutOfCell(const Stage& stage, Slot slot);
  void meetAny(const Stage& stage, Slot slot, std::span<const Slot> others);

  // circle_collisions.cpp and wall_collisions.cpp
  Outcome hitCircle(Run& run, Slot a, Slot b);
  Outcome hitTightly(Run& run, Slot a, Slot b, double travel, Bounce& bounce);
  Outcome hitWall(Run& run, Slot slot);

  Calendar plans_;
  ReadAhead readAhead_;
  JamGauge jam_;
  /// Whether there is no gravity, damping or mask.
  bool isPlain_ = true;
  std::uint32_t presses_ = 0;
  Slots afar_;
};

}  // namespace carom
