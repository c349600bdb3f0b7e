#pragma once

#include "stage/stage.hpp"

namespace carom {

/// For a circle that has just left a wall: if another wall faces it with no play between, puts
/// aside its speed across the gap, and lets it slide on.
void wedgeIfCaught(Stage& stage, Slot circle, Slot wall, const Bearing& bearing);

/// For a circle that walls pinch from so many sides that it cannot even hop: brings it to rest, and
/// gives it a little play for a tick.
void loosen(Stage& stage, Slot circle, Slot wall, Vec normal);

}  // namespace carom
