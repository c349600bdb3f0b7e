// Finding the next thing that will happen to one circle.

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>

#include "geometry/curved_impact.hpp"
#include "solvers/exact/exact_solver.hpp"
#include "solvers/exact/room.hpp"

namespace carom {
namespace {

/// The work that an event counts as, before any neighbour.
constexpr int kEventWork = 16;
constexpr std::uint32_t kMostNeighbours = 48;
using Neighbours = std::array<Slot, kMostNeighbours + 2>;

/// Lists the circles in the nine cells around one, up to `kMostNeighbours`. Whether a cell is empty
/// cannot be predicted, so nothing branches on it: each entry is written, and then counted or not.
std::uint32_t listNeighbours(const CellTable<Body>& table, const Bodies& bodies, Slot slot,
                             Neighbours& list) {
  std::uint32_t count = 0;
  const auto add = [&](Slot other) {
    list[count] = other;
    count +=
        static_cast<std::uint32_t>(other != kNoSlot) & static_cast<std::uint32_t>(other != slot);
  };
  const Cell cell = bodies[slot].cell;
  add(bodies[slot].next);
#pragma GCC unroll 9
  for (int index = 0; index < 9; ++index) {
    add(table.head({cell.column + index % 3 - 1, cell.row + index / 3 - 1}));
  }
  for (std::uint32_t at = 0; at < count && count < kMostNeighbours; ++at)
    add(bodies[list[at]].next);
  return count;
}

Double2 lanesOf(Vec vec) { return Double2{vec.x, vec.y}; }

/// The sum, rounded down: a fast circle must not be carried into a wall by the clock's last bit.
double timeAfter(double now, double wait) {
  const double time = now + wait;
  return time - now > wait ? std::bit_cast<double>(std::bit_cast<std::uint64_t>(time) - 1) : time;
}

}  // namespace

template <bool kIsPlain>
void ExactSolver::plan(Run& run, Slot slot) {
  Stage& stage = run.stage;
  const Body& body = stage.circles.bodies[slot];
  const CellTable<Body>& table = stage.grid.table(body.level);
  const Motion motion = motionOf<kIsPlain>(stage, slot);
  Plan& next = plans_[slot];

  double wait = kNever;
  if constexpr (kIsPlain) {
    const Room room = Room::in(table.lattice(), body.cell);
    const Double2 position = lanesOf(motion.position);
    const Double2 velocity = lanesOf(motion.velocity);
    const auto isRising = velocity > Double2{};
    const Double2 way = isRising ? room.high - position : position - room.low;
    const Double2 speed = isRising ? velocity : Double2{} - velocity;
    const Double2 waits =
        speed > Double2{} ? greater(way, Double2{}) / speed : everyLane<Double2>(kNever);
    const int isVertical = waits[1] < waits[0] ? 1 : 0;
    const int rises = static_cast<int>((isRising[0] & 1) | (isRising[1] & 2));
    wait = lesser(waits, Double2{waits[1], waits[0]})[0];
    next.next = Next::kLeaveCell;
    next.side = 2 * isVertical + (rises >> isVertical & 1);
  } else {
    considerCurvedExit(stage, slot, motion, wait);
  }
  if (!kIsPlain || !stage.wedges.empty()) considerTimers(stage, slot, motion, wait);

  Neighbours neighbours;
  const std::uint32_t count = listNeighbours(table, stage.circles.bodies, slot, neighbours);
  const bool isComplete = count < kMostNeighbours;
  if (isComplete) considerCircles<kIsPlain>(stage, slot, motion, neighbours.data(), count, wait);
  run.workLeft -= kEventWork;

  const bool isCommon = body.level == 0 && body.radius <= stage.scale.radius;
  if (!isCommon || !isComplete || stage.grid.occupiedLevels().size() > 1) {
    considerAfar<kIsPlain>(run, slot, motion, isComplete, wait);
  }
  if (isCommon) {
    stage.walls.forEachAt(body.cell, [&](PieceRef ref) {
      --run.workLeft;
      considerWall(stage, slot, motion, ref, wait);
    });
  }
  calendar_.schedule(slot, stage.now + wait);
}

template <bool kIsPlain>
void ExactSolver::considerCircles(const Stage& stage, Slot slot, const Motion& motion,
                                  const Slot* others, std::uint32_t count, double& wait) {
  if (count == 0) return;
  const Body* bodies = stage.circles.bodies.data();
  const double radius = bodies[slot].radius;
  double soonest = kNever;
  std::uint32_t chosen = 0;

  if constexpr (kIsPlain) {
    // Two neighbours at a time, with no branch on whether either is hit.
    auto soonestOfLane = everyLane<Double2>(kNever);
    Whole2 chosenOfLane{};
    Whole2 indexOfLane{0, 1};
    for (std::uint32_t index = 0; index < count; index += 2) {
      const Body& a = bodies[others[index]];
      const Body& b = bodies[others[std::min(index + 1, count - 1)]];
      const Double2 age = stage.now - Double2{a.time, b.time};
      const Double2 vx{a.motion.velocity.x, b.motion.velocity.x};
      const Double2 vy{a.motion.velocity.y, b.motion.velocity.y};
      const Double2 x = Double2{a.motion.position.x, b.motion.position.x} + vx * age;
      const Double2 y = Double2{a.motion.position.y, b.motion.position.y} + vy * age;
      const Double2 waits =
          timeToReach(motion.position.x - x, motion.position.y - y, motion.velocity.x - vx,
                      motion.velocity.y - vy, radius + Double2{a.radius, b.radius});
      chosenOfLane = waits < soonestOfLane ? indexOfLane : chosenOfLane;
      indexOfLane += 2;
      soonestOfLane = lesser(soonestOfLane, waits);
    }
    const Double2 swapped{soonestOfLane[1], soonestOfLane[0]};
    const Whole2 otherChoice{chosenOfLane[1], chosenOfLane[0]};
    const Whole2 choices = swapped < soonestOfLane ? otherChoice : chosenOfLane;
    chosen = static_cast<std::uint32_t>(choices[0]);
    soonest = lesser(soonestOfLane, swapped)[0];
  } else {
    // Gravity cancels between two circles, and damping only changes the clock.
    for (std::uint32_t index = 0; index < count; ++index) {
      if (!stage.meets(slot, others[index], false)) continue;
      const Motion other = stage.motionOf(others[index]);
      const double glide =
          timeToReach(motion.position - other.position, motion.velocity - other.velocity,
                      radius + bodies[others[index]].radius);
      if (glide >= soonest) continue;
      soonest = glide;
      chosen = index;
    }
    soonest = stage.flight().timeToGlide(soonest);
  }

  Plan& next = plans_[slot];
  const bool isSooner = soonest < wait;
  next.other = isSooner ? others[chosen] : next.other;
  next.detail = isSooner ? bodies[others[chosen]].revision : next.detail;
  next.next = isSooner ? Next::kHitCircle : next.next;
  wait = lesser(everyLane<Double2>(wait), everyLane<Double2>(soonest))[0];
}

/// Searches along the circle's way for what the nine cells do not show: circles on other levels,
/// and walls for a circle that is not of the common size.
template <bool kIsPlain>
void ExactSolver::considerAfar(Run& run, Slot slot, const Motion& motion, bool isOwnLevelDone,
                               double& wait) {
  Stage& stage = run.stage;
  const Body& body = stage.circles.bodies[slot];
  Plan& next = plans_[slot];

  // A giant among small circles will soon be hit, so it looks only a little way ahead at first.
  if (body.level > 0 && next.idle < 16) {
    const double sight = std::max(body.radius / 32, stage.scale.cellSize) * (1 << next.idle);
    if (const double seconds = sight / length(motion.velocity); seconds < wait) {
      wait = seconds;
      next.next = Next::kLookAgain;
    }
  }
  const double seconds = std::min(wait, kEpoch);
  Region way{motion.position, motion.position + motion.velocity * seconds, body.radius};
  if constexpr (!kIsPlain) {
    way = Region::along({motion, stage.flight(), {}}, seconds, body.radius);
    const double cellSize = stage.grid.table(body.level).lattice().cellSize();
    way.radius = std::min(way.radius, body.radius + 1.5 * cellSize);
  }
  way.hole = body.radius;

  afar_.clear();
  for (const std::uint32_t level : stage.grid.occupiedLevels()) {
    if (level == body.level && isOwnLevelDone) continue;
    stage.grid.gatherLevel(stage.circles.bodies, level, way, afar_);
  }
  const auto count = static_cast<std::uint32_t>(afar_.size());
  considerCircles<kIsPlain>(stage, slot, motion, afar_.data(), count, wait);
  run.workLeft -= count;
  if (!isOwnLevelDone) stage.wastedLooks += kMostNeighbours + count;

  if (body.level == 0 && body.radius <= stage.scale.radius) return;
  for (const PieceRef ref : stage.piecesNear(stage.walls, way)) {
    --run.workLeft;
    considerWall(stage, slot, motion, ref, wait);
  }
}

void ExactSolver::considerWall(const Stage& stage, Slot slot, const Motion& motion, PieceRef ref,
                               double& wait) {
  if (!stage.meets(slot, ref.shape, true)) return;
  const double radius =
      stage.circles.has(slot, kWedged) ? stage.wedgeOf(slot)->reach : stage.radiusOf(slot);
  const Path path{motion, stage.flight(), stage.fixed[ref.shape].motion.velocity};
  const Impact impact = firstImpact(stage.pieceOf(ref), path, radius, std::min(wait, kEpoch));
  if (impact.time > wait || impact.time == kNever) return;
  wait = timeAfter(stage.now, impact.time) - stage.now;
  Plan& next = plans_[slot];
  next.next = Next::kHitWall;
  next.other = ref.shape;
  next.detail = ref.piece;
  next.side = static_cast<std::uint8_t>(impact.part);
}

void ExactSolver::considerCurvedExit(const Stage& stage, Slot slot, const Motion& motion,
                                     double& wait) {
  const Body& body = stage.circles.bodies[slot];
  const Room room = Room::in(stage.grid.table(body.level).lattice(), body.cell);
  const Path path{motion, stage.flight(), {}};
  plans_[slot].next = Next::kLeaveCell;
  for (std::uint8_t side = 0; side < 4; ++side) {
    const Vec axis = side < 2 ? Vec{1, 0} : Vec{0, 1};
    const Vec inward = side % 2 == 0 ? axis : -axis;
    const double time = timeToLine(path, axis * room.side(side), inward, std::min(wait, kEpoch));
    if (time >= wait) continue;
    wait = time;
    plans_[slot].side = side;
  }
}

/// What happens to a circle on its own: it stops, gets too fast, or is due out of its wedge.
void ExactSolver::considerTimers(const Stage& stage, Slot slot, const Motion& motion,
                                 double& wait) {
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
}

template void ExactSolver::plan<true>(Run&, Slot);
template void ExactSolver::plan<false>(Run&, Slot);

}  // namespace carom
