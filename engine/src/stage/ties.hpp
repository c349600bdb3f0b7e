// Links and attractors, as the stage keeps them.
#pragma once

#include <cstdint>
#include <numbers>

#include "carom/shapes.hpp"
#include "geometry/flight.hpp"
#include "index/region.hpp"
#include "support/slot.hpp"

namespace carom {

struct StoredLink {
  Id id = 0;
  /// `a` is `kNoSlot` once it is removed, and `b` where the other end is a point.
  Slot a = kNoSlot;
  Slot b = kNoSlot;
  /// With its length.
  Link link{};

  [[nodiscard]] bool isAlive() const { return a != kNoSlot; }
  [[nodiscard]] Vec point() const { return {link.x, link.y}; }
  [[nodiscard]] double length() const { return link.length.value_or(0); }
  /// A spring's angular frequency.
  [[nodiscard]] double omega() const { return 2 * std::numbers::pi * link.hertz; }
};

struct StoredAttractor {
  Id id = 0;
  Attractor attractor{};

  [[nodiscard]] bool pulls(std::uint32_t group) const { return (attractor.mask & group) != 0; }
  [[nodiscard]] Region reach() const {
    return Region::disc({attractor.cx, attractor.cy}, attractor.r.value_or(kNever));
  }
  /// On a circle that is there.
  [[nodiscard]] Vec accelerationAt(Vec centre, double radius) const;
  /// The same through a step, for a circle that starts it with this motion.
  [[nodiscard]] Vec accelerationAlong(const Motion& motion, double seconds, double radius) const;
  /// For each unit of its mass.
  [[nodiscard]] double potentialAt(Vec centre, double radius) const;
};

}  // namespace carom
