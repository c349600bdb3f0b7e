#pragma once

#include "support/archive.hpp"
#include "world/simulation.hpp"

namespace carom {

/// The part of a snapshot that every later release can open: the time, the settings, and everything
/// that has an id, as the public structs show it. docs/snapshots.md gives the layout, which must
/// not change within a version.
///
/// Reading, the simulation must be new. It is given shapes that are checked but not yet filed.
void transferContents(Archive& archive, Simulation& simulation, bool withHoles);

}  // namespace carom
