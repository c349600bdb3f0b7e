// The one law of impacts, and how an impulse is shared. Impulses are written as the change of
// relative velocity that they cause, which keeps masses of any size out of the arithmetic.
#pragma once

#include <algorithm>

namespace carom {

/// The part of a change of relative velocity that falls to a mass: other / (own + other).
template <class Number>
Number shareOf(Number own, Number other) {
  return 1 / (1 + own / other);
}

/// The impulse for each unit of that change: a·b / (a + b), in a form that cannot overflow.
inline double reducedMass(double a, double b) {
  return std::min(a, b) * shareOf(std::min(a, b), std::max(a, b));
}

/// The speed at which two shapes part.
inline double reboundOf(double approach, double restitution, double kick) {
  return restitution * approach + kick;
}

struct Impulse {
  double normal;
  double tangent;
};

/// Turns the approach into the rebound, and ends the slip as far as Coulomb's limit allows. The
/// slip is between the two surfaces, so spins and belts are in it. `rims` is what a unit of
/// impulse does to the speeds of the two rims together.
inline Impulse impulseOf(double approach, double rebound, double slip, double friction,
                         double rims) {
  const double normal = approach + rebound;
  const double most = friction * normal;
  return {normal, friction > 0 ? std::clamp(-slip / (1 + rims), -most, most) : 0};
}

}  // namespace carom
