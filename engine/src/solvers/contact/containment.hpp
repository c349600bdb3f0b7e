#pragma once

#include "solvers/contact/contact.hpp"
#include "stage/stage.hpp"

namespace carom {

/// Shortens a move that would take a circle into a wall that its contacts did not foresee, or that
/// they could not hold it from. Gives the moving shape from which there is no escape, or `kNoSlot`.
Slot keepOutOfWalls(const Stage& stage, Slot circle, Move& move);

}  // namespace carom
