// A circle in flight goes from one cell to the next.

#include <cmath>

#include "flight/planner.hpp"

namespace carom {
namespace {

/// After `kIdleCells` it widens again after every few more: crossing empty space takes a
/// logarithmic number of events.
constexpr std::uint8_t kIdleCellsAgain = 8;
constexpr std::size_t kFewNeighbours = 8;

}  // namespace

void Planner::countIdle(Slot slot) {
  if (plans[slot].idle < kIdleCells) ++plans[slot].idle;
}

[[gnu::noinline]] Outcome Planner::leaveCellRarely(Run& run, Slot slot) {
  Stage& stage = run.stage;
  Plan& due = plans[slot];
  Bodies& bodies = stage.circles.bodies;
  const std::uint32_t level = bodies[slot].level;
  CellTable<Body>& table = stage.index.grid.table(level);
  if (std::abs(sideOfRoom(table.lattice(), bodies[slot].cell, due.side)) == kRoomLimit) {
    return run.blame(slot);
  }
  table.move(bodies, slot, bodies[slot].cell + stepThrough(due.side));
  due.isSpecial = true;

  const Vec centre = stage.centreOf(slot);
  bool isPromoted = !table.lattice().reaches(centre);
  if (due.idle >= kIdleCells) {
    afar_.clear();
    table.gather(bodies, Region::disc(centre, table.lattice().cellSize()), afar_);
    isPromoted = isPromoted || afar_.size() <= kFewNeighbours;
    due.idle = kIdleCells - kIdleCellsAgain;
  }
  if (isPromoted) stage.index.grid.refile(bodies, slot, {centre, bodies[slot].radius}, level + 1);
  return Outcome::kDone;
}

}  // namespace carom
