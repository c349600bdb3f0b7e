#pragma once

#include "carom/vec.hpp"

namespace carom {

/// The cosine and the sine, with the same bits everywhere.
Vec directionAt(double angle);

/// Turns a vector by the angle of a direction, or back by it.
constexpr Vec turned(Vec vec, Vec by) { return vec * by.x + leftOf(vec) * by.y; }
constexpr Vec turnedBack(Vec vec, Vec by) { return vec * by.x - leftOf(vec) * by.y; }

/// Where a shape is, and which way its own x axis points.
struct Pose {
  Vec centre;
  Vec heading{1, 0};

  [[nodiscard]] Vec place(Vec own) const { return centre + turned(own, heading); }
};

/// How a shape moves: its centre at a steady velocity, while it turns about that at a steady rate.
struct Rates {
  Vec velocity;
  double spin = 0;

  friend bool operator==(const Rates&, const Rates&) = default;

  /// Of the point at this offset from the centre.
  [[nodiscard]] Vec velocityAt(Vec offset) const { return velocity + leftOf(offset) * spin; }
};

}  // namespace carom
