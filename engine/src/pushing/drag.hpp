#pragma once

#include "pushing/crowd.hpp"
#include "stage/stage.hpp"

namespace carom {

/// Sweeps a shape towards the target, pushing circles aside, and gives where its centre ended.
Vec drag(Stage& stage, ShapeRef hand, Vec target);

/// The circles that a fixed shape would crush by moving so; none if they can make way. It leaves
/// everything where it was.
Slots crushedBy(Stage& stage, Slot shape, Vec shift);

}  // namespace carom
