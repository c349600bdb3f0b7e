// What only some circles must look at to make their plans: walls, timers, forces, and circles of
// other sizes.

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

#include "geometry/curved_impact.hpp"
#include "index/neighbours.hpp"
#include "solvers/exact/exact_solver.hpp"
#include "solvers/exact/meetings.hpp"
#include "solvers/exact/room.hpp"

namespace carom {
namespace {

/// In looks at a neighbour: the work of a look at a wall.
constexpr std::int64_t kWallWork = 4;
constexpr std::int64_t kCurvedWallWork = 32;

/// The sum, rounded down: a fast circle must not be carried into a wall by the clock's last bit.
double timeAfter(double now, double wait) {
  const double time = now + wait;
  return time - now > wait ? std::bit_cast<double>(std::bit_cast<std::uint64_t>(time) - 1) : time;
}

}  // namespace

[[gnu::noinline]] void ExactSolver::planUnderForces(Run& run, Slot slot,
                                                    std::span<const Slot> neighbours,
                                                    bool isCrowded) {
  const Stage& stage = run.stage;
  meetAny(stage, slot, neighbours);
  const double exit = timeToCurveOutOfCell(stage, slot);
  const double wait = plans_[slot].considerMeeting(stage.now, exit);
  plans_.schedule(slot, stage.now + considerSpecials(run, slot, wait, isCrowded));
}

[[gnu::noinline]] double ExactSolver::considerSpecials(Run& run, Slot slot, double wait,
                                                       bool isCrowded) {
  const Stage& stage = run.stage;
  const Body& body = stage.circles.bodies[slot];
  const Motion motion = isPlain_ ? body.coastedTo(stage.now) : stage.motionOf(slot);
  const bool isCommon = stage.isCommon(body);
  const bool hasTimers = !isPlain_ || stage.circles.has(slot, kWedged);
  bool isSpecial = hasTimers || !isCommon;
  if (hasTimers) wait = considerTimers(stage, slot, motion, wait);
  if (!isCommon || isCrowded) wait = considerAfar(run, slot, motion, isCrowded, wait);
  if (isCommon) {
    stage.walls.forEachAt(body.cell, [&](PieceRef ref, const Bound& bound) {
      isSpecial = true;
      run.workLeft -= isPlain_ ? kWallWork : kCurvedWallWork;
      if (isPlain_ && !bound.isReached(motion, wait)) return;
      wait = considerWall(stage, slot, motion, ref, wait);
    });
  }
  plans_[slot].isSpecial = isSpecial;
  return wait;
}

/// Remembers the first of these that the circle will meet.
void ExactSolver::meetAny(const Stage& stage, Slot slot, std::span<const Slot> others) {
  const Body* const bodies = stage.circles.bodies.data();
  // Gravity cancels between two circles, and damping only changes the clock: from how both move
  // now, they close in a straight line.
  const Flight flight = stage.flight();
  const auto pairOf = [&](Slot a, Slot b) __attribute__((always_inline)) {
    if (isPlain_) return BodyPair::at(stage.now, bodies[a], bodies[b]);
    const Motion motionA =
        flight.after(bodies[a].motion, flight.weights(stage.now - bodies[a].time));
    const Motion motionB =
        flight.after(bodies[b].motion, flight.weights(stage.now - bodies[b].time));
    return BodyPair::of(motionA, motionB, Double2{bodies[a].radius, bodies[b].radius});
  };
  // A circle never meets itself, so it stands in for those that it is masked from.
  const auto otherAt = [&](std::size_t index) {
    const Slot other = others[std::min(index, others.size() - 1)];
    return stage.meets(slot, other, false) ? other : slot;
  };

  if (others.empty()) return;
  const BodyPair own = pairOf(slot, slot);
  SoonestMeetings soonest;
  for (std::uint32_t index = 0; index < others.size(); index += 2) {
    soonest.consider(own, pairOf(otherAt(index), otherAt(index + 1)), index);
  }
  soonest.merge();
  const Slot first = others[soonest.number(0)];
  plans_[slot].remember(stage.now + flight.timeToGlide(soonest.waits()[0]), first,
                        bodies[first].revision);
}

double ExactSolver::timeToCurveOutOfCell(const Stage& stage, Slot slot) {
  const Body& body = stage.circles.bodies[slot];
  const Lattice& lattice = stage.grid.table(body.level).lattice();
  const Path path{stage.motionOf(slot), stage.flight(), {}};
  plans_[slot].next = Next::kLeaveCell;
  if (path.flight.gravity == Vec{}) {
    const Exits exits = Exits::of(BodyPair::of(path.start, path.start, Double2{}), body.cell,
                                  body.cell, lattice.cellSize());
    plans_[slot].side = static_cast<std::uint8_t>(exits.sides[0]);
    return path.flight.timeToGlide(exits.waits[0]);
  }
  double wait = kNever;
  for (std::uint8_t side = 0; side < 4; ++side) {
    const Vec axis = side < 2 ? Vec{1, 0} : Vec{0, 1};
    const Vec inward = side % 2 == 0 ? axis : -axis;
    const double time = timeToLine(path, axis * sideOfRoom(lattice, body.cell, side), inward,
                                   std::min(wait, kEpoch));
    if (time >= wait) continue;
    wait = time;
    plans_[slot].side = side;
  }
  return wait;
}

/// Searches along the circle's way for the circles that `plan` does not see, and for walls if
/// it is not of the common size.
[[gnu::noinline]] double ExactSolver::considerAfar(Run& run, Slot slot, const Motion& motion,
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

  afar_.clear();
  for (const std::uint32_t level : stage.grid.occupiedLevels()) {
    if (!isCrowded && level >= body.level) continue;
    // A circle whose centre is inside this one is for easing to deal with.
    way.hole = level < body.level ? body.radius + stage.grid.largestRadius(level) : 0;
    run.workLeft -= stage.grid.gatherLevel(stage.circles.bodies, level, way, afar_);
  }
  run.workLeft -= static_cast<std::int64_t>(afar_.size());
  if (isCrowded) stage.wastedLooks += static_cast<double>(Neighbours::kMost + afar_.size());
  meetAny(stage, slot, afar_);
  wait = next.considerMeeting(stage.now, wait);
  // It has seen no further than this, so after a crossing it must look all round again.
  if (next.next == Next::kLeaveCell) next.next = Next::kLeaveCellAndLook;

  if (stage.isCommon(body)) return wait;
  const auto consider = [&](PieceRef ref) {
    run.workLeft -= isPlain_ ? kWallWork : kCurvedWallWork;
    wait = considerWall(stage, slot, motion, ref, wait);
  };
  // A few walls are all tried sooner than the many cells of a giant's rim are searched.
  const auto walls = static_cast<double>(std::max(stage.census.vertices, stage.fixed.size()));
  if (isPlain_ && 2 * walls * stage.scale.cellSize < body.radius) {
    for (Slot shape = 0; shape < stage.fixed.size(); ++shape) {
      const FixedShape& wall = stage.fixed[shape];
      for (Slot piece = 0; piece < wall.outline.pieceCount() && !wall.isSensor; ++piece) {
        consider({shape, piece});
      }
    }
    return wait;
  }
  way.hole = body.radius;
  for (const PieceRef ref : stage.piecesNear(stage.walls, way)) consider(ref);
  return wait;
}

double ExactSolver::considerWall(const Stage& stage, Slot slot, const Motion& motion, PieceRef ref,
                                 double wait) {
  if (!stage.meets(slot, ref.shape, true)) return wait;
  const Wedge* wedge = stage.wedges.empty() ? nullptr : stage.wedgeOf(slot);
  const FixedShape& shape = stage.fixed[ref.shape];
  const Path path{motion, stage.flight(), shape.motion.velocity};
  const double radius =
      wedge != nullptr && wedge->drift == path.drift ? wedge->reach : stage.radiusOf(slot);
  const Impact impact = firstImpact(stage.pieceOf(ref), path, radius, std::min(wait, kEpoch));
  if (impact.time > wait || impact.time == kNever) return wait;
  // Edits of a shape are told only to the circles within its leash, and so is its next leash.
  if (shape.isMoving() && !shape.isOnLeashAt(stage.now + impact.time)) return wait;
  Plan& next = plans_[slot];
  next.next = Next::kHitWall;
  next.other = ref.shape;
  next.detail = ref.piece;
  next.side = static_cast<std::uint8_t>(impact.part);
  return timeAfter(stage.now, impact.time) - stage.now;
}

/// What happens to a circle on its own: it stops, gets too fast, or is due out of its wedge.
[[gnu::noinline]] double ExactSolver::considerTimers(const Stage& stage, Slot slot,
                                                     const Motion& motion, double wait) {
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

}  // namespace carom
