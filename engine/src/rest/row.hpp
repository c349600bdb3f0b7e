#pragma once

#include <cstdint>

#include "carom/shapes.hpp"
#include "support/lanes.hpp"
#include "support/slot.hpp"

namespace carom {

/// What a circle can be paired with, in the order in which they are solved: walls have the last
/// word.
enum class Partner : std::uint8_t { kCircle, kLink, kWall };

/// A circle, a link, or a piece of a fixed shape.
struct Other {
  Partner kind = Partner::kCircle;
  Slot slot = kNoSlot;
  std::uint32_t piece = 0;

  [[nodiscard]] std::uint64_t key() const {
    return std::uint64_t{static_cast<std::uint8_t>(kind)} << 60 | std::uint64_t{slot} << 30 | piece;
  }
  static Partner kindOf(std::uint64_t key) { return static_cast<Partner>(key >> 60); }
  static Slot slotOf(std::uint64_t key) { return static_cast<Slot>(key >> 30) & 0x3fffffff; }
};

/// Sums over an island must neither overflow nor lose a share altogether.
inline double solvableMass(double mass) { return lesser(greater(mass, 1e-60), 1e60); }

/// A lasting contact or a link, as the solver works on it. Its impulses are changes of relative
/// velocity in one substep. Where a `Double2` is not a vector, it is normal, then tangent.
struct Row {
  /// Its circles. For a wall or a link's point, `b` is `a`, with no share.
  Slot a = 0;
  Slot b = 0;
  Slot pair = 0;
  /// A contact may be made just before its shapes touch.
  bool isTouching = true;
  /// Whether one of its circles is asleep, and so stands as firm as a wall.
  bool isOnSleeper = false;

  LinkType linkType = LinkType::kRod;

  // Found anew for each solve.
  /// The way in which a positive impulse drives `a`.
  Double2 normal{};
  /// How fast it may close.
  double allowance = 0;
  double gap = 0;

  // Carried from one substep to the next.
  Double2 impulse{};
  /// The impulse, averaged over a few ticks.
  Double2 usual{};

  // From its shapes.
  /// The parts of an impulse that fall to `a` and to `b`.
  Double2 shares{};
  /// The distance at which it touches, or the link's length.
  double reach = 0;
  /// The smaller one, which tolerances go by.
  double radius = 0;
  double friction = 0;
  double restitution = 0;
  /// The momentum that a unit of impulse carries.
  double mass = 0;
  /// The part of a shove that falls to `a`.
  double yield = 0;
  /// The impulses that take one unit from the closing speed and from the slip.
  Double2 gain{};
  double rollingResistance = 0;

  /// How far depenetration last moved its shapes apart, or a link's ends together.
  double shove = 0;
  /// The change of the relative speed of the rims that resists rolling.
  double rollingImpulse = 0;
  /// What it bore when one of its circles fell asleep.
  double baseline = 0;

  /// Whether each solve must look at it, however still it is.
  [[nodiscard]] std::uint32_t isWatched() const {
    return countIf(!isTouching) | countIf(isOnSleeper);
  }

  /// Takes the last impulse into the usual one.
  void learn() { usual += (impulse - usual) * (1.0 / 32); }

  /// What a solve of a large island starts from. One sweep a substep makes such an island an
  /// elastic body, which would ring for seconds. Forgetting a little of each impulse's difference
  /// from the usual damps that, and lets nothing sag.
  [[nodiscard]] Double2 warmImpulse() const { return impulse - (impulse - usual) * 0.015; }
};

}  // namespace carom
