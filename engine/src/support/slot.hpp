#pragma once

#include <cstdint>
#include <vector>

namespace carom {

/// A place in one of the engine's arrays. Slots are in the order of ids, and shift when the
/// holes that removals leave are closed.
using Slot = std::uint32_t;
using Slots = std::vector<Slot>;

inline constexpr Slot kNoSlot = 0xffffffff;

/// Where a shape of any kind is kept.
struct ShapeRef {
  Slot slot;
  bool isFixed;
};

/// Each old slot's new one, or `kNoSlot`.
struct Renumbering {
  Slots circles;
  Slots fixed;
};

}  // namespace carom
