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
};

inline double dotOf(Double2 a, Double2 b) {
  const Double2 products = a * b;
  return products[0] + products[1];
}

/// A vector's parts along a normal and to the left of it.
inline Double2 resolved(Double2 vec, Double2 normal) {
  return bothFirst(normal) * vec + bothSecond(normal) * swapped(vec) * Double2{1, -1};
}

/// The vector that has these parts.
inline Double2 composed(Double2 parts, Double2 normal) {
  return bothFirst(normal) * parts + bothSecond(normal) * swapped(parts) * Double2{-1, 1};
}

}  // namespace carom
