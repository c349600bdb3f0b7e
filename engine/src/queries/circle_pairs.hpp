// Two circles, of any gait, as they are now.
#pragma once

#include <algorithm>
#include <cmath>

#include "stage/stage.hpp"

namespace carom {

/// How far a coordinate as large as these may be out by rounding.
inline double roundingAt(Vec point) { return 4e-15 * (std::abs(point.x) + std::abs(point.y)); }

inline double smallerRadiusOf(const Stage& stage, Slot a, Slot b) {
  return std::min(stage.radiusOf(a), stage.radiusOf(b));
}

/// The first, as the second sees it.
[[gnu::noinline]] inline Path relativePath(const Stage& stage, Slot a, Slot b) {
  const Motion own = stage.motionOf(a);
  const Motion other = stage.motionOf(b);
  return {{own.position - other.position, own.velocity - other.velocity},
          {stage.flightOf(a).gravity - stage.flightOf(b).gravity, stage.settings.damping}};
}

/// With the first at this centre: in the smaller radius, and less what may be rounding.
[[gnu::noinline]] inline double overlapAt(const Stage& stage, Slot a, Vec centre, Slot b) {
  const double gap = length(centre - stage.centreOf(b)) - stage.radiusOf(a) - stage.radiusOf(b);
  return (-gap - roundingAt(centre)) / smallerRadiusOf(stage, a, b);
}

[[gnu::noinline]] inline double overlapOf(const Stage& stage, Slot a, Slot b) {
  return overlapAt(stage, a, stage.centreOf(a), b);
}

/// When their centres come within `reach` on their present motions, if they do by `horizon`.
inline double timeToCircle(const Stage& stage, Slot a, Slot b, double reach, double horizon) {
  return timeToOrigin(relativePath(stage, a, b), reach, horizon);
}

/// A quick test that most pairs fail: whether a disc with this motion and pull could touch a
/// circle that has its own pull within so many seconds.
[[gnu::always_inline]] inline bool mayMeet(const Stage& stage, const Motion& motion, Vec pull,
                                           double radius, Slot held, double seconds) {
  const Body& body = stage.circles.bodies[held];
  const Flight flight{stage.circles.holds[held].pull, stage.settings.damping};
  const Motion other = flight.after(body.motion, flight.weights(stage.now - body.time));
  const Double2 way = magnitude(lanesOf(motion.velocity) - lanesOf(other.velocity)) +
                      magnitude(lanesOf(pull) - lanesOf(flight.gravity)) * (seconds / 2);
  const double reach = (radius + body.radius) * (1 + kTouchGap) + (way[0] + way[1]) * seconds;
  return lengthSquared(motion.position - other.position) <= reach * reach;
}

}  // namespace carom
