#include "solvers/exact/exact_solver.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "carom/limits.hpp"
#include "solvers/exact/room.hpp"

namespace carom {
namespace {

/// After so many cells without a collision, a circle with few neighbours moves to wider cells, and
/// again after every few more: crossing empty space takes a logarithmic number of events.
constexpr std::uint8_t kIdleCells = 32;
constexpr std::uint8_t kIdleCellsAgain = 8;
constexpr std::size_t kFewNeighbours = 8;

/// In looks at a neighbour: the work of an event or of a first plan, for each level in use.
std::int64_t workOfEvent(const Stage& stage) { return 16 * stage.grid.occupiedLevels().size(); }

}  // namespace

Outcome ExactSolver::run(Run& run, double until) {
  Stage& stage = run.stage;
  plans_.grow(stage.circles.size());
  isPlain_ = stage.flight().isUniform() && stage.census.filtered == 0;
  if (stage.disturbed.size() > stage.census.circles / 2) plans_.suspend();
  for (;;) {
    for (; !stage.disturbed.empty(); stage.disturbed.pop_back()) {
      if (run.workLeft < 0) return Outcome::kTooMuchWork;
      const Slot slot = stage.disturbed.back();
      stage.circles.set(slot, kDisturbed, false);
      if (stage.circles.bodies[slot].isAlive()) {
        plans_[slot].isSpecial = true;
        plan(run, slot);
        run.workLeft -= workOfEvent(stage);
      } else {
        plans_.schedule(slot, kNever);
      }
    }

    if (run.workLeft < 0) return Outcome::kTooMuchWork;

    const auto [time, slot] = plans_.take(stage.now, until);
    stage.now = time;
    if (slot == kNoSlot) return Outcome::kDone;
    if (plans_.hasUpcoming()) readAhead_(stage, plans_, plans_.takeUpcoming());
    const Outcome outcome = happen(run, slot);
    run.workLeft -= workOfEvent(stage);
    if (outcome != Outcome::kDone) return outcome;
    if (stage.isCrowded()) return Outcome::kCrowded;
  }
}

/// Carries out a circle's plan, and makes new ones for all that it changes.
[[gnu::always_inline]] inline Outcome ExactSolver::happen(Run& run, Slot slot) {
  const Plan& due = plans_[slot];
  Outcome outcome = Outcome::kDone;
  bool hasCrossed = false;
  if (due.next == Next::kLeaveCell) {
    hasCrossed = leaveCell(run.stage, slot);
    if (!hasCrossed) outcome = leaveCellRarely(run, slot);
  } else if (due.next == Next::kHitCircle) {
    const Slot other = due.other;
    const Body& partner = run.stage.circles.bodies[other];
    if (partner.revision == due.detail) {
      outcome = hitCircle(run, slot, other);
      if (partner.revision != due.detail) {
        planPair(run, slot, other);
        return outcome;
      }
    }
  } else if (due.next == Next::kLeaveCellAndLook) {
    ++plans_[slot].idle;
    outcome = leaveCellRarely(run, slot);
  } else {
    outcome = due.next == Next::kHitWall ? hitWall(run, slot) : runTimer(run, slot);
  }
  plan(run, slot, hasCrossed);
  return outcome;
}

[[gnu::noinline]] Outcome ExactSolver::runTimer(Run& run, Slot slot) {
  Stage& stage = run.stage;
  Plan& due = plans_[slot];
  if (due.next == Next::kTooFast) {
    run.culprit = slot;
    return Outcome::kOutOfLimits;
  }

  const Wedge* wedge = stage.wedgeOf(slot);
  if (due.next == Next::kStop) {
    run.sense(slot);
    stage.setVelocity(slot, {});
    stage.setSpin(slot, 0);
  } else if (wedge != nullptr && wedge->releaseTime <= stage.now) {
    run.sense(slot);
    stage.release(slot);
  } else if (due.idle < kIdleCells) {
    ++due.idle;
  }
  return Outcome::kDone;
}

/// Gives false, and leaves the circle where it is, if this is a case for `leaveCellRarely`.
[[gnu::always_inline]] inline bool ExactSolver::leaveCell(Stage& stage, Slot slot) {
  const Body& body = stage.circles.bodies[slot];
  CellTable<Body>& table = stage.grid.table(body.level);
  const Cell cell = body.cell + stepThrough(plans_[slot].side);
  const std::int32_t farthest = std::max(std::abs(cell.column), std::abs(cell.row)) + 2;
  if (++plans_[slot].idle >= kIdleCells || farthest >= kFarthestCell ||
      farthest * table.lattice().cellSize() > limits::kMagnitude) [[unlikely]] {
    return false;
  }
  table.move(stage.circles.bodies, slot, cell);
  return true;
}

/// A crossing that may meet the limits, or take the circle to wider cells.
[[gnu::noinline]] Outcome ExactSolver::leaveCellRarely(Run& run, Slot slot) {
  Stage& stage = run.stage;
  Plan& due = plans_[slot];
  Bodies& bodies = stage.circles.bodies;
  const std::uint32_t level = bodies[slot].level;
  CellTable<Body>& table = stage.grid.table(level);
  const Cell cell = bodies[slot].cell + stepThrough(due.side);

  if (std::abs(sideOfRoom(table.lattice(), bodies[slot].cell, due.side)) == kRoomLimit) {
    run.culprit = slot;
    return Outcome::kOutOfLimits;
  }
  table.move(bodies, slot, cell);
  due.isSpecial = true;

  const Vec centre = stage.centreOf(slot);
  bool isPromoted = !table.lattice().reaches(centre);
  if (due.idle >= kIdleCells) {
    Slots neighbours;
    table.gather(bodies, Region::disc(centre, table.lattice().cellSize()), neighbours);
    isPromoted = isPromoted || neighbours.size() <= kFewNeighbours;
    due.idle = kIdleCells - kIdleCellsAgain;
  }
  if (isPromoted) stage.grid.refile(bodies, slot, centre, level + 1);
  return Outcome::kDone;
}

}  // namespace carom
