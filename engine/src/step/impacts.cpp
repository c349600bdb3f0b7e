// What happens when two shapes meet: one impulse, and the verdict on whether their contact lasts.

#include <algorithm>
#include <cmath>

#include <utility>

#include "carom/limits.hpp"
#include "queries/circle_pairs.hpp"
#include "response/impulse.hpp"
#include "step/timeline.hpp"

namespace carom {
namespace {

/// Of the speeds. Every impact parts at least this fast, so that rounding cannot repeat it.
constexpr double kLeastParting = 1e-12;

template <bool kIsPlain>
[[gnu::always_inline]] inline std::pair<Double2, Double2> lanesOfMotion(const Stage& stage,
                                                                        Slot slot) {
  const Body& body = stage.circles.bodies[slot];
  const Flight flight{stage.settings.gravity, 0};
  const Motion motion = kIsPlain ? flight.after(body.motion, flight.weights(stage.now - body.time))
                                 : stage.motionOf(slot);
  return {lanesOf(motion.position), lanesOf(motion.velocity)};
}

[[gnu::noinline]] double rimSpeed(const Stage& stage, Slot slot) {
  return stage.rotationOf(slot).spin * stage.radiusOf(slot);
}

/// Turns a circle by what friction took from its centre along the tangent.
[[gnu::noinline]] void twist(Stage& stage, Slot slot, double change) {
  Rotation rotation = stage.rotationOf(slot);
  rotation.spin -= kRimPerCentre * change / stage.radiusOf(slot);
  stage.circles.setRotation(slot, rotation);
}

template <bool kIsPlain = false>
[[gnu::always_inline]] inline void setOff(Run& run, Slot slot, Plan& plan, const Motion& motion) {
  if (kIsPlain) {
    run.stage.circles.bodies[slot].setOff(motion, run.stage.now);
  } else {
    run.sense(slot);
    run.stage.launch(slot, motion);
  }
  plan.idle = 0;
}

bool isDriven(const Stage& stage) { return !stage.moving.empty() || stage.census.kickers > 0; }

double sizeOf(Vec vec) { return std::abs(vec.x) + std::abs(vec.y); }

}  // namespace

[[gnu::noinline]] Timeline::Verdict Timeline::judge(const Stage& stage, const Meeting& meeting) {
  const auto [circle, other, normal, approach, restitution, kick, radius, depth, own, isOnCore] =
      meeting;
  const Bodies& bodies = stage.circles.bodies;
  const bool isTwo = other.kind == Partner::kCircle;
  const Slot second = isTwo ? other.slot : circle;
  Streaks& streaks = rest_.streaks;
  if (isOnCore) {
    if (isTwo) streaks.countCoreHit(circle, stage.now);
    if (isTwo) streaks.countCoreHit(second, stage.now);
    return {.isDead = true, .lasts = true, .isHit = false};
  }

  const auto lastTimeOf = [&](Slot slot) {
    return bodies[slot].isFlying() ? bodies[slot].time : streaks.lastTimeOf(slot);
  };
  const double elapsed =
      (stage.now - lastTimeOf(circle)) + (isTwo ? stage.now - lastTimeOf(second) : 0);
  TightImpact impact{0, std::max(approach, 0.0) * elapsed / radius, restitution, isDriven(stage),
                     depth > kDeepOverlap};
  const bool isTight =
      impact.isOverlapping || impact.travel < Streaks::tightTravel(restitution, impact.isDriven);
  bool goesOn = false;
  for (int end = 0; end < (isTwo ? 2 : 1); ++end) {
    const Slot slot = end == 0 ? circle : second;
    impact.partner = end == 0 ? stage.idOf(other.slot, !isTwo) : stage.circles.ids[circle];
    if (isTight) {
      streaks.expect(stage.circles.size());
      goesOn =
          streaks.count(slot, lastTimeOf(slot), stage.now, impact, own > 0) && (end == 0 || goesOn);
    } else if (!bodies[slot].isFlying()) {
      streaks.end(slot, stage.now);
    }
  }

  Pressure pressure{own};
  const bool isAnyHeld = !bodies[circle].isFlying() || !bodies[second].isFlying();
  if (!bodies[circle].isFlying() && !bodies[second].isFlying()) {
    Graph& graph = rest_.graph;
    const Slot pair = graph.find(circle, other);
    pressure.pile = std::max(rest_.pressureAround(circle), rest_.pressureAround(second));
    if (pair != kNoSlot && graph.pairs[pair].isLasting()) {
      pressure.borne = pressureOn(graph.rowOf(pair), graph.homeOf(graph.pairs[pair]), stage).borne;
    }
  }
  const double rebound = reboundOf(approach, restitution, kick);
  const bool isSpent =
      isTight && (streaks.isSpent(circle, stage.now) || streaks.isSpent(second, stage.now));
  const bool isDead = isSpent || (rebound <= 0 && (isAnyHeld || approach <= 0)) ||
                      isTooSlow(rebound, restitution, radius, pressure);
  return {isDead, isDead, isDead || (isAnyHeld && depth > kRoundingOverlap),
          !goesOn && !rest_.isOldTouch(stage, circle, other, normal, approach, depth,
                                       own * kSubstep * kSubstep > kRoundingOverlap * radius)};
}

/// After the impulse of a meeting that was judged. Takes its normal part, and adds the rods' share.
[[gnu::noinline]] double Timeline::conclude(Run& run, const Meeting& meeting,
                                            const Verdict& verdict, double change) {
  const bool isTwo = meeting.other.kind == Partner::kCircle;
  const Slot second = isTwo ? meeting.other.slot : meeting.circle;
  const Bodies& bodies = run.stage.circles.bodies;
  if (!verdict.lasts && bodies[meeting.circle].isFlying() && bodies[second].isFlying())
    return change;
  keepSubstepAhead(run.stage);
  if (verdict.lasts) rest_.join(run, meeting.circle, meeting.other, meeting.normal);
  if (!bodies[meeting.circle].isFlying()) {
    Graph& graph = rest_.graph;
    const Slot pair = graph.find(meeting.circle, meeting.other);
    if (pair != kNoSlot && graph.pairs[pair].isLasting()) graph.rowOf(pair).isTouching = true;
  }
  for (int end = 0; end < (isTwo ? 2 : 1); ++end) {
    const Slot slot = end == 0 ? meeting.circle : second;
    if (bodies[slot].isFlying()) {
      rest_.unplanned.push_back(slot);
    } else {
      rest_.hold(run, slot);
      rest_.disturb(run.stage, slot);
    }
  }
  if (verdict.isDead || run.stage.census.links == 0) return change;
  return change * rest_.carryThroughRods(run, meeting.circle, isTwo ? second : kNoSlot,
                                         meeting.normal * change, meeting.restitution);
}

// A call anywhere in a function makes it keep its numbers in memory. So the commonest case gets a
// copy of its own, with all that would call out left out.
template <bool kIsPlain>
[[gnu::noinline]] Outcome Timeline::collide(Run& run, Slot a, Slot b) {
  Stage& stage = run.stage;
  const Body& bodyA = stage.circles.bodies[a];
  const Body& bodyB = stage.circles.bodies[b];
  auto [positionA, velocityA] = lanesOfMotion<kIsPlain>(stage, a);
  auto [positionB, velocityB] = lanesOfMotion<kIsPlain>(stage, b);
  const bool areFlying = kIsPlain || (bodyA.isFlying() && bodyB.isFlying());

  // Speeds are kept per unit of the line between the centres, which saves a square root.
  Double2 line = positionA - positionB;
  Double2 dots = sumsOf(line * (velocityB - velocityA), line * line);
  const double reach = bodyA.radius + bodyB.radius;
  const double smaller = smallerOf(bodyA.radius, bodyB.radius);
  if (!(dots[1] > kLeastLength)) [[unlikely]] {
    line = Double2{reach, 0};
    dots = Double2{0, reach * reach};
  }
  const double approach = dots[0] / dots[1];
  if (areFlying && !(approach > 0)) return Outcome::kDone;

  const Material material =
      kIsPlain ? Material{stage.settings.restitution, 0, 0} : stage.materialOf(a, b, false);
  const double travel = approach * reach * ((stage.now - bodyA.time) + (stage.now - bodyB.time));
  const bool isJudged =
      !areFlying || travel < smaller * Streaks::tightTravel(material.restitution, isDriven(stage));
  if (kIsPlain && isJudged) return collide<false>(run, a, b);
  Meeting meeting;
  Verdict verdict;
  if (isJudged) [[unlikely]] {
    const double distance = std::sqrt(dots[1]);
    const Path path = relativePath(stage, a, b);
    const Vec normal = vecOf(line) / distance;
    const double along = cross(normal, path.start.velocity);
    const double pressure = -dot(path.flight.gravity, normal) - along * along / distance;
    meeting = {a,
               {Partner::kCircle, b},
               normal,
               approach * distance,
               material.restitution,
               0,
               smaller,
               overlapOf(stage, a, b),
               pressure,
               !areFlying && planner_.plans[a].isOnCore};
    // The root finder gives up short of a touch if it takes too long.
    if (!areFlying &&
        meeting.depth < -kTouchGap - 1e-14 * sizeOf(path.start.velocity) * stage.now / smaller)
      return Outcome::kDone;
    verdict = judge(stage, meeting);
  }
  if (run.collisionsLeft <= 0) return Outcome::kTooManyCollisions;

  const Double2 speeds = magnitude(velocityA) + magnitude(velocityB);
  const double least = verdict.isLeftTouching ? 0 : kLeastParting * (speeds[0] + speeds[1]) / reach;
  const double rebound =
      greater(verdict.isDead ? 0 : reboundOf(approach, material.restitution, 0), least);
  const Double2 tangent = lanesOf(leftOf(vecOf(line)));
  double slip = 0;
  if (material.friction > 0) {
    slip = dotOf(velocityA - velocityB, tangent) / dots[1] -
           (rimSpeed(stage, a) + rimSpeed(stage, b)) / std::sqrt(dots[1]);
  }
  const Impulse impulse = impulseOf(greater(approach, -rebound), rebound, slip, material.friction);
  const Double2 masses{stage.circles.massOf(a), stage.circles.massOf(b)};
  const Double2 shares = shareOf(masses, swapped(masses));
  const Double2 change = line * impulse.normal + tangent * impulse.tangent;
  velocityA += change * shares[0];
  velocityB -= change * shares[1];
  const Whole2 isAllowed =
      (magnitude(velocityA) <= limits::kMagnitude) & (magnitude(velocityB) <= limits::kMagnitude);
  if ((isAllowed[0] & isAllowed[1]) == 0)
    return run.blame(limits::allows(vecOf(velocityA)) ? b : a);

  setOff<kIsPlain>(run, a, planner_.plans[a], {vecOf(positionA), vecOf(velocityA)});
  setOff<kIsPlain>(run, b, planner_.plans[b], {vecOf(positionB), vecOf(velocityB)});
  if (impulse.tangent != 0) {
    const Double2 changes = shares * (impulse.tangent * std::sqrt(dots[1]));
    twist(stage, a, changes[0]);
    twist(stage, b, changes[1]);
  }
  run.collisionsLeft -= verdict.isHit || approach > 0 ? 1 : 0;
  if (kIsPlain || (!isJudged && !run.log.wantsHits())) return Outcome::kDone;
  const double distance = std::sqrt(dots[1]);
  double whole = impulse.normal * distance;
  if (isJudged) whole = conclude(run, meeting, verdict, whole);
  if (isJudged && meeting.isOnCore) stopAtCircle(stage, meeting);
  if (verdict.isHit) run.report({a, {b, false}, vecOf(line) / distance, whole});
  return Outcome::kDone;
}

Outcome Timeline::hitCircle(Run& run, Slot a, Slot b) {
  const Bodies& bodies = run.stage.circles.bodies;
  const bool isPlain = isPlain_ && bodies[a].isFlying() && bodies[b].isFlying() &&
                       bodies[a].level + bodies[b].level == 0;
  return isPlain ? collide<true>(run, a, b) : collide<false>(run, a, b);
}

[[gnu::noinline]] Outcome Timeline::hitWall(Run& run, Slot slot) {
  Stage& stage = run.stage;
  Plan& due = planner_.plans[slot];
  const Other wall{Partner::kWall, due.other, due.detail};
  const FixedShape& shape = stage.fixed[wall.slot];
  if (wall.piece >= shape.outline.pieceCount()) return Outcome::kDone;
  if (shape.manner.isSensor) {
    keepSubstepAhead(stage);
    rest_.hold(run, slot);
    rest_.disturb(stage, slot);
    return Outcome::kDone;
  }

  const Body& body = stage.circles.bodies[slot];
  const Piece piece = shape.pieceAt(wall.piece, stage.now);
  const Flight flight = stage.flightOf(slot);
  Motion motion = flight.after(body.motion, flight.weights(stage.now - body.time));
  const ClosestPoint closest = closestOnPart(piece, static_cast<Part>(due.side), motion.position);
  const Vec normal = closest.normal;
  const Vec wallVelocity =
      shape.course.velocityAt(motion.position - normal * closest.distance, stage.now);
  const double speed = sizeOf(motion.velocity) + sizeOf(wallVelocity);
  const bool isOnCore = due.isOnCore && !body.isFlying();

  // The root finder gives up short of a touch if it takes too long. No collision is counted, so its
  // work must be, or a step could go on for hours.
  const double rounding = 1e-14 * (sizeOf(motion.position) + speed * stage.now);
  const double reach = (isOnCore ? kCore : 1) * body.radius;
  if (closest.distance > reach + kTouchGap * body.radius + rounding) {
    constexpr int kLooksOfALongSearch = 1024;
    run.workLeft -= kLooksOfALongSearch;
    return Outcome::kDone;
  }

  // In the shape's own frame, which adds the Coriolis and centrifugal accelerations if it turns.
  const Path path = shape.pathOf(motion, flight, stage.now);
  const double spin = path.rates.spin;
  const Vec arm = motion.position - path.pivot;
  const Vec velocity = motion.velocity - path.rates.velocityAt(arm);
  const Vec acceleration =
      flight.acceleration(motion.velocity) - leftOf(velocity) * (2 * spin) + arm * (spin * spin);
  const double along = cross(normal, velocity);
  const Material material = stage.materialOf(slot, wall.slot, true);
  const Meeting meeting{slot,
                        wall,
                        normal,
                        -dot(velocity, normal),
                        material.restitution,
                        shape.manner.kick,
                        body.radius,
                        (body.radius - closest.distance - rounding) / body.radius,
                        -dot(acceleration, normal) - closest.curvature * along * along,
                        isOnCore};
  if (run.collisionsLeft <= 0) return Outcome::kTooManyCollisions;
  const Verdict verdict = judge(stage, meeting);

  const double rebound =
      std::max(verdict.isDead ? 0 : reboundOf(meeting.approach, material.restitution, meeting.kick),
               verdict.isLeftTouching ? 0 : kLeastParting * speed);
  double slip = 0;
  if (material.friction > 0) {
    slip = cross(normal, motion.velocity - wallVelocity) - rimSpeed(stage, slot) -
           shape.beltSpeed(piece, closest, motion.position);
  }
  const Impulse impulse =
      impulseOf(std::max(meeting.approach, -rebound), rebound, slip, material.friction);
  motion.velocity += normal * impulse.normal + leftOf(normal) * impulse.tangent;
  if (!limits::allows(motion.velocity)) return run.blame(slot);

  --run.collisionsLeft;
  setOff(run, slot, due, motion);
  if (impulse.tangent != 0) twist(stage, slot, impulse.tangent);
  const double whole = conclude(run, meeting, verdict, impulse.normal);
  if (verdict.isHit) run.report({slot, {wall.slot, true}, normal, whole});
  if (isOnCore) stopAtWall(run, meeting, wall.slot);
  return Outcome::kDone;
}

}  // namespace carom
