#include "flight/lookout.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "flight/meetings.hpp"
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

Lookout::Lookout(Run& run, Slot slot, Plan& plan, Sight& sight, double substepEnd, double wait)
    : run_(run),
      stage_(run.stage),
      slot_(slot),
      body_(stage_.circles.bodies[slot]),
      flight_(stage_.flightOf(slot)),
      motion_(flight_.after(body_.motion, flight_.weights(stage_.now - body_.time))),
      plan_(plan),
      sight_(sight),
      substepEnd_(substepEnd),
      wait_(wait) {}

void Lookout::planAmong(std::span<const Slot> neighbours) {
  meetAny(neighbours);
  considerExit();
  wait_ = plan_.considerMeeting(stage_.now, wait_);
  considerTimers();
}

double Lookout::lookFurther(bool isCrowded) {
  const bool isCommon = stage_.isCommon(body_);
  plan_.isSpecial = !isCommon || !stage_.attractors.empty();
  if (!isCommon || isCrowded) considerAfar(isCrowded);
  if (isCommon) considerWallsOfCell();
  if (!stage_.attractors.empty()) considerAttractors();
  if (!sight_.held.empty()) considerHeld();
  return wait_;
}

void Lookout::considerWallsOfCell() {
  // A flight stays this near a straight line: its chord, or with damping its tangent.
  const Vec gravity = flight_.gravity;
  const double horizon = lesser(wait_, kEpoch) + kTimeSlack;
  const bool isDamped = flight_.damping > 0;
  const Motion line{motion_.position, motion_.velocity + gravity * (isDamped ? 0 : horizon / 2)};
  const double sag =
      (std::abs(gravity.x) + std::abs(gravity.y)) * horizon * horizon / (isDamped ? 2 : 8);
  // A bound has room for a held circle's fat disc.
  const double margin = sag - (stage_.index.wallMargin - (1 + kTouchGap) * body_.radius);
  stage_.index.walls.forEachAt(body_.cell, [&](PieceRef ref, const Bound& bound) {
    plan_.isSpecial = true;
    run_.workLeft -= kWallWork;
    if (bound.isReached(line, horizon, margin)) considerWall(ref, horizon);
  });
}

/// Remembers the first of these that the circle will meet in flight, and lists the held ones.
void Lookout::meetAny(std::span<const Slot> others) {
  if (stage_.settings.table) return meetOnTable(others);
  const Body* const bodies = stage_.circles.bodies.data();
  // Gravity cancels between two circles, and damping only changes the clock: from how both move
  // now, they close in a straight line.
  const auto pairOf = [&](Slot a, Slot b) __attribute__((always_inline)) {
    if (sight_.mode == Sight::Mode::kStraight)
      return BodyPair::at(stage_.now, bodies[a], bodies[b]);
    const Motion motionA =
        flight_.after(bodies[a].motion, flight_.weights(stage_.now - bodies[a].time));
    const Motion motionB =
        flight_.after(bodies[b].motion, flight_.weights(stage_.now - bodies[b].time));
    return BodyPair::of(motionA, motionB, Double2{bodies[a].radius, bodies[b].radius});
  };
  // A circle never meets itself, so it stands in for those that are held, or that it is masked
  // from.
  const auto otherAt = [&](std::size_t index) {
    if (index >= others.size() || !stage_.meets(slot_, others[index], false)) return slot_;
    const Slot other = others[index];
    if (bodies[other].isFlying()) return other;
    sight_.held.push_back(other);
    return slot_;
  };

  if (others.empty()) return;
  const BodyPair own = pairOf(slot_, slot_);
  SoonestMeetings soonest;
  for (std::uint32_t index = 0; index < others.size(); index += 2) {
    const Slot first = otherAt(index);
    soonest.consider(own, pairOf(first, otherAt(index + 1)), index);
  }
  soonest.merge();
  const Slot first = others[soonest.number(0)];
  plan_.isTied |= soonest.isTied(0);
  plan_.remember(stage_.now + flight_.timeToGlide(soonest.waits()[0]), first,
                 bodies[first].revision);
}

/// Each ball has its own pull, which holds to the end of its phase. It then looks all round again.
void Lookout::meetOnTable(std::span<const Slot> others) {
  const Circles& circles = stage_.circles;
  for (const Slot other : others) {
    if (other == slot_ || !stage_.meets(slot_, other, false)) continue;
    if (!circles.bodies[other].isFlying()) {
      sight_.held.push_back(other);
      continue;
    }
    const double until =
        std::min({circles.tumbles[slot_].until, circles.tumbles[other].until, plan_.meeting});
    const double horizon = std::min(until - stage_.now + kTimeSlack, kEpoch);
    if (!mayMeet(stage_, motion_, flight_.gravity, body_.radius, other, horizon)) continue;
    const double time =
        timeToCircle(stage_, slot_, other, body_.radius + stage_.radiusOf(other), horizon);
    if (time < kNever) plan_.remember(stage_.now + time, other, circles.bodies[other].revision);
  }
}

