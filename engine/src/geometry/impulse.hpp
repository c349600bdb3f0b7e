// How an impulse is shared. Impulses are written as the change of relative velocity that they
// cause, which keeps masses of any size out of the arithmetic.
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

/// A disc's inertia is m·r²/2, so a push along its rim changes the rim's speed by twice what it
/// changes the centre's, and the slip at the contact by three times.
inline constexpr double kRimPerCentre = 2;
inline constexpr double kSlipPerCentre = 1 + kRimPerCentre;

/// The change along the tangent that ends the slip, as far as Coulomb's limit allows.
inline double frictionChange(double slip, double friction, double normalChange) {
  const double most = friction * normalChange;
  return std::clamp(-slip / kSlipPerCentre, -most, most);
}

}  // namespace carom
