// The force between charged circles.
#pragma once

#include "stage/stage.hpp"

namespace carom {

/// Finds the pull on each charged circle for the substep that begins now, and gives the sleepers
/// that it has changed for. It is taken halfway, for all at once, so momentum and angular momentum
/// are kept, and energy does not drift (Verlet's method).
Slots findPairPulls(Stage& stage);

double pairPotentialOf(const Stage& stage);

}  // namespace carom