void Lookout::considerExit() {
  const Lattice& lattice = stage_.index.grid.table(body_.level).lattice();
  const Path path{motion_, flight_};
  plan_.next = Next::kLeaveCell;
  if (path.flight.gravity == Vec{} || path.flight.damping == 0) {
    const Exits exits = Exits::of(path.start, path.flight.gravity, body_.cell, lattice.cellSize());
    plan_.side = static_cast<std::uint8_t>(exits.sides[0]);
    wait_ = path.flight.timeToGlide(exits.waits[0]);
    return;
  }
  for (std::uint8_t side = 0; side < 4; ++side) {
    const Vec axis = side < 2 ? Vec{1, 0} : Vec{0, 1};
    const Vec inward = side % 2 == 0 ? axis : -axis;
    const double time = timeToLine(path, axis * sideOfRoom(lattice, body_.cell, side), inward,
                                   std::min(wait_, kEpoch));
    if (time >= wait_) continue;
    wait_ = time;
    plan_.side = side;
  }
}

/// Searches along the circle's way for the circles that `plan` does not see, and for walls if
/// it is not of the common size.
[[gnu::noinline]] void Lookout::considerAfar(bool isCrowded) {
  // The larger a giant, the sooner it will be hit, so the less far ahead it looks at first.
  if (body_.level > 0 && plan_.idle < 24) {
    const double sight = stage_.index.scale.cellSize * stage_.index.scale.cellSize / body_.radius *
                         (1 << plan_.idle);
    if (const double seconds = sight / length(motion_.velocity); seconds < wait_) {
      wait_ = seconds;
      plan_.next = Next::kLookAgain;
    }
  }
  Region way = Region::along({motion_, flight_}, std::min(wait_, kEpoch), body_.radius);
  const double cellSize = stage_.index.grid.table(body_.level).lattice().cellSize();
  way.radius = std::min(way.radius, body_.radius + 1.5 * cellSize);

  sight_.afar.clear();
  for (const std::uint32_t level : stage_.index.grid.occupiedLevels()) {
    if (!isCrowded && level >= body_.level) continue;
    // No circle in flight has its centre inside this one.
    const bool hasHole = level < body_.level && sight_.mode == Sight::Mode::kStraight;
    way.hole = hasHole ? body_.radius + stage_.index.grid.largestRadius(level) : 0;
    run_.workLeft -= stage_.index.grid.gatherLevel(stage_.circles.bodies, level, way, sight_.afar);
  }
  run_.workLeft -= static_cast<std::int64_t>(sight_.afar.size());
  if (isCrowded)
    stage_.index.wastedLooks += static_cast<double>(Neighbours::kMost + sight_.afar.size());
  meetAny(sight_.afar);
  wait_ = plan_.considerMeeting(stage_.now, wait_);
  // It has seen no further than this, so after a crossing it must look all round again.
  if (plan_.next == Next::kLeaveCell) plan_.next = Next::kLeaveCellAndLook;

  if (stage_.isCommon(body_)) return;
  const double horizon = std::min(wait_, kEpoch) + kTimeSlack;
  const auto consider = [&](PieceRef ref) { considerWall(ref, horizon); };
  // A few walls are all tried sooner than the many cells of a giant's rim are searched.
  const auto walls = static_cast<double>(std::max(stage_.census.vertices, stage_.fixed.size()));
  if (sight_.mode == Sight::Mode::kStraight &&
      2 * walls * stage_.index.scale.cellSize < body_.radius) {
    for (Slot shape = 0; shape < stage_.fixed.size(); ++shape) {
      const FixedShape& wall = stage_.fixed[shape];
      if (wall.manner.isSensor && !wall.manner.isZone()) continue;
      for (Slot piece = 0; piece < wall.outline.pieceCount(); ++piece) consider({shape, piece});
    }
    return;
  }
  way.hole = body_.radius;
  for (const PieceRef ref : stage_.piecesNear(stage_.index.walls, way)) consider(ref);
}

// Every wall is searched to the same horizon, and ties go to the lower piece, so that no bit
// depends on which others the index lists, or in what order.
[[gnu::noinline]] void Lookout::considerWall(PieceRef ref, double horizon) {
  if (!stage_.meets(slot_, ref.shape, true)) return;
  run_.workLeft -= sight_.mode == Sight::Mode::kStraight ? kWallWork : kCurvedWallWork;
  run_.workLeft -= workOfTurning(stage_.fixed[ref.shape], horizon);
  const WallImpact impact = timeToWall(stage_, ref, motion_, flight_, body_.radius, horizon);
  if (impact.time == kNever) return;
  const double sooner = timeAfter(stage_.now, impact.time) - stage_.now;
  plan_.noteRival(sooner, wait_);
  const bool isOutranked = !impact.isTouch || (plan_.next == Next::kHitWall &&
                                               PieceRef{plan_.other, plan_.detail} < ref);
  if (sooner > wait_ || (sooner == wait_ && isOutranked)) return;
  plan_.aim(impact.isTouch ? Next::kHitWall : Next::kLookAgain, ref.shape, ref.piece);
  plan_.side = static_cast<std::uint8_t>(impact.part);
  wait_ = sooner;
}

