#pragma once

#include <cstdint>
#include <vector>

#include "geometry/flight.hpp"
#include "index/lattice.hpp"
#include "support/slot.hpp"

namespace carom {

/// How a circle's stored motion goes on.
enum class Gait : std::uint32_t {
  /// By the world's gravity and damping, for as long as nothing hits it.
  kFlying,
  /// By a pull of its own, which is found anew for each substep.
  kHeld,
  kAsleep,
};

/// All that a search for neighbours reads of a circle, in one cache line.
struct alignas(64) Body {
  /// As it was at `time`: its last collision, edit or substep.
  Motion motion;
  double time = 0;
  /// Zero once removed.
  double radius = 0;
  Cell cell;
  Slot next = kNoSlot;
  /// Changes with `motion`, so that a prediction can tell that it is out of date.
  std::uint32_t revision : 22 = 0;
  Gait gait : 2 = Gait::kFlying;
  std::uint32_t level : 8 = 0;

  [[gnu::always_inline]] void setOff(const Motion& start, double now) {
    motion = start;
    time = now;
    ++revision;
  }
  [[nodiscard]] bool isAlive() const { return radius > 0; }
  [[nodiscard]] bool isFlying() const { return gait == Gait::kFlying; }
};

static_assert(sizeof(Body) == 64);

using Bodies = std::vector<Body>;

}  // namespace carom
