// Files the fixed shapes, and builds the whole index again when that pays.
#pragma once

#include "stage/stage.hpp"

namespace carom {

/// Gives a shape the room that it needs as it moves now.
void chooseFiling(Stage& stage, Slot slot);
/// These file each shape as its `filing` says.
void fileFixed(Stage& stage, Slot slot);
void fileAllFixed(Stage& stage);
void unfileFixed(Stage& stage, Slot slot);
/// Takes the census, and lists each circle's links.
void countAll(Stage& stage);

/// Whether `rebuildIndex` would pay. It is readier before a step than in the middle of edits.
[[nodiscard]] bool needsReindex(const Stage& stage, bool isAboutToStep);
/// Closes holes, and builds the index afresh from the shapes alone. The clock must be at zero.
Renumbering rebuildIndex(Stage& stage, bool isAboutToStep);
/// After running out of memory: forgets what was half added, from this id on, and lets every
/// circle fly. It allocates nothing, and `rebuildIndex` must follow.
void salvage(Stage& stage, Id id);

}  // namespace carom
