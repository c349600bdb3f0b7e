#pragma once

#include <cstdint>
#include <vector>

#include "solvers/exact/calendar.hpp"
#include "solvers/exact/jam_gauge.hpp"
#include "solvers/exact/neighbours.hpp"
#include "solvers/run.hpp"

namespace carom {

/// Jumps from one event to the next. Each circle has one plan: the first thing that will happen to
/// it if nothing else does. Planning looks only as far as the circle's own cell, and assumes that
/// others stay in theirs; as leaving a cell is an event too, no meeting can be missed.
///
/// `kIsPlain` says that there is no gravity, damping or mask, and leaves out the code for them.
class ExactSolver {
 public:
  /// Runs the clock up to `until`, unless something makes it come back early.
  Outcome run(Run& run, double until);

 private:
  enum class Next : std::uint8_t { kLeaveCell, kHitCircle, kHitWall, kLookAgain, kStop, kTooFast };

  struct Plan {
    /// The circle or fixed shape that it will hit.
    Slot other = kNoSlot;
    /// That circle's revision, or which piece of that shape.
    std::uint32_t detail = 0;
    Next next = Next::kLookAgain;
    /// The `Part` of the piece, or the side of the cell: left, right, bottom, top.
    std::uint8_t side = 0;
    /// Events since its last collision.
    std::uint16_t idle = 0;
    /// Collisions in a row that were tight, and that had no room at all.
    std::uint16_t tight = 0;
    std::uint16_t stuck = 0;
  };

  struct Bounce {
    Material material;
    /// The least speed at which the two part.
    double hop = 0;
  };

  template <bool kIsPlain>
  static Motion motionOf(const Stage& stage, Slot slot) {
    return kIsPlain ? stage.circles.bodies[slot].coastedTo(stage.now) : stage.motionOf(slot);
  }

  template <bool kIsPlain>
  Outcome runEvents(Run& run, double until);
  template <bool kIsPlain>
  Outcome happen(Run& run, Slot slot);
  void warmCache(const Stage& stage);
  Outcome runTimer(Run& run, Slot slot);
  Outcome leaveCell(Run& run, Slot slot);
  Outcome leaveCellRarely(Run& run, Slot slot);

  // planning.cpp. Each `consider` replaces the plan if it finds something sooner than `wait`, and
  // gives the new wait.
  template <bool kIsPlain>
  void plan(Run& run, Slot slot);
  template <bool kIsPlain>
  double considerNeighbours(const Stage& stage, Slot slot, const Motion& motion, double wait,
                            bool& isCrowded);
  template <bool kIsPlain>
  double considerAfar(Run& run, Slot slot, Motion motion, bool isCrowded, double wait);
  double considerMeeting(const Stage& stage, Slot slot, Meeting meeting, double wait);
  double considerWall(const Stage& stage, Slot slot, Motion motion, PieceRef ref, double wait);
  double timeToLeaveCell(const Stage& stage, Slot slot, const Motion& motion);
  double timeToCurveOutOfCell(const Stage& stage, Slot slot, Motion motion);
  double considerTimers(const Stage& stage, Slot slot, Motion motion, double wait);

  // collisions.cpp
  template <bool kIsPlain>
  Outcome hitCircle(Run& run, Slot a, Slot b);
  Outcome hitWall(Run& run, Slot slot);
  Outcome hitTightly(Run& run, Slot a, Slot b, double travel, Bounce& bounce);
  void countStreaks(Slot slot, double travel, bool isOverlapping = false);
  void setOff(Run& run, Slot slot, const Motion& motion);

  std::vector<Plan> plans_;
  Calendar calendar_;
  JamGauge jam_;
  std::uint32_t presses_ = 0;
  SlotList afar_;
  /// What `warmCache` read, so that the reads are not optimised away.
  std::uint32_t warmth_ = 0;
};

}  // namespace carom
