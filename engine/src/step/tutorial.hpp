#pragma once

#include "events/run.hpp"

namespace carom {

/// One frame of shuffleandko's "Circle collision without vector", bit for bit. Like the original,
/// it lets circles overlap and tunnel, and it compares every circle with everything.
Outcome tutorialTick(Run& run);

}  // namespace carom
