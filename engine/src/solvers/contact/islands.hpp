#pragma once

#include "support/slot.hpp"

namespace carom {

/// Groups of circles that contacts join. One of each, its root, stands for it.
class Islands {
 public:
  /// Makes each awake circle an island, among this many slots in all.
  void reset(const Slots& awake, Slot slots) {
    parents_.resize(slots);
    for (const Slot slot : awake) parents_[slot] = slot;
  }

  Slot rootOf(Slot slot) {
    while (parents_[slot] != slot) slot = parents_[slot] = parents_[parents_[slot]];
    return slot;
  }

  /// Both are roots, and the first stays one.
  void join(Slot root, Slot other) { parents_[other] = root; }

 private:
  Slots parents_;
};

}  // namespace carom
