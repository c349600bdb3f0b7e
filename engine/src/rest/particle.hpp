#pragma once

#include "support/lanes.hpp"

namespace carom {

/// A held circle during one solve. The sweeps read only its first cache line.
struct alignas(64) Particle {
  /// What it will have at the end of the substep, and the same for the speed of its rim.
  Double2 velocity{};
  double rim = 0;
  double radius = 1;
  /// Where it would be halfway through. Normals are taken there.
  Double2 middle{};
  /// Its velocity now.
  Double2 start{};

  /// What it would have at the end with no rows.
  Double2 unheld{};
  double unheldRim = 0;
  double startRim = 0;
  Double2 position{};
  double mass = 0;
  double damping = 0;

  /// No less than what forces do to its velocity in the substep.
  [[nodiscard]] [[gnu::always_inline]] double forced() const {
    const Double2 change = magnitude(unheld - start);
    return change[0] + change[1];
  }
};

}  // namespace carom
