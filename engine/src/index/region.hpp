#pragma once

#include <algorithm>

#include "carom/vec.hpp"
#include "geometry/curved_impact.hpp"
#include "geometry/piece.hpp"

namespace carom {

/// The ground that a disc covers on its way from one point to another. What lies within `hole` of
/// `from` is of no interest, which spares a search the inside of a large ring.
struct Region {
  Vec from;
  Vec to;
  double radius = 0;
  double hole = 0;

  static Region disc(Vec centre, double radius) { return {centre, centre, radius}; }

  static Region around(const Piece& piece, double margin) {
    margin += piece.thickness;
    if (!piece.isRound()) return {piece.from, piece.to, margin};
    return {piece.centre, piece.centre, piece.radius + margin, piece.radius - margin};
  }

  /// Gravity bends a flight from its chord by less than the whole of its fall.
  static Region along(const Path& path, double seconds, double radius) {
    const Flight::Weights weights = path.flight.weights(seconds);
    return {path.start.position, path.flight.after(path.start, weights).position,
            radius + length(path.flight.gravity) * weights.fall};
  }

  [[nodiscard]] Region widened(double by) const { return {from, to, radius + by, hole - by}; }

  [[nodiscard]] bool touches(Vec centre, double size) const {
    const Vec way = to - from;
    const double along = std::clamp(dot(centre - from, way), 0.0, lengthSquared(way));
    const double distance =
        length(centre - (along > 0 ? from + way * (along / dot(way, way)) : from));
    return distance <= radius + size && distance + size >= hole;
  }

  [[nodiscard]] Vec low() const {
    return {std::min(from.x, to.x) - radius, std::min(from.y, to.y) - radius};
  }

  [[nodiscard]] Vec high() const {
    return {std::max(from.x, to.x) + radius, std::max(from.y, to.y) + radius};
  }
};

}  // namespace carom
