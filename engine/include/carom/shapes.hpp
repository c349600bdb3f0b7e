#pragma once

#include <cstdint>
#include <numbers>
#include <optional>
#include <vector>

namespace carom {

/// Names a shape: positive, increasing and never reused.
using Id = std::uint32_t;

inline constexpr std::uint32_t kAllGroups = 0xffffffff;

enum class Kind : std::uint8_t { kCircle, kFixedCircle, kFixedPolygon };

/// What any shape may have.
struct Traits {
  /// The share of the approach speed that a bounce keeps, 0 to 1. By default the world's.
  std::optional<double> restitution{};
  /// Coulomb's coefficient. By default the world's.
  std::optional<double> friction{};
  /// Two shapes meet when each one's `group` shares a bit with the other's `mask`.
  std::uint32_t group = 1;
  std::uint32_t mask = kAllGroups;
  /// Your own: a colour, a tag or an index. The engine only keeps it.
  std::uint32_t data = 0;
};

/// A uniform disc that moves and collides.
struct Circle {
  double cx = 0;
  double cy = 0;
  double r = 0;
  double vx = 0;
  double vy = 0;
  /// By default the area.
  std::optional<double> m{};
  /// Radians, and radians a second, anticlockwise.
  double angle = 0;
  double spin = 0;
  Traits traits{};

  [[nodiscard]] double mass() const { return m.value_or(std::numbers::pi * r * r); }
};

/// A thin ring that no collision moves, hit from outside and from inside.
struct FixedCircle {
  double cx = 0;
  double cy = 0;
  double r = 0;
  double vx = 0;
  double vy = 0;
  /// A sensor stops nothing, and reports the circles that enter and leave it.
  bool sensor = false;
  Traits traits{};
};

/// Thin edges and vertices that no collision moves: a segment with two, a point with one.
struct FixedPolygon {
  /// The vertices, relative to (`cx`, `cy`).
  std::vector<double> x{};
  std::vector<double> y{};
  bool isClosed = false;
  double cx = 0;
  double cy = 0;
  double vx = 0;
  double vy = 0;
  bool sensor = false;
  Traits traits{};
};

}  // namespace carom
