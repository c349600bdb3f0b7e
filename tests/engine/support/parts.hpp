// Fixed shapes that several files of tests use.
#pragma once

#include <numbers>

#include "carom/shapes.hpp"

namespace carom::test {

inline const FixedPolygon kCapsule{.x = {-50, 50}, .y = {0, 0}, .r = 5};
/// The upper half of a ring.
inline const FixedCircle kArch{.r = 100, .startAngle = 0, .endAngle = std::numbers::pi};
inline const FixedPolygon kShelf{.x = {-50, 50}, .y = {100, 100}, .oneWay = true};

/// A segment from its pivot at the origin to (100, 0).
inline FixedPolygon bat(double angle, double spin, double thickness = 0) {
  return {.x = {0, 100}, .y = {0, 0}, .angle = angle, .spin = spin, .r = thickness};
}

}  // namespace carom::test
