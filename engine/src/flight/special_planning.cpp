// What only some circles must look at to make their plans: walls, timers, damping, held circles
// and circles of other sizes.

#include <algorithm>
#include <bit>
#include <cmath>
#include <span>

#include "flight/meetings.hpp"
#include "flight/planner.hpp"
#include "flight/room.hpp"
#include "geometry/curved_impact.hpp"
#include "index/neighbours.hpp"
#include "queries/circle_pairs.hpp"
#include "queries/wall_guard.hpp"

namespace carom {
namespace {

/// In looks at a neighbour: the work of a look at a wall.
constexpr std::int64_t kWallWork = 4;
constexpr std::int64_t kCurvedWallWork = 32;

/// Seconds. A circle that a collision leaves under `stopSpeed` goes on this long, to get clear.
constexpr double kStopGrace = 1e-3;

}  // namespace

double timeAfter(double now, double wait) {
  const double time = now + wait;
  return time - now > wait ? std::bit_cast<double>(std::bit_cast<std::uint64_t>(time) - 1) : time;
}

[[gnu::noinline]] void Planner::planGenerally(Run& run, Slot slot, std::span<const Slot> neighbours,
                                              bool isCrowded) {
  const Stage& stage = run.stage;
  meetAny(stage, slot, neighbours);
  const double exit = timeToCurveOutOfCell(stage, slot);
  double wait = plans[slot].considerMeeting(stage.now, exit);
  wait = considerTimers(stage, slot, stage.motionOf(slot), wait);
  plans.schedule(slot, stage.now + considerSpecials(run, slot, wait, isCrowded));
}

[[gnu::noinline]] double Planner::considerSpecials(Run& run, Slot slot, double wait,
                                                   bool isCrowded) {
  const Stage& stage = run.stage;
  const Body& body = stage.circles.bodies[slot];
  const Flight flight = stage.flightOf(slot);
  const Motion motion = flight.after(body.motion, flight.weights(stage.now - body.time));
  const bool isCommon = stage.isCommon(body);
  bool isSpecial = !isCommon;
  if (!isCommon || isCrowded) wait = considerAfar(run, slot, motion, isCrowded, wait);
  if (isCommon) {
    // A flight stays this near a straight line: its chord, or with damping its tangent.
    const double horizon = lesser(wait, kEpoch) + kTimeSlack;
    const bool isDamped = flight.damping > 0;
    const Motion line{motion.position,
                      motion.velocity + flight.gravity * (isDamped ? 0 : horizon / 2)};
    const double sag = (std::abs(flight.gravity.x) + std::abs(flight.gravity.y)) * horizon *
                       horizon / (isDamped ? 2 : 8);
    // A bound has room for a held circle's fat disc.
    const double margin = sag - (stage.index.wallMargin - (1 + kTouchGap) * body.radius);
    stage.index.walls.forEachAt(body.cell, [&](PieceRef ref, const Bound& bound) {
      isSpecial = true;
      run.workLeft -= kWallWork;
      if (bound.isReached(line, horizon, margin))
        wait = considerWall(run, slot, motion, ref, horizon, wait);
    });
  }
  if (!stage.attractors.empty()) {
    isSpecial = true;
    wait = considerAttractors(stage, slot, motion, wait);
  }
  plans[slot].isSpecial = isSpecial;
  return held_.empty() ? wait : considerHeld(stage, slot, motion, wait);
}

/// Remembers the first of these that the circle will meet in flight, and lists the held ones.
void Planner::meetAny(const Stage& stage, Slot slot, std::span<const Slot> others) {
  if (stage.settings.table) return meetOnTable(stage, slot, others);
  const Body* const bodies = stage.circles.bodies.data();
  // Gravity cancels between two circles, and damping only changes the clock: from how both move
  // now, they close in a straight line.
  const Flight flight = stage.flight();
  const auto pairOf = [&](Slot a, Slot b) __attribute__((always_inline)) {
    if (mode_ == Mode::kStraight) return BodyPair::at(stage.now, bodies[a], bodies[b]);
    const Motion motionA =
        flight.after(bodies[a].motion, flight.weights(stage.now - bodies[a].time));
    const Motion motionB =
        flight.after(bodies[b].motion, flight.weights(stage.now - bodies[b].time));
    return BodyPair::of(motionA, motionB, Double2{bodies[a].radius, bodies[b].radius});
  };
  // A circle never meets itself, so it stands in for those that are held, or that it is masked
  // from.
  const auto otherAt = [&](std::size_t index) {
    if (index >= others.size() || !stage.meets(slot, others[index], false)) return slot;
    const Slot other = others[index];
    if (bodies[other].isFlying()) return other;
    held_.push_back(other);
    return slot;
  };

  if (others.empty()) return;
  const BodyPair own = pairOf(slot, slot);
  SoonestMeetings soonest;
  for (std::uint32_t index = 0; index < others.size(); index += 2) {
    const Slot first = otherAt(index);
    soonest.consider(own, pairOf(first, otherAt(index + 1)), index);
  }
  soonest.merge();
  const Slot first = others[soonest.number(0)];
  plans[slot].isTied |= soonest.isTied(0);
  plans[slot].remember(stage.now + flight.timeToGlide(soonest.waits()[0]), first,
                       bodies[first].revision);
}

/// Each ball has its own pull, which holds to the end of its phase. It then looks all round again.
void Planner::meetOnTable(const Stage& stage, Slot slot, std::span<const Slot> others) {
  const Circles& circles = stage.circles;
  const Motion motion = stage.motionOf(slot);
  const Vec pull = circles.holds[slot].pull;
  const double radius = stage.radiusOf(slot);
  for (const Slot other : others) {
    if (other == slot || !stage.meets(slot, other, false)) continue;
    if (!circles.bodies[other].isFlying()) {
      held_.push_back(other);
      continue;
    }
    const double until =
        std::min({circles.tumbles[slot].until, circles.tumbles[other].until, plans[slot].meeting});
    const double horizon = std::min(until - stage.now + kTimeSlack, kEpoch);
    if (!mayMeet(stage, motion, pull, radius, other, horizon)) continue;
    const double time = timeToCircle(stage, slot, other, radius + stage.radiusOf(other), horizon);
    if (time < kNever)
      plans[slot].remember(stage.now + time, other, circles.bodies[other].revision);
  }
}

double Planner::timeToCurveOutOfCell(const Stage& stage, Slot slot) {
  const Body& body = stage.circles.bodies[slot];
  const Lattice& lattice = stage.index.grid.table(body.level).lattice();
  const Path path{stage.motionOf(slot), stage.flightOf(slot)};
  plans[slot].next = Next::kLeaveCell;
  if (path.flight.gravity == Vec{} || path.flight.damping == 0) {
    const Exits exits = Exits::of(path.start, path.flight.gravity, body.cell, lattice.cellSize());
    plans[slot].side = static_cast<std::uint8_t>(exits.sides[0]);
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
    plans[slot].side = side;
  }
  return wait;
}

/// Searches along the circle's way for the circles that `plan` does not see, and for walls if
/// it is not of the common size.
[[gnu::noinline]] double Planner::considerAfar(Run& run, Slot slot, const Motion& motion,
                                               bool isCrowded, double wait) {
  Stage& stage = run.stage;
  const Body& body = stage.circles.bodies[slot];
  Plan& next = plans[slot];

  // The larger a giant, the sooner it will be hit, so the less far ahead it looks at first.
  if (body.level > 0 && next.idle < 24) {
    const double sight =
        stage.index.scale.cellSize * stage.index.scale.cellSize / body.radius * (1 << next.idle);
    if (const double seconds = sight / length(motion.velocity); seconds < wait) {
      wait = seconds;
      next.next = Next::kLookAgain;
    }
  }
  Region way = Region::along({motion, stage.flightOf(slot)}, std::min(wait, kEpoch), body.radius);
  const double cellSize = stage.index.grid.table(body.level).lattice().cellSize();
  way.radius = std::min(way.radius, body.radius + 1.5 * cellSize);

  afar_.clear();
  for (const std::uint32_t level : stage.index.grid.occupiedLevels()) {
    if (!isCrowded && level >= body.level) continue;
    // No circle in flight has its centre inside this one.
    const bool hasHole = level < body.level && mode_ == Mode::kStraight;
    way.hole = hasHole ? body.radius + stage.index.grid.largestRadius(level) : 0;
    run.workLeft -= stage.index.grid.gatherLevel(stage.circles.bodies, level, way, afar_);
  }
  run.workLeft -= static_cast<std::int64_t>(afar_.size());
  if (isCrowded) stage.index.wastedLooks += static_cast<double>(Neighbours::kMost + afar_.size());
  meetAny(stage, slot, afar_);
  wait = next.considerMeeting(stage.now, wait);
  // It has seen no further than this, so after a crossing it must look all round again.
  if (next.next == Next::kLeaveCell) next.next = Next::kLeaveCellAndLook;

  if (stage.isCommon(body)) return wait;
  const double horizon = std::min(wait, kEpoch) + kTimeSlack;
  const auto consider = [&](PieceRef ref) {
    wait = considerWall(run, slot, motion, ref, horizon, wait);
  };
  // A few walls are all tried sooner than the many cells of a giant's rim are searched.
  const auto walls = static_cast<double>(std::max(stage.census.vertices, stage.fixed.size()));
  if (mode_ == Mode::kStraight && 2 * walls * stage.index.scale.cellSize < body.radius) {
    for (Slot shape = 0; shape < stage.fixed.size(); ++shape) {
      const FixedShape& wall = stage.fixed[shape];
      if (wall.manner.isSensor && !wall.manner.isZone()) continue;
      for (Slot piece = 0; piece < wall.outline.pieceCount(); ++piece) consider({shape, piece});
    }
    return wait;
  }
  way.hole = body.radius;
  for (const PieceRef ref : stage.piecesNear(stage.index.walls, way)) consider(ref);
  return wait;
}

// Every wall is searched to the same horizon, and ties go to the lower piece, so that no bit
// depends on which others the index lists, or in what order.
[[gnu::noinline]] double Planner::considerWall(Run& run, Slot slot, const Motion& motion,
                                               PieceRef ref, double horizon, double wait) {
  const Stage& stage = run.stage;
  if (!stage.meets(slot, ref.shape, true)) return wait;
  run.workLeft -= mode_ == Mode::kStraight ? kWallWork : kCurvedWallWork;
  const WallImpact impact =
      timeToWall(stage, ref, motion, stage.flightOf(slot), stage.radiusOf(slot), horizon);
  if (impact.time == kNever) return wait;
  Plan& next = plans[slot];
  const double sooner = timeAfter(stage.now, impact.time) - stage.now;
  next.noteRival(sooner, wait);
  const bool isOutranked =
      !impact.isTouch || (next.next == Next::kHitWall && PieceRef{next.other, next.detail} < ref);
  if (sooner > wait || (sooner == wait && isOutranked)) return wait;
  next.aim(impact.isTouch ? Next::kHitWall : Next::kLookAgain, ref.shape, ref.piece);
  next.side = static_cast<std::uint8_t>(impact.part);
  return sooner;
}

[[gnu::noinline]] double Planner::considerAttractors(const Stage& stage, Slot slot,
                                                     const Motion& motion, double wait) {
  const double horizon = std::min(wait, kEpoch);
  const double radius = stage.radiusOf(slot);
  const Flight flight = stage.flightOf(slot);
  const Region way = Region::along({motion, flight}, horizon, radius);
  stage.forEachAttractorOf(slot, way, [&](const StoredAttractor& attractor) {
    const Region reach = attractor.reach();
    const Path path{{motion.position - reach.from, motion.velocity}, flight};
    const double time = timeToOrigin(path, reach.radius + radius, horizon);
    if (time >= wait) return;
    wait = time;
    plans[slot].next = Next::kReach;
  });
  return wait;
}

[[gnu::noinline]] double Planner::considerHeld(const Stage& stage, Slot slot, const Motion& motion,
                                               double wait) {
  Plan& next = plans[slot];
  // It must keep these in sight after a crossing too.
  if (next.next == Next::kLeaveCell) next.next = Next::kLeaveCellAndLook;
  const Flight flight = stage.flightOf(slot);
  const double radius = stage.radiusOf(slot);
  const double rest = substepEnd - stage.now;
  const double speed = length(motion.velocity);
  const double fall = length(flight.gravity) / 2;
  bool isInFatDisc = false;
  for (const Slot other : held_) {
    const Body& body = stage.circles.bodies[other];
    const bool isAsleep = body.gait == Gait::kAsleep;
    // A disc lies behind its tangent, so the time to that is the least there can be.
    const Disc disc =
        isAsleep ? Disc{body.motion.position, body.radius} : stage.circles.holds[other].fat;
    // Once it must wait for the next substep, nothing later matters.
    const double soon = isInFatDisc ? lesser(wait, rest) : wait;
    const double farthest = disc.radius + radius + (speed + fall * soon) * soon;
    const double squared = lengthSquared(motion.position - disc.centre);
    if (squared > farthest * farthest) continue;
    const double distance = std::sqrt(squared);
    const Vec normal = directionOf(motion.position - disc.centre, distance);
    const double gap = distance - disc.radius - radius;
    const double pull =
        std::min(dot(flight.gravity, normal), dot(flight.acceleration(motion.velocity), normal));
    const double least = gap > 0 ? timeToClose(gap, dot(motion.velocity, normal),
                                               flight.damping > 0 ? std::min(pull, 0.0) : pull)
                                 : 0;
    if (least > wait + kTimeSlack) continue;
    if (!isAsleep && least > rest) {
      if (least < wait) next.next = Next::kLookAgain;
      wait = std::min(wait, least);
      continue;
    }
    isInFatDisc = isInFatDisc || !isAsleep;
    const double horizon = std::min(wait + kTimeSlack, isAsleep ? kEpoch : rest);
    if (!isAsleep && !mayMeet(stage, motion, flight.gravity, radius, other, horizon)) continue;
    const bool isOverlapping = overlapOf(stage, slot, other) > kRoundingOverlap;
    const double time =
        isOverlapping ? 0 : timeToCircle(stage, slot, other, radius + body.radius, horizon);
    next.noteRival(time, wait);
    if (time > horizon || time >= wait) continue;
    wait = time;
    next.aim(Next::kHitCircle, other, body.revision);
  }
  held_.clear();
  if (!isInFatDisc || wait <= rest) return wait;
  next.next = Next::kAwaitSubstep;
  awaiting.push_back(slot);
  return kNever;
}

/// What happens to a circle on its own: its phase ends, it stops, or gets too fast.
[[gnu::noinline]] double Planner::considerTimers(const Stage& stage, Slot slot,
                                                 const Motion& motion, double wait) {
  const auto consider = [&](Next next, double time) {
    if (time >= wait) return;
    wait = std::max(time, 0.0);
    plans[slot].next = next;
  };
  if (stage.settings.table)
    consider(Next::kLookAgain, stage.circles.tumbles[slot].until - stage.now);
  const Flight flight = stage.flightOf(slot);
  const Body& body = stage.circles.bodies[slot];
  if (stage.settings.stopSpeed > 0 && !stage.settings.table && flight.damping > 0 &&
      flight.gravity == Vec{} && body.motion.velocity != Vec{}) {
    const double lost = std::max(0.0, 1 - stage.settings.stopSpeed / length(body.motion.velocity));
    const double seconds = std::max(flight.timeToGlide(lost / flight.damping), kStopGrace);
    consider(Next::kStop,
             std::max(body.time + seconds, stage.circles.earliestStopOf(slot)) - stage.now);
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
