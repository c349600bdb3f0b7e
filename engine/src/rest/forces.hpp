// What acts on a circle besides the world's gravity and damping.
#pragma once

#include "stage/stage.hpp"

namespace carom {

/// Whether the circle has a link or a force of its own, or touches a zone, and so cannot fly.
bool needsHolding(const Stage& stage, Slot circle);

/// How it would fly through the next substep, from this motion.
Flight forcesOn(const Stage& stage, Slot circle, const Motion& motion);

}  // namespace carom
