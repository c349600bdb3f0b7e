#pragma once

#include <cstdint>
#include <optional>

#include "carom/shapes.hpp"

namespace carom {

/// A shape's `Traits`, packed.
struct Surface {
  static constexpr double kUnset = -1;

  double restitution = kUnset;
  double friction = kUnset;
  std::uint32_t group = 1;
  std::uint32_t mask = kAllGroups;
  std::uint32_t data = 0;

  friend bool operator==(const Surface&, const Surface&) = default;

  static Surface of(const Traits& traits) {
    return {traits.restitution.value_or(kUnset), traits.friction.value_or(kUnset), traits.group,
            traits.mask, traits.data};
  }

  [[nodiscard]] Traits traits() const {
    const auto given = [](double value) {
      return value == kUnset ? std::nullopt : std::optional(value);
    };
    return {given(restitution), given(friction), group, mask, data};
  }

  [[nodiscard]] bool hasMaterial() const { return restitution != kUnset || friction != kUnset; }
  [[nodiscard]] bool isLossy() const {
    return (restitution >= 0 && restitution < 1) || friction > 0;
  }
  [[nodiscard]] bool isFiltered() const { return group != 1 || mask != kAllGroups; }

  [[nodiscard]] bool meets(const Surface& other) const {
    return (group & other.mask) != 0 && (other.group & mask) != 0;
  }
};

/// What applies where two shapes touch.
struct Material {
  double restitution;
  double friction;

  [[nodiscard]] bool isLossy() const { return restitution < 1 || friction > 0; }

  /// A shape's value beats the world's, a fixed shape's beats a circle's, and two circles average.
  [[nodiscard]] Material between(const Surface& circle, const Surface& other, bool isFixed) const {
    const auto mix = [isFixed](double world, double own, double others) {
      if (others == Surface::kUnset) return own == Surface::kUnset ? world : own;
      return isFixed || own == Surface::kUnset ? others : (own + others) / 2;
    };
    return {mix(restitution, circle.restitution, other.restitution),
            mix(friction, circle.friction, other.friction)};
  }
};

}  // namespace carom
