// The force between charged circles.
#pragma once

#include "stage/stage.hpp"

namespace carom {

/// Finds the pull on each charged circle for the substep that begins now, and gives the sleepers
/// that it has changed for. It is taken halfway, for all at once, so momentum and angular momentum
/// are kept, and energy does not drift (Verlet's method).
Slots findPairPulls(Stage& stage);

/// An impact cuts the substep of its circles in two, and each part has its own halfway, so many
/// seconds from now. This takes the pull between a circle and its partner again there, which keeps
/// their momentum. With `kNoSlot`, for a wall, it takes all the pulls on the circle.
void retakePulls(Stage& stage, Slot circle, Slot partner, double seconds);

double pairPotentialOf(const Stage& stage);

}  // namespace carom
