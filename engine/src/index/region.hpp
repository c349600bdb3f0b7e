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
    return {piece.from, piece.to, piece.ringRadius + margin, piece.ringRadius - margin};
  }

  /// Gravity bends a flight from its chord by less than the whole of its fall.
  static Region along(const Path& path, double seconds, double radius) {
    const Flight::Weights weights = path.flight.weights(seconds);
    return {path.start.position, path.flight.after(path.start, weights).position,
            radius + length(path.flight.gravity) * weights.fall};
  }

  [[nodiscard]] Region widened(double by) const { return {from, to, radius + by, hole - by}; }

  [[nodiscard]] Vec low() const {
    return {std::min(from.x, to.x) - radius, std::min(from.y, to.y) - radius};
  }

  [[nodiscard]] Vec high() const {
    return {std::max(from.x, to.x) + radius, std::max(from.y, to.y) + radius};
  }
};

}  // namespace carom
