// Lookups that throw if there is no such thing, or it is of another kind.
#pragma once

#include "stage/lookup.hpp"

namespace carom {

Thing requireAny(const Stage& stage, Id id);
/// A circle or a fixed shape.
ShapeRef require(const Stage& stage, Id id);
Slot require(const Stage& stage, Id id, Kind kind);
/// Checks a link and its circles, and gives it as the stage keeps it.
StoredLink checked(const Stage& stage, Id id, const Link& link);

}  // namespace carom
