// What a collision with a wall does, and the answers to resting, sliding and being squeezed.

#include <algorithm>
#include <cmath>

#include "carom/limits.hpp"
#include "geometry/impulse.hpp"
#include "solvers/exact/exact_solver.hpp"
#include "solvers/exact/rebound.hpp"
#include "solvers/exact/wedging.hpp"

namespace carom {
namespace {

/// Of its radius. A circle slides round inside a ring in chords that sag this much.
constexpr double kRingHop = 1e-6;

/// No collision is counted, so the root finder's work must be, or a step could go on for hours.
Outcome missed(Run& run) {
  constexpr int kLooksOfALongSearch = 1024;
  run.workLeft -= kLooksOfALongSearch;
  return Outcome::kDone;
}

double sizeOf(Vec velocity) { return std::abs(velocity.x) + std::abs(velocity.y); }

/// The least speed at which a circle leaves a wall that it is pressed against, by gravity or by the
/// wall's curve. Any slower, and it would be back in no time.
double hopSpeed(const Stage& stage, Slot slot, const Piece& piece, const Bearing& bearing,
                const Motion& motion, double along) {
  const double radius = stage.radiusOf(slot);
  const double pull = -dot(stage.flight().acceleration(motion.velocity), bearing.normal);
  if (bearing.part == Part::kFace) return std::sqrt(2 * std::max(0.0, pull) * kHop * radius);
  const bool isInside = bearing.part == Part::kInside;
  const double orbit = piece.ringRadius + (isInside ? -bearing.distance : bearing.distance);
  const double turning = orbit > 0 ? along * along / orbit : 0;
  if (!isInside) return std::sqrt(2 * std::max(0.0, pull - turning) * kHop * radius);
  const double sag = stage.circles.has(slot, kWedged) ? std::min(kHop * radius, kRingHop * orbit)
                                                      : kRingHop * orbit;
  return std::sqrt(2 * std::max(0.0, pull * kHop * radius + turning * sag));
}

/// The change of the speed along the wall that pays for a hop's energy, where there is enough of
/// it.
double priceOfHop(double approach, double parting, double along) {
  const double gain = parting * parting - approach * approach;
  if (!(gain > 0 && along * along > 100 * gain)) return 0;
  return along * std::sqrt(1 - gain / (along * along)) - along;
}

Event wallHit(const Stage& stage, Slot slot, Slot wall, const Bearing& bearing, double change) {
  return {EventType::kHit,
          stage.circles.ids[slot],
          stage.fixed[wall].id,
          stage.epoch + stage.now,
          stage.circles.bodies[slot].motion.position - bearing.normal * bearing.distance,
          bearing.normal,
          change * stage.circles.masses[slot]};
}

}  // namespace

Outcome ExactSolver::hitWall(Run& run, Slot slot) {
  Stage& stage = run.stage;
  Plan& due = plans_[slot];
  const Slot wall = due.other;
  const Piece piece = stage.pieceOf({wall, due.detail});
  const double radius = stage.radiusOf(slot);
  Motion motion = stage.motionOf(slot);
  const Bearing bearing = bearingFrom(piece, static_cast<Part>(due.side), motion.position);
  const Vec normal = bearing.normal;
  const Vec drift = stage.fixed[wall].motion.velocity;
  const double approach = -dot(motion.velocity - drift, normal);
  const double along = dot(motion.velocity - drift, leftOf(normal));
  const double speed = sizeOf(motion.velocity) + sizeOf(drift);

  // The root finder gives up short of a touch if it takes too long.
  const double rounding = 1e-14 * (sizeOf(motion.position) + speed * stage.now);
  if (bearing.distance - radius > kRestingGap * radius + rounding) return missed(run);

  // Collapse between two walls comes sooner than a hop could, and has the same answer.
  const double elapsed = stage.now - stage.circles.bodies[slot].time;
  const double travel = std::abs(approach) * elapsed / radius;
  const bool isCollapsing = due.tight >= kStreak && travel < kHop / 2;
  const Material material = isCollapsing ? Material{1, 0} : stage.materialOf(slot, wall, true);
  const double hop = hopSpeed(stage, slot, piece, bearing, motion, along);
  const bool isFromHop = approach < 2 * hop;
  const double parting = std::max({material.restitution * approach, hop, kLeastParting * speed});
  const double change = approach + parting;
  if (change <= 0) return missed(run);
  if (run.collisionsLeft <= 0) return Outcome::kTooManyCollisions;

  const double paid = priceOfHop(approach, parting, along);
  const double rub = material.friction > 0
                         ? frictionChange(along - rimSpeed(stage, slot), material.friction, change)
                         : 0;
  motion.velocity += normal * change + leftOf(normal) * (paid + rub);

  // Rounding sinks a hopping circle a little at a time, and nothing else would raise it again.
  const double sunk = radius - bearing.distance;
  if (isFromHop && sunk > 0 && sunk < rounding && !stage.circles.has(slot, kWedged)) {
    motion.position += normal * sunk;
  }

  due.countStreaks(travel);
  due.hops = isFromHop ? std::min(due.hops + 1, Plan::kMostHops) : 0;
  const bool isStuck = due.stuck == kStuckStreak;
  const bool isPressed = dot(drift, normal) > 0 && approach > 2 * hop && due.tight > 0;
  if (stage.settings.solver == Solver::kAuto && !isPressed && due.tight >= kStreak &&
      speed * elapsed < kTightTravel * radius &&
      (jam_.overflows(JamGauge::kHarmless, stage.now, stage.census.circles) || isStuck)) {
    return Outcome::kJammed;
  }

  if (!limits::allows(motion.velocity)) {
    run.culprit = slot;
    return Outcome::kOutOfLimits;
  }

  --run.collisionsLeft;
  setOff(run, slot, due, motion);
  if (rub != 0) twist(stage, slot, rub);
  if (run.log.wantsHits()) {
    const bool isHeld = due.tight >= kStreak || radius - bearing.distance > kRestingGap * radius;
    const bool isHopping = isFromHop && due.tight > 1;
    const Event hit = wallHit(stage, slot, wall, bearing, change);
    if (run.log.noteTouch(hit, true, isHeld ? 0 : std::max(approach, parting), radius) &&
        !isHopping) {
      run.log.record(hit);
    }
  }

  if (isStuck) {
    loosen(stage, slot, wall, normal);
  } else if (due.tight > 0 && due.tight % kStreak == 0 &&
             (approach > 4 * hop || !stage.circles.has(slot, kWedged))) {
    wedgeIfCaught(stage, slot, wall, bearing);
  }
  if (!isPressed || (++presses_ % kStreak != 0 && !isStuck)) return Outcome::kDone;
  run.culprit = wall;
  run.pressedRadius = radius;
  return isStuck ? Outcome::kCrushing : Outcome::kPressing;
}

}  // namespace carom
