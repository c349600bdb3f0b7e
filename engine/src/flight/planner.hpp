#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <span>

#include "events/run.hpp"
#include "flight/calendar.hpp"
#include "flight/lookout.hpp"
#include "flight/read_ahead.hpp"
#include "flight/room.hpp"

namespace carom {

/// Foresees what will happen to circles in flight. Each has one plan: the first thing that will
/// happen to it if nothing else does. Planning looks only at the cells around the circle's own, and
/// assumes that others stay in theirs; as leaving a cell is an event too, no meeting can be missed.
///
/// A held circle's motion is known only to the end of the substep, but it stays in its fat disc. So
/// a flight is planned as far as that disc, and inside it a substep at a time.
class Planner {
 public:
  Calendar plans;
  /// When the present substep ends, if any circle is held.
  double substepEnd = 0;
  /// The circles whose plans are `kAwaitSubstep`, and some whose plans no longer are.
  Slots awaiting;

  /// Takes note of the settings, and of whether any circle is held or asleep.
  void adapt(const Stage& stage, bool isAnyHeld);

  /// The next plan that is due by `until`, or `kNoSlot`.
  [[gnu::always_inline]] Calendar::Entry take(const Stage& stage, double until) {
    const Calendar::Entry entry = plans.take(stage.now, until);
    if (plans.hasUpcoming()) readAhead_(stage, plans, plans.takeUpcoming());
    return entry;
  }

  /// One that `hasCrossed` into a cell need only look at the cells that are new to it.
  void plan(Run& run, Slot slot, bool hasCrossed = false);
  /// For two that have just hit each other.
  void planPair(Run& run, Slot a, Slot b);
  /// Gives false, and leaves the circle where it is, if this is a case for `leaveCellRarely`.
  bool leaveCell(Stage& stage, Slot slot);
  /// A crossing that may meet the limits, or take the circle to wider cells.
  Outcome leaveCellRarely(Run& run, Slot slot);
  void countIdle(Slot slot);

  /// Each circle's plan. The order in which they are taken follows from those alone.
  void transfer(Archive& archive, const Stage& stage);

 private:
  /// After so many cells without a collision, a circle with few neighbours moves to wider cells.
  static constexpr std::uint8_t kIdleCells = 32;

  void takeSooner(Run& run, Slot slot, int lane, const Exits& exits, Double2 meetingWaits,
                  bool isCrowded);
  void planGenerally(Run& run, Slot slot, std::span<const Slot> neighbours, bool isCrowded);
  void planSpecially(Run& run, Slot slot, double wait, bool isCrowded);
  void finishPlan(const Run& run, Slot slot, Lookout& lookout, bool isCrowded);

  ReadAhead readAhead_;
  Sight sight_;
};

[[gnu::always_inline]] inline bool Planner::leaveCell(Stage& stage, Slot slot) {
  const Body& body = stage.circles.bodies[slot];
  CellTable<Body>& table = stage.index.grid.table(body.level);
  const Cell cell = body.cell + stepThrough(plans[slot].side);
  const std::int32_t farthest = std::max(std::abs(cell.column), std::abs(cell.row)) + 2;
  if (++plans[slot].idle >= kIdleCells || farthest >= kFarthestCell ||
      farthest * table.lattice().cellSize() > limits::kMagnitude) [[unlikely]] {
    return false;
  }
  table.move(stage.circles.bodies, slot, cell);
  return true;
}

}  // namespace carom
