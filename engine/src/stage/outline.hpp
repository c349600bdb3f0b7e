#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "geometry/piece.hpp"
#include "geometry/pose.hpp"
#include "index/height_tree.hpp"
#include "index/region.hpp"

namespace carom {

/// The part of a fixed circle that is there.
struct Arc {
  double startAngle;
  double endAngle;
  /// The directions of its ends.
  Vec start, end;
  bool isMajor;

  friend bool operator==(const Arc&, const Arc&) = default;

  static Arc between(double startAngle, double endAngle);
};

/// A fixed circle or polygon, in its own frame.
struct Outline {
  /// A fixed circle has one, at the centre.
  std::vector<Vec> vertices;
  double ringRadius = 0;
  double thickness = 0;
  bool isClosed = false;
  std::optional<Arc> arc{};
  HeightTree heights{};

  friend bool operator==(const Outline&, const Outline&) = default;

  [[nodiscard]] std::uint32_t pieceCount() const {
    // A circle has one contact with each piece, and may rest on both ends of an arc. So those are
    // pieces too: arcs of no length.
    if (arc) return 3;
    const auto count = static_cast<std::uint32_t>(vertices.size());
    return count <= 1 || (isClosed && count > 2) ? count : count - 1;
  }

  [[nodiscard]] Piece piece(std::uint32_t index, const Pose& pose) const;

  /// How far its farthest vertex is from its centre.
  [[nodiscard]] double span() const;
  /// A region that holds all of it, inside too.
  [[nodiscard]] Region bounds(const Pose& pose) const;
  /// Whether the point is in a whole fixed circle or, by the even-odd rule, in a closed polygon.
  [[nodiscard]] bool contains(Vec point, const Pose& pose) const;
  /// Whether a disc touches it, or lies in it.
  [[nodiscard]] bool touches(Vec point, double radius, const Pose& pose) const;
};

/// A region that holds the rectangle with these corners.
Region regionOfRect(Vec low, Vec high);

}  // namespace carom
