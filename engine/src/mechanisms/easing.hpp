#pragma once

#include "mechanisms/linkage.hpp"

namespace carom {

enum class Eased : std::uint8_t { kNot, kWholly, kPartly };

/// Puts right the links of the wrong length, and some of each overlap, by moving the circles as
/// little as it can, which adds no speed. What cannot all be right is left at its least squares.
/// Errors that are only rounding wait until it `isThorough`. Where it has gone only part of
/// the way, the circles must look for new contacts, and it must come again.
Eased ease(const Job& job, Linkage& linkage, Ordering& ordering, bool isThorough);

}  // namespace carom
