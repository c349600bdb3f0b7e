#pragma once

#include "stage/stage.hpp"

namespace carom {

/// Moves each circle that an edit has left inside a solid shape out by the nearest way.
void emptySolids(Stage& stage);

}  // namespace carom
