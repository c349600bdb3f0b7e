// Finding the next thing that will happen to one circle.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <span>
#include <utility>

#include "geometry/curved_impact.hpp"
#include "solvers/exact/exact_solver.hpp"
#include "solvers/exact/room.hpp"

namespace carom {
namespace {

/// In looks at a neighbour: the work of a plan, for each level in use, and of a look at a wall.
constexpr std::int64_t kEventWork = 16;
constexpr std::int64_t kWallWork = 4;
constexpr std::int64_t kCurvedWallWork = 32;
/// Levels. One that is further above a circle's own is searched by coordinates, not by shifts.
constexpr std::uint32_t kMostShift = 60;

bool isCommon(const Stage& stage, const Body& body) {
  return body.level == 0 && body.radius <= stage.scale.radius;
}

bool isJustAbove(std::uint32_t level, const Body& body) {
  return level - body.level - 1 < kMostShift;
}

/// Lists the chains of a coarser level that could reach the circle's cell: nine at most.
[[gnu::always_inline]] inline void addCoarser(const CircleGrid& grid, std::uint32_t level,
                                              const Body& body, Neighbours& list) {
  const std::uint32_t shift = level - body.level;
  const Lattice& own = grid.table(body.level).lattice();
  const auto cells = static_cast<std::int64_t>(own.cellsIn(body.radius + grid.reachOf(level))) + 1;
  const auto cellAt = [&](std::int64_t offset) {
    return Cell{static_cast<std::int32_t>((body.cell.column + offset) >> shift),
                static_cast<std::int32_t>((body.cell.row + offset) >> shift)};
  };
  const CellBox box = CellBox{cellAt(-cells), cellAt(cells)}.within(grid.table(level).extent());
  for (Cell cell = box.first; cell.row <= box.last.row; ++cell.row) {
    for (cell.column = box.first.column; cell.column <= box.last.column; ++cell.column) {
      list.add(grid.table(level).head(cell));
    }
  }
}

/// Gravity cancels between two circles, and damping only changes the clock.
Meeting soonestUnderForces(const Stage& stage, Slot slot, const Motion& motion,
                           std::span<const Slot> others) {
  Meeting soonest{kNever, slot};
  for (const Slot other : others) {
    if (!stage.meets(slot, other, false)) continue;
    const Motion its = stage.motionOf(other);
    const double glide = timeToReach(motion.position - its.position, motion.velocity - its.velocity,
                                     stage.radiusOf(slot) + stage.radiusOf(other));
    if (glide < soonest.wait) soonest = {glide, other};
  }
  return {stage.flight().timeToGlide(soonest.wait), soonest.other};
}

/// The sum, rounded down: a fast circle must not be carried into a wall by the clock's last bit.
double timeAfter(double now, double wait) {
  const double time = now + wait;
  return time - now > wait ? std::bit_cast<double>(std::bit_cast<std::uint64_t>(time) - 1) : time;
}

}  // namespace

inline double ExactSolver::timeToLeaveCell(const Stage& stage, Slot slot, const Motion& motion) {
  const Body& body = stage.circles.bodies[slot];
  const Room room = Room::in(stage.grid.table(body.level).lattice(), body.cell);
  const Double2 velocity = lanesOf(motion.velocity);
  const Whole2 isRising = velocity > Double2{};
  const Double2 way = (isRising ? room.high : room.low) - lanesOf(motion.position);
  const Double2 waits =
      velocity == Double2{} ? everyLane<Double2>(kNever) : greater(way / velocity, Double2{});
  const Double2 swapped{waits[1], waits[0]};
  const Whole2 sides = Whole2{0, 2} - isRising;
  const Whole2 side = swapped < waits ? Whole2{sides[1], sides[0]} : sides;
  plans_[slot].next = Next::kLeaveCell;
  plans_[slot].side = static_cast<std::uint8_t>(side[0]);
  return lesser(waits, swapped)[0];
}

double ExactSolver::timeToCurveOutOfCell(const Stage& stage, Slot slot, Motion motion) {
  const Body& body = stage.circles.bodies[slot];
  const Room room = Room::in(stage.grid.table(body.level).lattice(), body.cell);
  const Path path{motion, stage.flight(), {}};
  double wait = kNever;
  plans_[slot].next = Next::kLeaveCell;
  for (std::uint8_t side = 0; side < 4; ++side) {
    const Vec axis = side < 2 ? Vec{1, 0} : Vec{0, 1};
    const Vec inward = side % 2 == 0 ? axis : -axis;
    const double time = timeToLine(path, axis * room.side(side), inward, std::min(wait, kEpoch));
    if (time >= wait) continue;
    wait = time;
    plans_[slot].side = side;
  }
  return wait;
}

// By arithmetic: which comes first is a toss-up, and is known too late to branch on cheaply.
inline double ExactSolver::considerMeeting(const Stage& stage, Slot slot, Meeting meeting,
                                           double wait) {
  Plan& next = plans_[slot];
  const auto waits = everyLane<Double2>(wait);
  const auto meetings = everyLane<Double2>(meeting.wait);
  const auto isSooner = static_cast<std::uint32_t>((meetings < waits)[0]);
  const auto choose = [isSooner](std::uint32_t sooner, std::uint32_t old) {
    return old ^ ((sooner ^ old) & isSooner);
  };
  next.other = choose(meeting.other, next.other);
  next.detail = choose(stage.circles.bodies[meeting.other].revision, next.detail);
  next.next = static_cast<Next>(
      choose(static_cast<std::uint32_t>(Next::kHitCircle), static_cast<std::uint32_t>(next.next)));
  return lesser(waits, meetings)[0];
}

/// Looks at the circles next to this one on its own level and those just above, unless too many.
template <bool kIsPlain>
[[gnu::always_inline]] inline double ExactSolver::considerNeighbours(const Stage& stage, Slot slot,
                                                                     const Motion& motion,
                                                                     double wait, bool& isCrowded) {
  const Body* const bodies = stage.circles.bodies.data();
  const Body& body = bodies[slot];
  Neighbours::List storage;
  Neighbours list(stage.grid.table(body.level), body, slot, storage);
  if (stage.grid.occupiedLevels().size() > 1) {
    for (const std::uint32_t level : stage.grid.occupiedLevels()) {
      if (isJustAbove(level, body) && !list.isFull()) addCoarser(stage.grid, level, body, list);
    }
  }

  // Each circle that is looked at adds the next of its chain.
  Meeting meeting{};
  if constexpr (kIsPlain) {
    SoonestMeeting soonest(motion, body.radius, stage.now, slot);
    // A link of every chain at a time, so that no load waits for the one before it.
    for (std::uint32_t begin = 0, end = list.count(); begin < end && !list.isFull();
         begin = std::exchange(end, list.count())) {
      for (std::uint32_t index = begin; index < end; index += 2) {
        const Slot first = list[index];
        const Slot second = list[std::min(index + 1, end - 1)];
        list.addUnlessSelf(bodies[first].next);
        list.addUnlessSelf(bodies[second].next | (first == second ? kNoSlot : 0));
        soonest.consider(bodies, first, second);
      }
    }
    meeting = soonest.result();
  } else {
    for (std::uint32_t index = 0; index < list.count() && !list.isFull(); ++index) {
      list.addUnlessSelf(bodies[list[index]].next);
    }
    meeting = soonestUnderForces(stage, slot, motion, {storage.data(), list.count()});
  }
  isCrowded = list.isFull();
  return considerMeeting(stage, slot, meeting, wait);
}

template <bool kIsPlain>
void ExactSolver::plan(Run& run, Slot slot) {
  const Stage& stage = run.stage;
  const Body& body = stage.circles.bodies[slot];
  const Motion motion = motionOf<kIsPlain>(stage, slot);
  double wait =
      kIsPlain ? timeToLeaveCell(stage, slot, motion) : timeToCurveOutOfCell(stage, slot, motion);
  if (!kIsPlain || !stage.wedges.empty()) wait = considerTimers(stage, slot, motion, wait);

  bool isCrowded = false;
  wait = considerNeighbours<kIsPlain>(stage, slot, motion, wait, isCrowded);
  run.workLeft -= kEventWork * stage.grid.occupiedLevels().size();
  if (!isCommon(stage, body) || isCrowded || stage.grid.levelsEverUsed() > kMostShift)
      [[unlikely]] {
    wait = considerAfar<kIsPlain>(run, slot, motion, isCrowded, wait);
  }
  if (isCommon(stage, body)) {
    stage.walls.forEachAt(body.cell, [&](PieceRef ref, const Bound& bound) {
      run.workLeft -= kIsPlain ? kWallWork : kCurvedWallWork;
      if (kIsPlain && !bound.isReached(motion, wait)) return;
      wait = considerWall(stage, slot, motion, ref, wait);
    });
  }
  calendar_.schedule(slot, stage.now + wait);
}

/// Searches along the circle's way for the circles that `considerNeighbours` does not see, and for
/// walls if it is not of the common size.
template <bool kIsPlain>
[[gnu::noinline]] double ExactSolver::considerAfar(Run& run, Slot slot, Motion motion,
                                                   bool isCrowded, double wait) {
  Stage& stage = run.stage;
  const Body& body = stage.circles.bodies[slot];
  Plan& next = plans_[slot];

  // The larger a giant, the sooner it will be hit, so the less far ahead it looks at first.
  if (body.level > 0 && next.idle < 24) {
    const double sight =
        stage.scale.cellSize * stage.scale.cellSize / body.radius * (1 << next.idle);
    if (const double seconds = sight / length(motion.velocity); seconds < wait) {
      wait = seconds;
      next.next = Next::kLookAgain;
    }
  }
  Region way = Region::along({motion, stage.flight(), {}}, std::min(wait, kEpoch), body.radius);
  const double cellSize = stage.grid.table(body.level).lattice().cellSize();
  way.radius = std::min(way.radius, body.radius + 1.5 * cellSize);

  afar_.resize(0);
  for (const std::uint32_t level : stage.grid.occupiedLevels()) {
    if (!isCrowded && (level == body.level || isJustAbove(level, body))) continue;
    // A circle whose centre is inside this one is for easing to deal with.
    way.hole = level < body.level ? body.radius + stage.grid.largestRadius(level) : 0;
    run.workLeft -= stage.grid.gatherLevel(stage.circles.bodies, level, way, afar_);
  }
  const std::span<const Slot> others = afar_.all();
  run.workLeft -= static_cast<std::int64_t>(others.size());
  if (isCrowded) stage.wastedLooks += static_cast<double>(Neighbours::kMost + others.size());
  if constexpr (kIsPlain) {
    SoonestMeeting soonest(motion, body.radius, stage.now, slot);
    for (std::size_t index = 0; index < others.size(); index += 2) {
      soonest.consider(stage.circles.bodies.data(), others[index],
                       others[std::min(index + 1, others.size() - 1)]);
    }
    wait = considerMeeting(stage, slot, soonest.result(), wait);
  } else {
    wait = considerMeeting(stage, slot, soonestUnderForces(stage, slot, motion, others), wait);
  }

  if (isCommon(stage, body)) return wait;
  way.hole = body.radius;
  for (const PieceRef ref : stage.piecesNear(stage.walls, way)) {
    run.workLeft -= kIsPlain ? kWallWork : kCurvedWallWork;
    wait = considerWall(stage, slot, motion, ref, wait);
  }
  return wait;
}

double ExactSolver::considerWall(const Stage& stage, Slot slot, Motion motion, PieceRef ref,
                                 double wait) {
  if (!stage.meets(slot, ref.shape, true)) return wait;
  const Wedge* wedge = stage.wedges.empty() ? nullptr : stage.wedgeOf(slot);
  const Path path{motion, stage.flight(), stage.fixed[ref.shape].motion.velocity};
  const double radius =
      wedge != nullptr && wedge->drift == path.drift ? wedge->reach : stage.radiusOf(slot);
  const Impact impact = firstImpact(stage.pieceOf(ref), path, radius, std::min(wait, kEpoch));
  if (impact.time > wait || impact.time == kNever) return wait;
  Plan& next = plans_[slot];
  next.next = Next::kHitWall;
  next.other = ref.shape;
  next.detail = ref.piece;
  next.side = static_cast<std::uint8_t>(impact.part);
  return timeAfter(stage.now, impact.time) - stage.now;
}

/// What happens to a circle on its own: it stops, gets too fast, or is due out of its wedge.
[[gnu::noinline]] double ExactSolver::considerTimers(const Stage& stage, Slot slot, Motion motion,
                                                     double wait) {
  const auto consider = [&](Next next, double time) {
    if (time >= wait) return;
    wait = std::max(time, 0.0);
    plans_[slot].next = next;
  };
  const Flight flight = stage.flight();
  const Body& body = stage.circles.bodies[slot];
  if (const Wedge* wedge = stage.wedgeOf(slot)) {
    consider(Next::kLookAgain, wedge->releaseTime - stage.now);
  }
  if (stage.settings.stopSpeed > 0 && flight.damping > 0 && body.motion.velocity != Vec{}) {
    const double lost = std::max(0.0, 1 - stage.settings.stopSpeed / length(body.motion.velocity));
    const double seconds = std::max(flight.timeToGlide(lost / flight.damping), kStopGrace);
    consider(Next::kStop, body.time + seconds - stage.now);
  }
  // By the glide, the velocity changes steadily.
  const Vec gain = flight.acceleration(motion.velocity);
  for (const Vec axis : {Vec{1, 0}, Vec{0, 1}}) {
    const Vec ahead = dot(gain, axis) < 0 ? -axis : axis;
    if (!(dot(flight.gravity, ahead) > 0 && dot(gain, ahead) > 0)) continue;
    const double glide = (kRoomLimit - dot(motion.velocity, ahead)) / dot(gain, ahead);
    if (glide < kEpoch) consider(Next::kTooFast, flight.timeToGlide(glide));
  }
  return wait;
}

template void ExactSolver::plan<true>(Run&, Slot);
template void ExactSolver::plan<false>(Run&, Slot);

}  // namespace carom
