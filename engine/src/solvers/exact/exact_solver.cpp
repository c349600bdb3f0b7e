#include "solvers/exact/exact_solver.hpp"

#include <array>
#include <cmath>
#include <cstdlib>
#include <span>
#include <utility>

#include "carom/limits.hpp"
#include "solvers/exact/room.hpp"

namespace carom {
namespace {

/// After so many cells without a collision, a circle with few neighbours moves to wider cells, and
/// again after every few more: crossing empty space takes a logarithmic number of events.
constexpr std::uint16_t kIdleCells = 32;
constexpr std::uint16_t kIdleCellsAgain = 8;
constexpr std::size_t kFewNeighbours = 8;

constexpr std::size_t kCirclesInCache = 150'000;

Cell beside(Cell cell, std::uint8_t side) {
  const int step = 2 * (side & 1) - 1;
  const int isVertical = side >> 1;
  return {cell.column + step * (1 - isVertical), cell.row + step * isVertical};
}

}  // namespace

Outcome ExactSolver::run(Run& run, double until) {
  const Stage& stage = run.stage;
  plans_.resize(stage.circles.size());
  calendar_.grow(stage.circles.size());
  const bool isPlain = stage.flight().isUniform() && stage.census.filtered == 0;
  return isPlain ? runEvents<true>(run, until) : runEvents<false>(run, until);
}

template <bool kIsPlain>
Outcome ExactSolver::runEvents(Run& run, double until) {
  Stage& stage = run.stage;
  const bool isTooBigForCache = stage.census.circles > kCirclesInCache;
  if (stage.disturbed.size() > stage.census.circles / 2) calendar_.suspend();
  for (;;) {
    for (; !stage.disturbed.empty(); stage.disturbed.pop_back()) {
      if (run.workLeft < 0) return Outcome::kTooMuchWork;
      const Slot slot = stage.disturbed.back();
      stage.circles.set(slot, kDisturbed, false);
      if (stage.circles.bodies[slot].isAlive()) {
        plan<kIsPlain>(run, slot);
      } else {
        calendar_.schedule(slot, kNever);
      }
    }

    if (run.workLeft < 0) return Outcome::kTooMuchWork;

    const auto [time, slot] = calendar_.take(stage.now, until);
    stage.now = time;
    if (slot == kNoSlot) return Outcome::kDone;
    if (isTooBigForCache) warmCache(stage);
    const Outcome outcome = happen<kIsPlain>(run, slot);
    plan<kIsPlain>(run, slot);
    if (outcome != Outcome::kDone) return outcome;
    if (stage.isCrowded()) return Outcome::kCrowded;
  }
}

/// Reads what the next few events will need, a layer at a time. Their cache misses then overlap,
/// where the events themselves would wait for each in turn. Wasm has no prefetch instruction.
[[gnu::noinline]] void ExactSolver::warmCache(const Stage& stage) {
  const std::span<const Calendar::Entry> batch = calendar_.freshBatch();
  const Body* const bodies = stage.circles.bodies.data();
  std::array<Slot, 2 * Calendar::kBucketSize + 1> circles;
  std::uint32_t count = 0;
  std::uint32_t sum = 0;
  for (const auto [time, slot] : batch) {
    const Plan& due = plans_[slot];
    sum += bodies[slot].next;
    circles[count++] = slot;
    circles[count] = due.other;
    count += due.next == Next::kHitCircle ? 1 : 0;
  }
  for (const Slot slot : std::span(circles.data(), count)) {
    sum += bodies[slot].next + plans_[slot].detail + (stage.circles.masses[slot] > 1 ? 1 : 0);
  }
  std::array<Slot, 9 * circles.size()> heads;
  std::uint32_t headCount = 0;
  for (const Slot slot : std::span(circles.data(), count)) {
    stage.grid.table(bodies[slot].level)
        .forEachHeadAround(bodies[slot].cell, [&](Slot head, bool /*isOwn*/) {
          heads[headCount] = head;
          headCount += countOf(head);
        });
  }
  for (int link = 0; link < 2; ++link) {
    for (std::uint32_t index = 0, end = std::exchange(headCount, 0); index < end; ++index) {
      heads[headCount] = bodies[heads[index]].next;
      headCount += countOf(heads[headCount]);
    }
  }
  warmth_ += sum + headCount;
}

template <bool kIsPlain>
[[gnu::always_inline]] inline Outcome ExactSolver::happen(Run& run, Slot slot) {
  Stage& stage = run.stage;
  Plan& due = plans_[slot];
  if (due.next == Next::kLeaveCell) return leaveCell(run, slot);
  if (due.next == Next::kHitCircle) {
    const Slot other = due.other;
    if (stage.circles.bodies[other].revision != due.detail) return Outcome::kDone;
    const Outcome outcome = hitCircle<kIsPlain>(run, slot, other);
    plan<kIsPlain>(run, other);
    return outcome;
  }
  return due.next == Next::kHitWall ? hitWall(run, slot) : runTimer(run, slot);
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

[[gnu::always_inline]] inline Outcome ExactSolver::leaveCell(Run& run, Slot slot) {
  Stage& stage = run.stage;
  const Body& body = stage.circles.bodies[slot];
  CellTable<Body>& table = stage.grid.table(body.level);
  const Cell cell = beside(body.cell, plans_[slot].side);
  const std::int32_t farthest = std::max(std::abs(cell.column), std::abs(cell.row)) + 2;
  if (++plans_[slot].idle >= kIdleCells || farthest >= kFarthestCell ||
      farthest * table.lattice().cellSize() > limits::kMagnitude) [[unlikely]] {
    return leaveCellRarely(run, slot);
  }
  table.move(stage.circles.bodies, slot, cell);
  return Outcome::kDone;
}

[[gnu::noinline]] Outcome ExactSolver::leaveCellRarely(Run& run, Slot slot) {
  Stage& stage = run.stage;
  Plan& due = plans_[slot];
  Bodies& bodies = stage.circles.bodies;
  const std::uint32_t level = bodies[slot].level;
  CellTable<Body>& table = stage.grid.table(level);
  const Cell cell = beside(bodies[slot].cell, due.side);

  const Room room = Room::in(table.lattice(), bodies[slot].cell);
  if (std::abs(room.side(due.side)) == kRoomLimit) {
    run.culprit = slot;
    return Outcome::kOutOfLimits;
  }
  table.move(bodies, slot, cell);

  const Vec centre = stage.centreOf(slot);
  bool isPromoted = !table.lattice().reaches(centre);
  if (due.idle >= kIdleCells) {
    SlotList neighbours;
    table.gather(bodies, Region::disc(centre, table.lattice().cellSize()), neighbours);
    isPromoted = isPromoted || neighbours.size() <= kFewNeighbours;
    due.idle = kIdleCells - kIdleCellsAgain;
  }
  if (isPromoted) stage.grid.refile(bodies, slot, centre, level + 1);
  return Outcome::kDone;
}

}  // namespace carom
