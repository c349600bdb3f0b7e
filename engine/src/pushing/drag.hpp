#pragma once

#include "stage/stage.hpp"

namespace carom {

/// Sweeps a shape towards the target, pushing circles aside and pulling linked ones along. Gives
/// where it ended.
Vec drag(Stage& stage, ShapeRef hand, Vec target);

}  // namespace carom
