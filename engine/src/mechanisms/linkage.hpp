#pragma once

#include <vector>

#include "mechanisms/joint.hpp"

namespace carom {

inline Triple tripleOf(const Pacing& pacing) {
  return {pacing.velocity.x, pacing.velocity.y, pacing.rim};
}
inline Pacing pacingOf(const Triple& triple) { return {{triple[0], triple[1]}, triple[2]}; }

/// Friction between the rims of the nodes of a contact, which is the constraint at `limiter`.
inline Constraint frictionOf(const Constraint& contact, Slot limiter, double coefficient) {
  return {.a = contact.a,
          .b = contact.b,
          .direction = leftOf(contact.direction),
          .rimA = -1,
          .rimB = -1,
          .least = -coefficient * contact.impulse,
          .most = coefficient * contact.impulse,
          .limiter = limiter,
          .coefficient = coefficient};
}

/// The rows of an island that are solved directly, as joints and as a system. Each use of them, a
/// blow, a step or an easing, makes its own constraints.
struct Linkage {
  std::vector<Joint> joints;
  System system;
  /// What a step has found, until it is accepted.
  std::vector<Stride> strides;

  /// Measures the rows as they are at the job's start: all, or in a pile the links alone.
  void measure(const Job& job);
  /// Starts the system anew, with each circle as free as that part of its stride.
  void addNodes(const Job& job, Pacing Stride::*free);
  /// A constraint along this direction, which for a contact or a rope only pushes.
  Constraint& constrain(Joint& joint, Vec direction, double target, bool isHolding);
  /// Friction, where the last constraint's joint has any.
  void addFriction(const Joint& joint, Vec wallVelocity);
};

/// The greatest speed in a job, of circles at either end of their strides and of walls.
double speedOf(const Job& job, const std::vector<Joint>& joints);

/// Of `a` against `b`, or against the ground.
[[gnu::always_inline]] inline Vec relativeVelocity(const Job& job, const Joint& joint,
                                                   Pacing Stride::*when) {
  const auto velocityOf = [&](Slot node) {
    return node == System::kGround ? Vec{} : (job.strides[node].*when).velocity;
  };
  return velocityOf(joint.a) - velocityOf(joint.b);
}

}  // namespace carom
