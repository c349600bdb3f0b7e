// The commonest impact, and the one that a gas consists of: two circles in flight, with room.
#pragma once

#include <cstdint>
#include <utility>

#include "carom/limits.hpp"
#include "events/run.hpp"
#include "geometry/impulse.hpp"
#include "impacts/referee.hpp"

namespace carom {

enum class FreeImpact : std::uint8_t {
  kDone,
  /// They do not approach.
  kMissed,
  /// It is tight, or may pass a limit, and is left to the referee.
  kUnusual,
};

/// The speed of a circle's rim.
inline double rimOf(const Stage& stage, Slot circle) {
  return stage.rotationOf(circle).spin * stage.radiusOf(circle);
}

/// Changes that.
inline void twist(Stage& stage, Slot circle, double change) {
  Rotation rotation = stage.rotationOf(circle);
  rotation.spin += change / stage.radiusOf(circle);
  stage.circles.setRotation(circle, rotation);
}

// A call anywhere in a function makes it keep its numbers in memory. So a world that `kIsPlain`,
// with no damping, friction, materials, sensors or listeners, gets a copy with all that would call
// left out.
template <bool kIsPlain>
[[gnu::noinline]] FreeImpact collideFreely(Run& run, Slot a, Slot b) {
  Stage& stage = run.stage;
  Body& bodyA = stage.circles.bodies[a];
  Body& bodyB = stage.circles.bodies[b];
  const Flight flight{stage.settings.gravity, kIsPlain ? 0 : stage.settings.damping};
  const Motion motionA = flight.after(bodyA.motion, flight.weights(stage.now - bodyA.time));
  const Motion motionB = flight.after(bodyB.motion, flight.weights(stage.now - bodyB.time));
  Double2 velocityA = lanesOf(motionA.velocity);
  Double2 velocityB = lanesOf(motionB.velocity);

  // Speeds are kept per unit of the line between the centres, which saves a square root.
  const Double2 line = lanesOf(motionA.position) - lanesOf(motionB.position);
  const Double2 dots = sumsOf(line * (velocityB - velocityA), line * line);
  const double approach = dots[0] / dots[1];
  if (!(approach > 0 && dots[1] > kLeastLength)) return FreeImpact::kMissed;

  const Material material =
      kIsPlain ? Material{stage.settings.restitution, 0, 0} : stage.materialOf(a, b, false);
  const double reach = bodyA.radius + bodyB.radius;
  const double travel = approach * reach * ((stage.now - bodyA.time) + (stage.now - bodyB.time));
  if (travel < smallerOf(bodyA.radius, bodyB.radius) *
                   StreakImpact::tightTravel(material.restitution, isDriven(stage)) ||
      run.collisionsLeft <= 0) {
    return FreeImpact::kUnusual;
  }

  const Double2 speeds = magnitude(velocityA) + magnitude(velocityB);
  const double rebound = greater(reboundOf(approach, material.restitution, 0),
                                 kLeastParting * (speeds[0] + speeds[1]) / reach);
  const Double2 tangent = lanesOf(leftOf(vecOf(line)));
  double slip = 0;
  if (material.friction > 0) {
    slip = dotOf(velocityA - velocityB, tangent) / dots[1] -
           (rimOf(stage, a) + rimOf(stage, b)) / std::sqrt(dots[1]);
  }
  const Double2 masses{stage.circles.massOf(a), stage.circles.massOf(b)};
  const Double2 shares = shareOf(masses, swapped(masses));
  const Double2 rims = material.friction > 0
                           ? shares * Double2{stage.rimPerCentreOf(a), stage.rimPerCentreOf(b)}
                           : Double2{};
  const Impulse impulse = impulseOf(approach, rebound, slip, material.friction, rims[0] + rims[1]);
  const Double2 change = line * impulse.normal + tangent * impulse.tangent;
  velocityA += change * shares[0];
  velocityB -= change * shares[1];
  const Whole2 isAllowed =
      (magnitude(velocityA) <= limits::kMagnitude) & (magnitude(velocityB) <= limits::kMagnitude);
  if ((isAllowed[0] & isAllowed[1]) == 0) return FreeImpact::kUnusual;

  --run.collisionsLeft;
  if (kIsPlain) {
    bodyA.setOff({motionA.position, vecOf(velocityA)}, stage.now);
    bodyB.setOff({motionB.position, vecOf(velocityB)}, stage.now);
    return FreeImpact::kDone;
  }
  run.launch(a, {motionA.position, vecOf(velocityA)});
  run.launch(b, {motionB.position, vecOf(velocityB)});
  const double distance = std::sqrt(dots[1]);
  if (impulse.tangent != 0) {
    twist(stage, a, -impulse.tangent * distance * rims[0]);
    twist(stage, b, -impulse.tangent * distance * rims[1]);
  }
  run.report({a,
              {b, false},
              vecOf(line) / distance,
              impulse.normal * distance,
              material.restitution == 0});
  return FreeImpact::kDone;
}

}  // namespace carom
