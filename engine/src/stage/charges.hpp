// The force between charged circles.
#pragma once

#include <array>
#include <optional>

#include "stage/stage.hpp"

namespace carom {

/// Finds the pull on each charged circle for the substep that begins now, and gives the sleepers
/// that it has changed for. It is taken halfway, for all at once, so momentum and angular momentum
/// are kept, and energy does not drift (Verlet's method).
Slots findPairPulls(Stage& stage);

// An impact cuts the substep of its two circles in two, and each part has its own halfway.

/// If both are charged: what their accelerations lack of the pull that they would have on each
/// other so many seconds from now.
std::optional<std::array<Vec, 2>> missedPulls(const Stage& stage, Slot a, Slot b, double seconds);
/// Adds that, for the rest of the substep.
void retakePairPull(Stage& stage, Slot a, Slot b, double seconds);

double pairPotentialOf(const Stage& stage);

}  // namespace carom
