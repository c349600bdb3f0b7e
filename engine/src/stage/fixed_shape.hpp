#pragma once

#include <cstdint>

#include "carom/shapes.hpp"
#include "geometry/flight.hpp"
#include "geometry/piece.hpp"
#include "index/region.hpp"
#include "stage/surface.hpp"
#include "support/list.hpp"

namespace carom {

/// A fixed circle or polygon, relative to its centre.
struct Outline {
  /// A fixed circle has one, at the centre.
  List<Vec> vertices;
  double ringRadius = 0;
  bool isClosed = false;

  friend bool operator==(const Outline&, const Outline&) = default;

  [[nodiscard]] std::uint32_t pieceCount() const {
    const auto count = static_cast<std::uint32_t>(vertices.size());
    return count <= 1 || (isClosed && count > 2) ? count : count - 1;
  }

  [[nodiscard]] Piece piece(std::uint32_t index, Vec centre) const {
    const std::uint32_t next = index + 1 == vertices.size() ? 0 : index + 1;
    return {centre + vertices[index], centre + vertices[next], ringRadius};
  }

  /// Whether this part of a piece is an end that, seen along `normal`, is behind the next edge.
  [[nodiscard]] bool hidesEnd(std::uint32_t index, Part part, Vec normal) const;
  /// A region that holds all of it, inside too.
  [[nodiscard]] Region bounds(Vec centre) const;
  /// Whether the point is in a fixed circle or, by the even-odd rule, in a closed polygon.
  [[nodiscard]] bool contains(Vec point, Vec centre) const;
  /// Whether a disc touches it, or lies in it.
  [[nodiscard]] bool touches(Vec point, double radius, Vec centre) const;
};

struct FixedShape {
  Id id = 0;
  /// Empty once removed.
  Outline outline;
  bool isSensor = false;
  Surface surface;
  /// Of the centre, at `time`.
  Motion motion;
  double time = 0;
  /// The index finds it while its centre is within `leash` of `filedAt`.
  Vec filedAt{};
  double leash = 0;

  [[nodiscard]] bool isAlive() const { return !outline.vertices.empty(); }
  [[nodiscard]] bool isMoving() const { return motion.velocity != Vec{}; }
  [[nodiscard]] Kind kind() const {
    return outline.ringRadius > 0 ? Kind::kFixedCircle : Kind::kFixedPolygon;
  }
  [[nodiscard]] Vec centreAt(double now) const {
    return motion.position + motion.velocity * (now - time);
  }
  [[nodiscard]] bool isOnLeashAt(double now) const {
    return length(centreAt(now) - filedAt) <= leash;
  }
};

/// A region that holds the rectangle with these corners.
Region regionOfRect(Vec low, Vec high);

}  // namespace carom
