#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace carom {

/// A place in one of the engine's arrays. Slots are in the order of ids, and shift when the
/// holes that removals leave are closed.
using Slot = std::uint32_t;
using Slots = std::vector<Slot>;

inline constexpr Slot kNoSlot = 0xffffffff;

/// Of all slots, only `kNoSlot` has its top bit set. Whether a cell is empty cannot be predicted,
/// so searches write every slot that they read, and use this to count it or not.
constexpr std::uint32_t countOf(Slot slot) { return ~slot >> 31; }

/// Two numbers as one, which sorts by the first.
constexpr std::uint64_t keyOf(std::uint32_t high, std::uint32_t low) {
  return std::uint64_t{high} << 32 | low;
}

/// Where a circle or a fixed shape is kept.
struct ShapeRef {
  Slot slot;
  bool isFixed;
};

/// Each old slot's new one, or `kNoSlot`.
struct Renumbering {
  Slots circles;
  Slots fixed;
  Slots links;
};

/// Moves each item that has a new slot to it, and drops the rest.
template <class Items>
void moveToNewSlots(Items& items, const Slots& newSlots) {
  Slot count = 0;
  for (Slot slot = 0; slot < items.size(); ++slot) {
    if (newSlots[slot] == kNoSlot) continue;
    if (count < slot) items[count] = std::move(items[slot]);
    ++count;
  }
  items.erase(items.begin() + count, items.end());
}

}  // namespace carom
