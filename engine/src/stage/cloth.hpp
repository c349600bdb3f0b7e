// The table as it is under each ball.
#pragma once

#include "stage/stage.hpp"

namespace carom {

/// The table's values, with those of the patches that a ball's centre is in. On an edge, it is on
/// the cloth that it is heading for.
Table clothUnder(const Stage& stage, Slot circle, const Motion& motion, double time);

/// When a ball that starts on this path now will leave its cloth, if it does within the seconds.
double timeToOtherCloth(const Stage& stage, Slot circle, const Path& path, double seconds);

}  // namespace carom
