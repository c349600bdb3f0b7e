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

[[gnu::noinline]] double rimSpeed(const Stage& stage, Slot slot) {
  return stage.rotationOf(slot).spin * stage.radiusOf(slot);
}

/// Turns a circle by what friction took from its centre along the tangent.
[[gnu::noinline]] void twist(Stage& stage, Slot slot, double change) {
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

[[gnu::noinline]] Motion forcedMotionOf(const Stage& stage, Slot slot) {
  return stage.motionOf(slot);
}

[[gnu::always_inline]] inline std::pair<Double2, Double2> lanesOfMotion(const Stage& stage,
                                                                        Slot slot, bool isPlain) {
  if (!isPlain) [[unlikely]] {
    const Motion motion = forcedMotionOf(stage, slot);
    return {lanesOf(motion.position), lanesOf(motion.velocity)};
  }
  const Body& body = stage.circles.bodies[slot];
  const Double2 velocity = lanesOf(body.motion.velocity);
  return {lanesOf(body.motion.position) + velocity * (stage.now - body.time), velocity};
}

/// Two circles have just bounced. The speeds are per unit of the line between their centres.
[[gnu::noinline]] void reportHit(Run& run, Slot a, Slot b, double approach, double change) {
  const Stage& stage = run.stage;
  const Body& bodyA = stage.circles.bodies[a];
  const Body& bodyB = stage.circles.bodies[b];
  const Vec line = bodyA.motion.position - bodyB.motion.position;
  const double distance = length(line);
  const double reach = bodyA.radius + bodyB.radius;
  const double smaller = smallerOf(bodyA.radius, bodyB.radius);
  const Event hit{
      EventType::kHit,
      stage.circles.ids[a],
      stage.circles.ids[b],
      stage.epoch + stage.now,
      bodyB.motion.position + line * (bodyB.radius / reach),
      line / distance,
      change * distance * reducedMass(stage.circles.masses[a], stage.circles.masses[b])};
  const bool isOverlapping = reach - distance > kRestingGap * smaller;
  if (run.log.noteTouch(hit, isOverlapping ? 0 : approach * distance, smaller)) {
    run.log.record(hit, true);
  }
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
[[gnu::noinline]] Outcome ExactSolver::hitTightly(Run& run, Slot a, Slot b, double travel,
                                                  Bounce& bounce) {
  const Stage& stage = run.stage;
  const bool isOverlapping = length(stage.centreOf(a) - stage.centreOf(b)) <
                             (1 - kTightTravel) * (stage.radiusOf(a) + stage.radiusOf(b));
  countStreaks(a, travel, isOverlapping);
  countStreaks(b, travel, isOverlapping);
  if (std::min(plans_[a].tight, plans_[b].tight) < kStreak) return Outcome::kDone;
  const bool isLossy = Material{bounce.restitution, bounce.friction}.isLossy();
  const bool isFed = isLossy || !stage.flight().isUniform() || !stage.moving.empty();
  if (travel < kCollapseTravel) bounce = {1, 0, bounce.least};
  // Walls go on taking energy from a heap, so under gravity its circles hop on each other too.
  if (isLossy) {
    const double radius = std::min(stage.radiusOf(a), stage.radiusOf(b));
    bounce.least += std::sqrt(2 * length(stage.settings.gravity) * kHeapHop * radius);
  }
  const bool isJammed =
      jam_.overflows(isFed ? 1 : JamGauge::kHarmless, stage.now, stage.census.circles) ||
      plans_[a].stuck == kStuckStreak;
  return isJammed && stage.settings.solver == Solver::kAuto ? Outcome::kJammed : Outcome::kDone;
}

Outcome ExactSolver::hitCircle(Run& run, Slot a, Slot b) {
  Stage& stage = run.stage;
  const Body& bodyA = stage.circles.bodies[a];
  const Body& bodyB = stage.circles.bodies[b];
  auto [positionA, velocityA] = lanesOfMotion(stage, a, isPlain_);
  auto [positionB, velocityB] = lanesOfMotion(stage, b, isPlain_);

  // Speeds along the line of centres are kept per unit of its length, which saves a square root.
  const Double2 line = positionA - positionB;
  const Double2 dots = sumsOf(line * (velocityB - velocityA), line * line);
  const double approach = dots[0] / dots[1];
  if (!(approach > 0)) return Outcome::kDone;
  if (run.collisionsLeft <= 0) return Outcome::kTooManyCollisions;

  const double reach = bodyA.radius + bodyB.radius;
  const double smaller = smallerOf(bodyA.radius, bodyB.radius);
  const Material material = stage.materialOf(a, b, false);
  const Double2 speeds = magnitude(velocityA) + magnitude(velocityB);
  Bounce bounce{material.restitution, material.friction, kLeastParting * (speeds[0] + speeds[1])};
  const double travel = approach * reach * ((stage.now - bodyA.time) + (stage.now - bodyB.time));
  bool isStuck = false;
  if (travel >= kTightTravel * smaller) [[likely]] {
    plans_[a].tight = plans_[a].stuck = plans_[b].tight = plans_[b].stuck = 0;
  } else {
    Bounce tight = bounce;
    if (hitTightly(run, a, b, travel / smaller, tight) == Outcome::kJammed) return Outcome::kJammed;
    bounce = tight;
    isStuck = plans_[a].stuck == kStuckStreak;
  }

  const double change = approach + greater(bounce.restitution * approach, bounce.least / reach);
  const Double2 masses{stage.circles.massOf(a), stage.circles.massOf(b)};
  const Double2 shares = shareOf(masses, swapped(masses));
  Double2 push = line * change;
  double rub = 0;
  if (bounce.friction > 0) [[unlikely]] {
    const Double2 tangent = lanesOf(leftOf(vecOf(line))) / std::sqrt(dots[1]);
    const double slip =
        dot(vecOf(velocityA - velocityB), vecOf(tangent)) - rimSpeed(stage, a) - rimSpeed(stage, b);
    rub = frictionChange(slip, bounce.friction, change * std::sqrt(dots[1]));
    push += tangent * rub;
  }
  velocityA += push * shares[0];
  velocityB -= push * shares[1];
  // With no room at all, and no other solver to turn to, the circles are brought to rest.
  if (isStuck) [[unlikely]]
    velocityA = velocityB = Double2{};
  const Whole2 isAllowed =
      (magnitude(velocityA) <= limits::kMagnitude) & (magnitude(velocityB) <= limits::kMagnitude);
  if ((isAllowed[0] & isAllowed[1]) == 0) {
    run.culprit = limits::allows(vecOf(velocityA)) ? b : a;
    return Outcome::kOutOfLimits;
  }

  --run.collisionsLeft;
  setOff(run, a, {vecOf(positionA), vecOf(velocityA)});
  setOff(run, b, {vecOf(positionB), vecOf(velocityB)});
  if (rub != 0) {
    twist(stage, a, rub * shares[0]);
    twist(stage, b, rub * shares[1]);
  }
  if (run.log.wantsHits()) reportHit(run, a, b, approach, change);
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

}  // namespace carom
