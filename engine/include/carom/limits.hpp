#pragma once

#include <cmath>
#include <cstddef>

#include "carom/vec.hpp"

/// What a world accepts. Each limit is itself allowed.
namespace carom::limits {

/// For coordinates, speeds, gravity, friction and damping, either side of zero.
inline constexpr double kMagnitude = 1e12;
inline constexpr double kMinRadius = 1e-9;
inline constexpr double kMaxRadius = 1e9;
inline constexpr std::size_t kCircles = 4'000'000;
/// In all the fixed shapes of a world. A fixed circle counts as one.
inline constexpr std::size_t kVertices = 4'000'000;
inline constexpr std::size_t kLinks = 4'000'000;
inline constexpr std::size_t kAttractors = 1024;
/// Circles that have a charge. Each pair of them costs time in every substep.
inline constexpr std::size_t kCharged = 4096;
/// A circle's `inertia` is from one over this to this.
inline constexpr double kInertia = 1e6;
inline constexpr double kFixedRestitution = 2;
/// Radians, and radians a second, of a fixed shape.
inline constexpr double kFixedAngle = 1e12;
inline constexpr double kFixedSpin = 1e6;
/// A spring's frequency is from one over this to this.
inline constexpr double kHertz = 1e6;
/// Room for a link from corner to corner.
inline constexpr double kLinkLength = 3e12;
/// Of an attractor or the pair force, and of a charge, a torque, a stiffness or a tension.
inline constexpr double kStrength = 1e36;
inline constexpr double kStepSeconds = 3600;
/// Radians a second: room for the smallest circle to roll at the greatest speed.
inline constexpr double kSpin = 1e24;
inline constexpr double kCollisionsPerStep = 1e16;

/// Whether it is within `kMagnitude`, which NaN is not.
inline bool allows(double value) { return std::abs(value) <= kMagnitude; }
inline bool allows(Vec value) { return allows(value.x) && allows(value.y); }

}  // namespace carom::limits
