// The stage's part of a snapshot's workings.
#pragma once

#include "stage/stage.hpp"
#include "support/archive.hpp"

namespace carom {

void transferMove(Archive& archive, std::optional<Move>& move);
void transferMove(Archive& archive, std::optional<LinkMove>& move);

/// The stored motions and the index, to the bit. Reading, the shapes must already be there.
void transferMotion(Archive& archive, Stage& stage);

}  // namespace carom
