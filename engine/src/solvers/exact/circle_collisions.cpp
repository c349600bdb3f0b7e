// What a collision of two circles does, and the answers to such collisions without end.

#include <algorithm>
#include <cmath>
#include <utility>

#include "carom/limits.hpp"
#include "geometry/impulse.hpp"
#include "solvers/exact/exact_solver.hpp"
#include "solvers/exact/rebound.hpp"

namespace carom {
namespace {

/// Radii. Circles in a heap that loses energy hop this high on each other.
constexpr double kHeapHop = 1e-5;

[[gnu::always_inline]] inline std::pair<Double2, Double2> lanesOfMotion(const Stage& stage,
                                                                        Slot slot, bool isPlain) {
  if (!isPlain) [[unlikely]] {
    const Motion motion = stage.motionOf(slot);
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
  if (run.log.noteTouch(hit, false, isOverlapping ? 0 : approach * distance, smaller)) {
    run.log.record(hit, true);
  }
}

}  // namespace

/// Against inelastic collapse: as in Luding and McNamara's model, collisions that come too close
/// together are elastic.
[[gnu::noinline]] Outcome ExactSolver::hitTightly(Run& run, Slot a, Slot b, double travel,
                                                  Bounce& bounce) {
  const Stage& stage = run.stage;
  const bool isOverlapping = length(stage.centreOf(a) - stage.centreOf(b)) <
                             (1 - kTightTravel) * (stage.radiusOf(a) + stage.radiusOf(b));
  // Hops alone make a streak, but no collapse can come of collisions with hops between them.
  const bool isIsolated = plans_[a].hops == Plan::kMostHops || plans_[b].hops == Plan::kMostHops;
  plans_[a].hops = plans_[b].hops = 0;
  plans_[a].countStreaks(travel, isOverlapping);
  plans_[b].countStreaks(travel, isOverlapping);
  if (std::min(plans_[a].tight, plans_[b].tight) < kStreak) return Outcome::kDone;
  const bool isLossy = Material{bounce.restitution, bounce.friction}.isLossy();
  const bool isFed = isLossy || !stage.flight().isUniform() || !stage.moving.empty();
  if (travel < kCollapseTravel && !isIsolated) bounce = {1, 0, bounce.least};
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
    plans_[a].endStreaks();
    plans_[b].endStreaks();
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
  setOff(run, a, plans_[a], {vecOf(positionA), vecOf(velocityA)});
  setOff(run, b, plans_[b], {vecOf(positionB), vecOf(velocityB)});
  if (rub != 0) {
    twist(stage, a, rub * shares[0]);
    twist(stage, b, rub * shares[1]);
  }
  if (run.log.wantsHits()) reportHit(run, a, b, approach, change);
  return Outcome::kDone;
}

}  // namespace carom
