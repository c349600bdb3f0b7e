// A ball on a level table flies: each phase of its motion is a parabola of its own.
#pragma once

#include "events/run.hpp"

namespace carom {

/// Starts a flying ball on its next phase, if the last is over or its motion has been changed. This
/// comes before its plan is made.
void keepInPhase(Run& run, Slot ball);

}  // namespace carom
