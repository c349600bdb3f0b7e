// The table as it is under each ball.
#pragma once

#include "stage/stage.hpp"

namespace carom {

/// The table's values, with those of the patches that a circle's centre would be in.
Table clothAt(const Stage& stage, Slot circle, Vec centre, double time);

/// When a ball that starts on this path now will leave this cloth, if it does within the seconds.
double timeToOtherCloth(const Stage& stage, Slot circle, const Path& path, const Table& cloth,
                        double seconds);

}  // namespace carom
