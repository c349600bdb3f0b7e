// What a collision does, and the answers to collisions without end.

#include <algorithm>
#include <cmath>

#include "carom/limits.hpp"
#include "geometry/impulse.hpp"
#include "solvers/exact/exact_solver.hpp"
#include "solvers/exact/wedging.hpp"

namespace carom {
namespace {

/// Of its radius. A circle slides round inside a ring in chords that sag this much.
constexpr double kRingHop = 1e-6;

/// Radii. Circles in a heap that loses energy hop this high on each other.
constexpr double kHeapHop = 1e-5;

/// Towards being stuck, a collision of circles that overlap counts as this many.
constexpr int kOverlapWeight = 32;

double sizeOf(Vec velocity) { return std::abs(velocity.x) + std::abs(velocity.y); }

double rimSpeed(const Stage& stage, Slot slot) {
  return stage.rotationOf(slot).spin * stage.radiusOf(slot);
}

/// Turns a circle by what friction took from its centre along the tangent.
void twist(Stage& stage, Slot slot, double change) {
  stage.setSpin(slot, (rimSpeed(stage, slot) - kRimPerCentre * change) / stage.radiusOf(slot));
}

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

}  // namespace

/// Starts a circle on a new flight.
[[gnu::always_inline]] inline void ExactSolver::setOff(Run& run, Slot slot, const Motion& motion) {
  Stage& stage = run.stage;
  run.sense(slot);
  Body& body = stage.circles.bodies[slot];
  body.motion = motion;
  body.time = stage.now;
  ++body.revision;
  plans_[slot].idle = 0;
  if (body.level > 0) stage.grid.refile(stage.circles.bodies, slot, motion.position);
}

/// `travel` is how far the two closed since the circle's last collision, in radii.
void ExactSolver::countStreaks(Slot slot, double travel, bool isOverlapping) {
  Plan& counts = plans_[slot];
  counts.tight = travel < kTightTravel ? counts.tight % (2 * kStuckStreak) + 1 : 0;
  const int weight = isOverlapping ? kOverlapWeight : (travel < kRoundingOverlap ? 1 : 0);
  counts.stuck = weight > 0 ? std::min<int>(counts.stuck + weight, kStuckStreak) : counts.stuck / 2;
}

/// Against inelastic collapse: as in Luding and McNamara's model, collisions that come too close
/// together are elastic.
Outcome ExactSolver::hitTightly(Run& run, Slot a, Slot b, double travel, Bounce& bounce) {
  const Stage& stage = run.stage;
  const bool isOverlapping = length(stage.centreOf(a) - stage.centreOf(b)) <
                             (1 - kTightTravel) * (stage.radiusOf(a) + stage.radiusOf(b));
  countStreaks(a, travel, isOverlapping);
  countStreaks(b, travel, isOverlapping);
  if (std::min(plans_[a].tight, plans_[b].tight) < kStreak) return Outcome::kDone;
  const bool isLossy = bounce.material.isLossy();
  const bool isFed = isLossy || !stage.flight().isUniform() || !stage.moving.empty();
  if (travel < kCollapseTravel) bounce.material = {1, 0};
  // Walls go on taking energy from a heap, so under gravity its circles hop on each other too.
  if (isLossy) {
    const double radius = std::min(stage.radiusOf(a), stage.radiusOf(b));
    bounce.hop = std::sqrt(2 * length(stage.settings.gravity) * kHeapHop * radius);
  }
  const bool isJammed =
      jam_.overflows(isFed ? 1 : JamGauge::kHarmless, stage.now, stage.census.circles) ||
      plans_[a].stuck == kStuckStreak;
  return isJammed && stage.settings.solver == Solver::kAuto ? Outcome::kJammed : Outcome::kDone;
}

template <bool kIsPlain>
Outcome ExactSolver::hitCircle(Run& run, Slot a, Slot b) {
  Stage& stage = run.stage;
  const Body& bodyA = stage.circles.bodies[a];
  const Body& bodyB = stage.circles.bodies[b];
  Motion motionA = motionOf<kIsPlain>(stage, a);
  Motion motionB = motionOf<kIsPlain>(stage, b);

  // Speeds along the line of centres are kept per unit of its length, which saves a square root.
  const Vec line = motionA.position - motionB.position;
  const Vec relative = motionA.velocity - motionB.velocity;
  const double approach = -dot(line, relative) / lengthSquared(line);
  if (!(approach > 0)) return Outcome::kDone;
  if (run.collisionsLeft <= 0) return Outcome::kTooManyCollisions;

  const double reach = bodyA.radius + bodyB.radius;
  const double smaller = lesser(bodyA.radius, bodyB.radius);
  Bounce bounce{stage.materialOf(a, b, false)};
  const Material& material = bounce.material;
  const double travel = approach * reach * ((stage.now - bodyA.time) + (stage.now - bodyB.time));
  if (travel >= kTightTravel * smaller) [[likely]] {
    plans_[a].tight = plans_[a].stuck = plans_[b].tight = plans_[b].stuck = 0;
  } else if (hitTightly(run, a, b, travel / smaller, bounce) == Outcome::kJammed) {
    return Outcome::kJammed;
  }

  const double least =
      (bounce.hop + kLeastParting * (sizeOf(motionA.velocity) + sizeOf(motionB.velocity))) / reach;
  const double change = approach + greater(material.restitution * approach, least);
  const double shareA = shareOf(stage.circles.masses[a], stage.circles.masses[b]);
  const double shareB = shareOf(stage.circles.masses[b], stage.circles.masses[a]);
  Vec push = line * change;
  double rub = 0;
  if (material.friction > 0) {
    const Vec tangent = leftOf(line) / length(line);
    const double slip = dot(relative, tangent) - rimSpeed(stage, a) - rimSpeed(stage, b);
    rub = frictionChange(slip, material.friction, change * length(line));
    push += tangent * rub;
  }
  motionA.velocity += push * shareA;
  motionB.velocity -= push * shareB;
  // With no room at all, and no other solver to turn to, the circles are brought to rest.
  if (plans_[a].stuck == kStuckStreak) motionA.velocity = motionB.velocity = {};
  if (!limits::allows(motionA.velocity) || !limits::allows(motionB.velocity)) {
    run.culprit = limits::allows(motionA.velocity) ? b : a;
    return Outcome::kOutOfLimits;
  }

  --run.collisionsLeft;
  setOff(run, a, motionA);
  setOff(run, b, motionB);
  if (rub != 0) {
    twist(stage, a, rub * shareA);
    twist(stage, b, rub * shareB);
  }
  if (run.log.wantsHits()) {
    const double distance = length(line);
    const Event hit{
        EventType::kHit,
        stage.circles.ids[a],
        stage.circles.ids[b],
        stage.epoch + stage.now,
        motionB.position + line * (bodyB.radius / reach),
        line / distance,
        change * distance * reducedMass(stage.circles.masses[a], stage.circles.masses[b])};
    const bool isOverlapping = reach - distance > kRestingGap * smaller;
    if (run.log.noteTouch(hit, isOverlapping ? 0 : approach * distance, smaller)) {
      run.log.record(hit, true);
    }
  }
  return Outcome::kDone;
}

Outcome ExactSolver::hitWall(Run& run, Slot slot) {
  Stage& stage = run.stage;
  const Plan& due = plans_[slot];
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
  if (bearing.distance - radius > kRestingGap * radius + rounding) return Outcome::kDone;

  // Collapse between two walls comes sooner than a hop could, and has the same answer.
  const double elapsed = stage.now - stage.circles.bodies[slot].time;
  const double travel = std::abs(approach) * elapsed / radius;
  const bool isCollapsing = due.tight >= kStreak && travel < kHop / 2;
  const Material material = isCollapsing ? Material{1, 0} : stage.materialOf(slot, wall, true);
  const double hop = hopSpeed(stage, slot, piece, bearing, motion, along);
  const double parting = std::max({material.restitution * approach, hop, kLeastParting * speed});
  const double change = approach + parting;
  if (change <= 0) return Outcome::kDone;
  if (run.collisionsLeft <= 0) return Outcome::kTooManyCollisions;

  // The energy for a hop comes out of the speed along the wall, where there is enough of it.
  const double gain = parting * parting - approach * approach;
  const double paid = gain > 0 && along * along > 100 * gain
                          ? along * std::sqrt(1 - gain / (along * along)) - along
                          : 0;
  const double rub = material.friction > 0
                         ? frictionChange(along - rimSpeed(stage, slot), material.friction, change)
                         : 0;
  motion.velocity += normal * change + leftOf(normal) * (paid + rub);

  countStreaks(slot, travel);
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
  setOff(run, slot, motion);
  if (rub != 0) twist(stage, slot, rub);
  if (run.log.wantsHits()) {
    const Event hit{EventType::kHit,
                    stage.circles.ids[slot],
                    stage.fixed[wall].id,
                    stage.epoch + stage.now,
                    motion.position - normal * bearing.distance,
                    normal,
                    change * stage.circles.masses[slot]};
    const bool isHeld = due.tight >= kStreak || radius - bearing.distance > kRestingGap * radius;
    const bool isHopping = approach < 2 * hop && due.tight > 1;
    if (run.log.noteTouch(hit, isHeld ? 0 : std::max(approach, parting), radius) && !isHopping) {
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

template Outcome ExactSolver::hitCircle<true>(Run&, Slot, Slot);
template Outcome ExactSolver::hitCircle<false>(Run&, Slot, Slot);

}  // namespace carom
