#pragma once

#include "support/floats.hpp"

namespace carom {

/// Four rows of a large island during one solve, with the fields of `Row` that the sweeps use.
struct Pack {
  /// Places in the solver's velocities. The last of those stands still, for what is no circle.
  Whole4 a{}, b{};
  FloatPairs normal, impulse, shares, gain;
  Floats allowance, friction;
  Floats gap;
  /// Of a link, for each unit of its mass: the power of its impulse, and what its softness costs.
  FloatPairs work;
};

}  // namespace carom
