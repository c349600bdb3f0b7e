// The rule of the timeline: a fast meeting is an impact, and a slow one is a lasting contact.
#pragma once

#include "support/constants.hpp"

namespace carom {

/// What keeps two shapes together, as accelerations along their normal.
struct Pressure {
  /// What would close them if they were apart: gravity, say, or the curve of a wall.
  double own = 0;
  /// What the circles of their pile bear on each other, on average.
  double pile = 0;
  /// What their contact bears, if it already lasts.
  double borne = 0;
};

/// Whether a rebound is too slow to be worth following.
inline bool isTooSlow(double rebound, double restitution, double radius, const Pressure& pressure) {
  // Radii. The rise of a bounce that cannot be seen, and of one that can hardly be computed.
  constexpr double kUnseenRise = 0.005;
  constexpr double kLeastRise = 1e-7;
  // Under a pressure p a rebound w rises w² / 2p, and all its bounces take 2w / (p·(1 − e)).
  const double toRiseOneRadius = rebound * rebound / (2 * radius);
  const bool endsInASubstep = 2 * rebound <= pressure.own * (1 - restitution) * kSubstep;
  return toRiseOneRadius < pressure.own * (endsInASubstep ? kUnseenRise : kLeastRise) ||
         toRiseOneRadius < pressure.pile * kUnseenRise || rebound < 2 * pressure.borne * kSubstep;
}

}  // namespace carom
