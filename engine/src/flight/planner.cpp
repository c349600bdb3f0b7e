#include "flight/planner.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "flight/meetings.hpp"
#include "flight/room.hpp"
#include "index/neighbours.hpp"

namespace carom {
namespace {

/// After `kIdleCells` it widens again after every few more: crossing empty space takes a
/// logarithmic number of events.
constexpr std::uint8_t kIdleCellsAgain = 8;
constexpr std::size_t kFewNeighbours = 8;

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

/// Two circles as they are now, if they fly with no damping.
[[gnu::always_inline]] inline BodyPair pairNow(const Stage& stage, bool isStraight, const Body& a,
                                               const Body& b) {
  return isStraight ? BodyPair::at(stage.now, a, b)
                    : BodyPair::at(stage.now, stage.settings.gravity, a, b);
}

/// Whether carrying it out would touch only what is there.
bool isSound(const Stage& stage, Slot slot, const Plan& plan, double time) {
  const Bodies& bodies = stage.circles.bodies;
  if (time == kNever || stage.edits.changesOf(slot) != 0) return time >= 0;
  const bool isCrossing = plan.next == Next::kLeaveCell || plan.next == Next::kLeaveCellAndLook;
  if (!(time >= stage.now) || !bodies[slot].isAlive() || (isCrossing && plan.side > 3))
    return false;
  if (plan.next == Next::kHitCore && bodies[slot].gait != Gait::kHeld) return false;
  if (plan.next == Next::kHitWall || plan.next == Next::kHitCore)
    return plan.other < stage.fixed.size() && plan.side <= static_cast<int>(Part::kInside);
  if (plan.next == Next::kLeaveFatDisc) return !bodies[slot].isFlying();
  if (isCrossing && (!bodies[slot].isFlying() || !(plan.meeting >= time))) return false;
  if (plan.next != Next::kHitCircle && (plan.next != Next::kLeaveCell || plan.meeting == kNever))
    return true;
  return plan.other < bodies.size() && plan.other != slot &&
         (bodies[plan.other].isAlive() || bodies[plan.other].revision != plan.detail);
}

}  // namespace

void Planner::adapt(const Stage& stage, bool isAnyHeld) {
  // Gravity that could bring a circle to the limit on speed within an epoch needs a timer.
  const Vec gravity = stage.settings.gravity;
  if (stage.settings.damping > 0 || stage.settings.table || stage.census.filtered > 0 ||
      length(gravity) * kEpoch > limits::kMagnitude / 4) {
    sight_.mode = Sight::Mode::kGeneral;
  } else {
    sight_.mode = gravity == Vec{} && !isAnyHeld ? Sight::Mode::kStraight : Sight::Mode::kFalling;
  }
}

[[gnu::noinline]] void Planner::planGenerally(Run& run, Slot slot, std::span<const Slot> neighbours,
                                              bool isCrowded) {
  Lookout lookout(run, slot, plans[slot], sight_, substepEnd);
  lookout.planAmong(neighbours);
  finishPlan(run, slot, lookout, isCrowded);
}

[[gnu::noinline]] void Planner::planSpecially(Run& run, Slot slot, double wait, bool isCrowded) {
  Lookout lookout(run, slot, plans[slot], sight_, substepEnd, wait);
  finishPlan(run, slot, lookout, isCrowded);
}

void Planner::finishPlan(const Run& run, Slot slot, Lookout& lookout, bool isCrowded) {
  plans.schedule(slot, run.stage.now + lookout.lookFurther(isCrowded));
  if (plans[slot].next == Next::kAwaitSubstep) awaiting.push_back(slot);
}

/// Takes the sooner of the exit and the meeting in one lane, unless something special is sooner
/// yet.
[[gnu::always_inline]] inline void Planner::takeSooner(Run& run, Slot slot, int lane,
                                                       const Exits& exits, Double2 meetingWaits,
                                                       bool isCrowded) {
  Plan& next = plans[slot];
  static_assert(Next::kLeaveCell == Next{0} && Next::kHitCircle == Next{1});
  next.next = static_cast<Next>((meetingWaits < exits.waits)[lane] & 1);
  next.side = static_cast<std::uint8_t>(exits.sides[lane]);
  const double wait = lesser(exits.waits, meetingWaits)[lane];
  if (next.isSpecial || isCrowded) return planSpecially(run, slot, wait, isCrowded);
  plans.schedule(slot, run.stage.now + wait);
}

void Planner::plan(Run& run, Slot slot, bool hasCrossed) {
  const Stage& stage = run.stage;
  const Body* const bodies = stage.circles.bodies.data();
  const Body& body = bodies[slot];
  Plan& next = plans[slot];
  const CellTable<Body>& table = stage.index.grid.table(body.level);
  Neighbours::Storage storage;
  Neighbours list(bodies, slot, storage);
  if (hasCrossed) {
    table.forEachHeadAhead(body.cell, stepThrough(next.side), list);
    next.isSpecial |= stage.index.walls.mayHaveAnyAt(body.cell);
  } else {
    table.forEachHeadAround(body.cell, list);
    next.meeting = kNever;
    next.isTied = false;
  }
  if (stage.index.grid.occupiedLevels().size() > 1)
    list = withCoarser(stage.index.grid, body, list);

  const bool isStraight = sight_.mode == Sight::Mode::kStraight;
  const BodyPair own = pairNow(stage, isStraight, body, body);
  SoonestMeetings soonest;
  if (sight_.mode == Sight::Mode::kGeneral) {
    for (std::uint32_t number = 1; number <= list.last() && !list.isFull(); ++number)
      list.take(number);
    return planGenerally(run, slot, list, list.isFull());
  }
  // A circle never meets itself, so it stands in for those that are held.
  const auto takeFlying = [&](std::uint32_t number) __attribute__((always_inline))->const Body& {
    const Body& other = list.take(number);
    if (isStraight || other.isFlying()) [[likely]]
      return other;
    sight_.held.push_back(list[number]);
    return body;
  };
  for (std::uint32_t number = 1; number <= list.last() && !list.isFull(); number += 2) {
    const Body& first = takeFlying(number);
    soonest.consider(own, pairNow(stage, isStraight, first, takeFlying(number + 1)), number);
  }
  const double cellSize = table.lattice().cellSize();
  Exits exits;
  if (isStraight) {
    exits = Exits::of(own, body.cell, body.cell, cellSize);
  } else {
    const Motion motion{{own.x[0], own.y[0]}, {own.vx[0], own.vy[0]}};
    if (!limits::allows(motion.velocity * 2)) return planGenerally(run, slot, list, list.isFull());
    exits = Exits::of(motion, stage.settings.gravity, body.cell, cellSize);
    next.isSpecial |= !sight_.held.empty();
  }
  soonest.merge();
  const Slot other = list[soonest.number(0)];
  next.isTied |= soonest.isTied(0);
  next.remember(stage.now + soonest.waits()[0], other, bodies[other].revision);
  takeSooner(run, slot, 0, exits, everyLane<Double2>(next.meeting - stage.now), list.isFull());
}

void Planner::planPair(Run& run, Slot a, Slot b) {
  Stage& stage = run.stage;
  Body* const bodies = stage.circles.bodies.data();
  const Body& bodyA = bodies[a];
  const Body& bodyB = bodies[b];
  const auto planEach = [&] {
    plan(run, b);
    plan(run, a);
  };
  if (sight_.mode == Sight::Mode::kGeneral || bodyA.level + bodyB.level > 0) [[unlikely]] {
    return planEach();
  }

  // They cannot meet again on these flights, so they are out of the grid while they look around.
  CellTable<Body>& table = stage.index.grid.table(0);
  table.unlink(bodies, a);
  table.unlink(bodies, b);
  std::array<Neighbours::Storage, 2> storage;
  Neighbours listA(bodies, a, storage[0]);
  Neighbours listB(bodies, b, storage[1]);
  table.forEachHeadAround(bodyA.cell, listA);
  table.forEachHeadAround(bodyB.cell, listB);
  if (stage.index.grid.occupiedLevels().size() > 1) {
    listA = withCoarser(stage.index.grid, bodyA, listA);
    listB = withCoarser(stage.index.grid, bodyB, listB);
  }

  const BodyPair own = BodyPair::of(bodyA, bodyB);
  SoonestMeetings soonest;
  const bool isStraight = sight_.mode == Sight::Mode::kStraight;
  bool isUsual = true;
  std::uint32_t last = std::max(listA.last(), listB.last());
  const auto search = [&](bool isUniform) __attribute__((always_inline)) {
    const double now = stage.now;
    const Vec gravity = stage.settings.gravity;
    for (std::uint32_t number = 1; number <= last && last < Neighbours::kMost; ++number) {
      const Body& nearA = listA.take(number);
      const Body& nearB = listB.take(number);
      soonest.consider(
          own,
          isUniform ? BodyPair::at(now, nearA, nearB) : BodyPair::at(now, gravity, nearA, nearB),
          number);
      if (!isUniform) isUsual = isUsual && nearA.isFlying() && nearB.isFlying();
      last = std::max(listA.last(), listB.last());
    }
  };
  isStraight ? search(true) : search(false);
  table.link(bodies, a);
  table.link(bodies, b);

  const double cellSize = table.lattice().cellSize();
  Exits exits;
  if (isStraight) {
    exits = Exits::of(own, bodyA.cell, bodyB.cell, cellSize);
  } else {
    if (!isUsual || !limits::allows(bodyA.motion.velocity * 2) ||
        !limits::allows(bodyB.motion.velocity * 2)) {
      return planEach();
    }
    const Exits ofA = Exits::of(bodyA.motion, stage.settings.gravity, bodyA.cell, cellSize);
    const Exits ofB = Exits::of(bodyB.motion, stage.settings.gravity, bodyB.cell, cellSize);
    exits = {firstsOf(ofA.waits, ofB.waits), Whole2{ofA.sides[0], ofB.sides[0]}};
  }
  const Double2 meetings = stage.now + soonest.waits();
#pragma GCC unroll 2
  for (int lane = 0; lane < 2; ++lane) {
    const Slot slot = lane == 0 ? a : b;
    Plan& next = plans[slot];
    next.meeting = meetings[lane];
    next.isTied = soonest.isTied(lane);
    next.other = storage[lane][soonest.number(lane)];
    next.detail = bodies[next.other].revision;
    takeSooner(run, slot, lane, exits, soonest.waits(), last >= Neighbours::kMost);
  }
}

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
    sight_.afar.clear();
    table.gather(bodies, Region::disc(centre, table.lattice().cellSize()), sight_.afar);
    isPromoted = isPromoted || sight_.afar.size() <= kFewNeighbours;
    due.idle = kIdleCells - kIdleCellsAgain;
  }
  if (isPromoted) stage.index.grid.refile(bodies, slot, {centre, bodies[slot].radius}, level + 1);
  return Outcome::kDone;
}

void Planner::transfer(Archive& archive, const Stage& stage) {
  Slot count = plans.size();
  archive.slot(count, stage.circles.size() + 1);
  plans.grow(count);
  for (Slot slot = 0; slot < count; ++slot) {
    Plan& plan = plans[slot];
    archive(plan.time, plan.meeting, plan.other, plan.detail, plan.side, plan.idle, plan.isTied);
    archive.choice(plan.next, Next::kTooFast);
    archive.require(!archive.isReading() || isSound(stage, slot, plan, plan.time),
                    "an impossible plan");
  }
  archive.slots(awaiting, count);
}

}  // namespace carom
