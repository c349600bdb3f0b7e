// What rows do at once, to velocities that they do not allow.
#pragma once

#include <span>

#include "mechanisms/linkage.hpp"
#include "support/floats.hpp"

namespace carom {

/// Stops, with no rebound, whatever closes a closed joint at the start of the step.
void absorbBlows(const Job& job, Linkage& linkage, Ordering& ordering);

/// Sets the system up to take from any velocities what the rods and the taut ropes forbid.
void beginProjection(const Job& job, Linkage& linkage, Ordering& ordering);

/// Does that, in place.
void project(System& system, std::span<Float4> velocities);

/// Links that cannot all hold are so taut that they can only turn as one. This takes the rest.
void stiffen(const Job& job, Linkage& linkage, Ordering& ordering);

}  // namespace carom
