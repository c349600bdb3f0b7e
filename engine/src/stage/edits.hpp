#pragma once

#include <cstdint>
#include <vector>

#include "support/slot.hpp"

namespace carom {

/// What has been done to a circle, a bit each.
enum Change : std::uint8_t {
  /// Its velocity, its spin or what drives it was set.
  kSteered = 1,
  /// What is around it has changed, or how it meets that: a wall, a link, its mass or its surface.
  kSurrounded = 2,
  /// It may now overlap something, and is filed as it stands.
  kPlaced = 4,
  /// That came of adding or setting a shape, not of a drag, so any overlap is a hit.
  kDropped = 8,
  /// A wall that it was on has gone, and all that lies on it may fall.
  kUnpropped = 16,
};

/// What has changed on the stage since the timeline last caught up. An edit only notes what it
/// touched, so a thousand edits cost one round of planning.
class Edits {
 public:
  /// Whether a fixed shape has been removed or remade, so that its pieces are no longer the same.
  bool hasReshaped = false;

  /// Once each, and maybe removed since.
  [[nodiscard]] const Slots& circles() const { return circles_; }
  [[nodiscard]] int changesOf(Slot circle) const {
    return circle < changes_.size() ? changes_[circle] : 0;
  }

  [[gnu::noinline]] void note(Slot circle, int changes) {
    if (circle >= changes_.size()) changes_.resize(circle + 1);
    if (changes_[circle] == 0) circles_.push_back(circle);
    changes_[circle] |= changes;
  }

  void clear() {
    for (const Slot circle : circles_) changes_[circle] = 0;
    circles_.clear();
    hasReshaped = false;
  }

  void reserve(std::size_t count) { circles_.reserve(count); }

 private:
  Slots circles_;
  std::vector<std::uint8_t> changes_;
};

}  // namespace carom