[[gnu::noinline]] void Lookout::considerAttractors() {
  const double horizon = std::min(wait_, kEpoch);
  const Region way = Region::along({motion_, flight_}, horizon, body_.radius);
  stage_.forEachAttractorOf(slot_, way, [&](const StoredAttractor& attractor) {
    const Region reach = attractor.reach();
    const Path path{{motion_.position - reach.from, motion_.velocity}, flight_};
    const double time = timeToOrigin(path, reach.radius + body_.radius, horizon);
    if (time >= wait_) return;
    wait_ = time;
    plan_.next = Next::kReach;
  });
}

[[gnu::noinline]] void Lookout::considerHeld() {
  // It must keep these in sight after a crossing too.
  if (plan_.next == Next::kLeaveCell) plan_.next = Next::kLeaveCellAndLook;
  const double rest = substepEnd_ - stage_.now;
  const double speed = length(motion_.velocity);
  const double fall = length(flight_.gravity) / 2;
  bool isInFatDisc = false;
  for (const Slot other : sight_.held) {
    const Body& held = stage_.circles.bodies[other];
    const bool isAsleep = held.gait == Gait::kAsleep;
    // A disc lies behind its tangent, so the time to that is the least there can be.
    const Disc disc =
        isAsleep ? Disc{held.motion.position, held.radius} : stage_.circles.holds[other].fat;
    // Once it must wait for the next substep, nothing later matters.
    const double soon = isInFatDisc ? lesser(wait_, rest) : wait_;
    const double farthest = disc.radius + body_.radius + (speed + fall * soon) * soon;
    const double squared = lengthSquared(motion_.position - disc.centre);
    if (squared > farthest * farthest) continue;
    const double distance = std::sqrt(squared);
    const Vec normal = directionOf(motion_.position - disc.centre, distance);
    const double gap = distance - disc.radius - body_.radius;
    const double pull =
        std::min(dot(flight_.gravity, normal), dot(flight_.acceleration(motion_.velocity), normal));
    const double least = gap > 0 ? timeToClose(gap, dot(motion_.velocity, normal),
                                               flight_.damping > 0 ? std::min(pull, 0.0) : pull)
                                 : 0;
    if (least > wait_ + kTimeSlack) continue;
    if (!isAsleep && least > rest) {
      if (least < wait_) plan_.next = Next::kLookAgain;
      wait_ = std::min(wait_, least);
      continue;
    }
    isInFatDisc = isInFatDisc || !isAsleep;
    const double horizon = std::min(wait_ + kTimeSlack, isAsleep ? kEpoch : rest);
    if (!isAsleep && !mayMeet(stage_, motion_, flight_.gravity, body_.radius, other, horizon))
      continue;
    const bool isOverlapping = overlapOf(stage_, slot_, other) > kRoundingOverlap;
    const double time =
        isOverlapping ? 0 : timeToCircle(stage_, slot_, other, body_.radius + held.radius, horizon);
    plan_.noteRival(time, wait_);
    if (time > horizon || time >= wait_) continue;
    wait_ = time;
    plan_.aim(Next::kHitCircle, other, held.revision);
  }
  sight_.held.clear();
  if (!isInFatDisc || wait_ <= rest) return;
  plan_.next = Next::kAwaitSubstep;
  wait_ = kNever;
}

/// What happens to a circle on its own: its phase ends, it stops, or gets too fast.
void Lookout::considerTimers() {
  const auto consider = [&](Next kind, double time) {
    if (time >= wait_) return;
    wait_ = std::max(time, 0.0);
    plan_.next = kind;
  };
  if (stage_.settings.table)
    consider(Next::kLookAgain, stage_.circles.tumbles[slot_].until - stage_.now);
  if (stage_.settings.stopSpeed > 0 && !stage_.settings.table && flight_.damping > 0 &&
      flight_.gravity == Vec{} && body_.motion.velocity != Vec{}) {
    const double lost =
        std::max(0.0, 1 - stage_.settings.stopSpeed / length(body_.motion.velocity));
    const double seconds = std::max(flight_.timeToGlide(lost / flight_.damping), kStopGrace);
    consider(Next::kStop,
             std::max(body_.time + seconds, stage_.circles.earliestStopOf(slot_)) - stage_.now);
  }
  // By the glide, the velocity changes steadily.
  const Vec gain = flight_.acceleration(motion_.velocity);
  for (const Vec axis : {Vec{1, 0}, Vec{0, 1}}) {
    const Vec ahead = dot(gain, axis) < 0 ? -axis : axis;
    if (!(dot(flight_.gravity, ahead) > 0 && dot(gain, ahead) > 0)) continue;
    const double glide = (kRoomLimit - dot(motion_.velocity, ahead)) / dot(gain, ahead);
    if (glide < kEpoch) consider(Next::kTooFast, flight_.timeToGlide(glide));
  }
}

}  // namespace carom
