#pragma once

#include <cstdint>

#include "geometry/flight.hpp"
#include "index/lattice.hpp"
#include "support/list.hpp"
#include "support/slot.hpp"

namespace carom {

/// All that a search for neighbours reads of a circle, in one cache line.
struct alignas(64) Body {
  /// As it was at `time`: its last collision or edit.
  Motion motion;
  double time = 0;
  /// Zero once removed.
  double radius = 0;
  Cell cell;
  Slot next = kNoSlot;
  /// Changes with `motion`, so that a prediction can tell that it is out of date.
  std::uint32_t revision : 24 = 0;
  std::uint32_t level : 8 = 0;

  [[nodiscard]] bool isAlive() const { return radius > 0; }

  /// Its motion at `now`, if no force acts.
  [[nodiscard]] Motion coastedTo(double now) const {
    return {motion.position + motion.velocity * (now - time), motion.velocity};
  }
};

static_assert(sizeof(Body) == 64);

using Bodies = List<Body>;

}  // namespace carom
