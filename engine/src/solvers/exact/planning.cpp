// Finding the next thing that will happen to a circle: a neighbour, or the edge of its cell.

#include <algorithm>
#include <array>

#include "index/neighbours.hpp"
#include "solvers/exact/exact_solver.hpp"
#include "solvers/exact/meetings.hpp"
#include "solvers/exact/room.hpp"

namespace carom {
namespace {

/// Adds the chains of each coarser level that could reach the circle's cell: nine at most.
[[gnu::noinline]] Neighbours withCoarser(const CircleGrid& grid, const Body& body,
                                         Neighbours list) {
  const double half = grid.table(body.level).lattice().cellSize() / 2;
  const Vec middle{(2.0 * body.cell.column + 1) * half, (2.0 * body.cell.row + 1) * half};
  for (const std::uint32_t level : grid.occupiedLevels()) {
    if (level <= body.level || list.isFull()) continue;
    const CellTable<Body>& table = grid.table(level);
    const CellBox box =
        table.lattice().boxAround(middle, half + body.radius + grid.reachOf(level), table.extent());
    for (Cell cell = box.first; cell.row <= box.last.row; ++cell.row) {
      for (cell.column = box.first.column; cell.column <= box.last.column; ++cell.column) {
        list(table.head(cell));
      }
    }
  }
  return list;
}

}  // namespace

/// Takes the sooner of the exit and the meeting in one lane, unless something special is sooner
/// yet.
[[gnu::always_inline]] inline void ExactSolver::finishPlan(Run& run, Slot slot, int lane,
                                                           const Exits& exits, Double2 meetingWaits,
                                                           bool isCrowded) {
  Plan& next = plans_[slot];
  static_assert(Next::kLeaveCell == Next{0} && Next::kHitCircle == Next{1});
  next.next = static_cast<Next>((meetingWaits < exits.waits)[lane] & 1);
  next.side = static_cast<std::uint8_t>(exits.sides[lane]);
  double wait = lesser(exits.waits, meetingWaits)[lane];
  if (next.isSpecial || isCrowded) wait = considerSpecials(run, slot, wait, isCrowded);
  plans_.schedule(slot, run.stage.now + wait);
}

void ExactSolver::plan(Run& run, Slot slot, bool hasCrossed) {
  const Stage& stage = run.stage;
  const Body* const bodies = stage.circles.bodies.data();
  const Body& body = bodies[slot];
  Plan& next = plans_[slot];
  const CellTable<Body>& table = stage.grid.table(body.level);
  Neighbours::Storage storage;
  Neighbours list(bodies, slot, storage);
  if (hasCrossed) {
    table.forEachHeadAhead(body.cell, stepThrough(next.side), list);
    next.isSpecial |= stage.walls.mayHaveAnyAt(body.cell);
  } else {
    table.forEachHeadAround(body.cell, list);
    next.meeting = kNever;
  }
  if (stage.grid.occupiedLevels().size() > 1) list = withCoarser(stage.grid, body, list);

  if (!isPlain_) {
    for (std::uint32_t number = 1; number <= list.last() && !list.isFull(); ++number) {
      list.take(number);
    }
    return planUnderForces(run, slot, list, list.isFull());
  }

  const BodyPair own = BodyPair::at(stage.now, body, body);
  SoonestMeetings soonest;
  for (std::uint32_t number = 1; number <= list.last() && !list.isFull(); number += 2) {
    const Body& first = list.take(number);
    soonest.consider(own, BodyPair::at(stage.now, first, list.take(number + 1)), number);
  }
  soonest.merge();
  const Slot other = list[soonest.number(0)];
  next.remember(stage.now + soonest.waits()[0], other, bodies[other].revision);
  finishPlan(run, slot, 0, Exits::of(own, body.cell, body.cell, table.lattice().cellSize()),
             everyLane<Double2>(next.meeting - stage.now), list.isFull());
}

void ExactSolver::planPair(Run& run, Slot a, Slot b) {
  Stage& stage = run.stage;
  Body* const bodies = stage.circles.bodies.data();
  const Body& bodyA = bodies[a];
  const Body& bodyB = bodies[b];
  if (!isPlain_ || bodyA.level + bodyB.level > 0) [[unlikely]] {
    plan(run, b);
    return plan(run, a);
  }

  // They cannot meet again on these flights, so they are out of the grid while they look around.
  CellTable<Body>& table = stage.grid.table(0);
  table.unlink(bodies, a);
  table.unlink(bodies, b);
  std::array<Neighbours::Storage, 2> storage;
  Neighbours listA(bodies, a, storage[0]);
  Neighbours listB(bodies, b, storage[1]);
  table.forEachHeadAround(bodyA.cell, listA);
  table.forEachHeadAround(bodyB.cell, listB);
  if (stage.grid.occupiedLevels().size() > 1) {
    listA = withCoarser(stage.grid, bodyA, listA);
    listB = withCoarser(stage.grid, bodyB, listB);
  }

  const BodyPair own = BodyPair::of(bodyA, bodyB);
  SoonestMeetings soonest;
  std::uint32_t last = std::max(listA.last(), listB.last());
  for (std::uint32_t number = 1; number <= last && last < Neighbours::kMost; ++number) {
    soonest.consider(own, BodyPair::at(stage.now, listA.take(number), listB.take(number)), number);
    last = std::max(listA.last(), listB.last());
  }
  table.link(bodies, a);
  table.link(bodies, b);

  const Exits exits = Exits::of(own, bodyA.cell, bodyB.cell, table.lattice().cellSize());
  const Double2 meetings = stage.now + soonest.waits();
#pragma GCC unroll 2
  for (int lane = 0; lane < 2; ++lane) {
    const Slot slot = lane == 0 ? a : b;
    Plan& next = plans_[slot];
    next.meeting = meetings[lane];
    next.other = storage[lane][soonest.number(lane)];
    next.detail = bodies[next.other].revision;
    finishPlan(run, slot, lane, exits, soonest.waits(), last >= Neighbours::kMost);
  }
}

}  // namespace carom
