// A circle in flight goes from one cell to the next.

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "carom/limits.hpp"
#include "flight/planner.hpp"

namespace carom {
namespace {

/// After so many cells without a collision, a circle with few neighbours moves to wider cells, and
/// again after every few more: crossing empty space takes a logarithmic number of events.
constexpr std::uint8_t kIdleCells = 32;
constexpr std::uint8_t kIdleCellsAgain = 8;
constexpr std::size_t kFewNeighbours = 8;

}  // namespace

void Planner::countIdle(Slot slot) {
  if (plans[slot].idle < kIdleCells) ++plans[slot].idle;
}

bool Planner::leaveCell(Stage& stage, Slot slot) {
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
