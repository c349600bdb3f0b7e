#pragma once

#include "stage/stage.hpp"

namespace carom {

/// For a wall that is about to be set to `next`: keeps circles on their sides of it. One that is
/// resized carries all that it passes over. One that is moved jumps, and carries what it lands on.
void carryCircles(Stage& stage, Slot wall, const FixedShape& next);

}  // namespace carom
