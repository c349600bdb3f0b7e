#pragma once

#include <cstdint>

#include "carom/shapes.hpp"
#include "stage/surface.hpp"
#include "support/lanes.hpp"
#include "support/slot.hpp"

namespace carom {

enum class Partner : std::uint8_t { kCircle, kLink, kWall };

/// What a circle can be paired with: a circle, a link, or a piece of a fixed shape.
struct Other {
  Partner kind = Partner::kCircle;
  Slot slot = kNoSlot;
  std::uint32_t piece = 0;

  [[nodiscard]] std::uint64_t key() const {
    return std::uint64_t{static_cast<std::uint8_t>(kind)} << 60 | std::uint64_t{slot} << 30 | piece;
  }
  static Other of(std::uint64_t key) {
    constexpr Slot kMask = 0x3fffffff;
    return {static_cast<Partner>(key >> 60), static_cast<Slot>(key >> 30) & kMask,
            static_cast<Slot>(key) & kMask};
  }
};

/// What a row bears, as the change of relative velocity that it would cause in a substep.
struct Load {
  /// It drives `a` along the normal, and `b` against it.
  double normal = 0;
  /// To the left of that, at their rims.
  double tangent = 0;
  /// Against rolling.
  double rolling = 0;
};

/// A lasting contact or a link.
struct Row {
  /// How it holds. A spring too stiff to follow is a rod, and a link of no length a pin.
  enum class Form : std::uint8_t { kContact, kRope, kRod, kPin, kSpring };

  // What the last solve found.
  Load load{};
  /// What it took in its last step beyond that load, in the same units.
  double blow = 0;
  /// Away from what it touches, or along its link.
  Vec normal{};
  /// How far it can close before it bears. Negative if it overlaps, or its link is too long.
  double gap = 0;

  /// A contact may be made just before its shapes touch, and is kept a while after.
  bool isTouching = true;
  /// Whether one of its circles is asleep, and so stands as firm as a wall.
  bool isOnSleeper = false;
  /// Whether its shapes are about to meet in an impact, which it must leave alone.
  bool isStruck = false;
  Form form = Form::kContact;

  /// For a wall or a link's point, `b` is `a`.
  Slot a = 0;
  Slot b = 0;
  Slot pair = 0;
  Other other{};
  /// The part of a change of relative velocity that falls to `a`, and to `b`.
  Double2 shares{};
  /// The momentum that a unit of load carries.
  double mass = 0;
  /// The smaller one, which tolerances go by.
  double radius = 0;
  /// The distance at which it touches, or the link's length.
  double reach = 0;
  Material material{};

  /// What it bore when one of its circles fell asleep.
  double baseline = 0;
  /// How fast the load of a link in a mechanism has been growing.
  double trend = 0;

  [[nodiscard]] bool isLink() const { return form != Form::kContact; }
  [[nodiscard]] bool isOnWall() const { return other.kind == Partner::kWall; }
  /// Whether it only pushes, or only pulls.
  [[nodiscard]] bool isOneSided() const { return form <= Form::kRope; }
};

}  // namespace carom
