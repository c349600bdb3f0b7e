#pragma once

#include <cstdint>

#include "carom/vec.hpp"

namespace carom {

/// What fixed shapes are made of: an edge, a lone vertex (`from` is `to`) or a ring around `from`.
struct Piece {
  Vec from;
  Vec to;
  double ringRadius = 0;

  [[nodiscard]] bool isEdge() const { return lengthSquared(to - from) > 0; }

  /// Whether a circle is kept in by this ring. One that is too big to fit is always outside.
  [[nodiscard]] bool encloses(Vec centre, double radius) const {
    return radius < ringRadius && lengthSquared(centre - from) < ringRadius * ringRadius;
  }
};

/// The side of a piece that a circle meets. A ring's outside is its `kFrom`.
enum class Part : std::uint8_t { kFace, kFrom, kTo, kInside };

/// Where a circle's centre is, seen from a piece.
struct Bearing {
  /// From the piece towards the centre.
  Vec normal;
  double distance;
  Part part;
};

/// The square of a shorter length underflows, and loses its digits.
inline constexpr double kLeastLength = 1e-150;

/// The direction of `offset`, or some direction where it has none.
inline Vec directionOf(Vec offset, double size) {
  return size > kLeastLength ? offset / size : Vec{1, 0};
}

inline Bearing bearingFrom(const Piece& piece, Part part, Vec centre) {
  if (part == Part::kFace) {
    const Vec along = piece.to - piece.from;
    const Vec left = leftOf(along) / length(along);
    const double height = dot(centre - piece.from, left);
    return height < 0 ? Bearing{-left, -height, part} : Bearing{left, height, part};
  }
  const Vec offset = centre - (part == Part::kTo ? piece.to : piece.from);
  const double size = length(offset);
  const Vec outward = directionOf(offset, size);
  if (part == Part::kInside) return {-outward, piece.ringRadius - size, part};
  return {outward, size - piece.ringRadius, part};
}

inline Part nearestPart(const Piece& piece, Vec centre, double radius) {
  if (!piece.isEdge()) return piece.encloses(centre, radius) ? Part::kInside : Part::kFrom;
  const Vec along = piece.to - piece.from;
  if (dot(centre - piece.from, along) < 0) return Part::kFrom;
  return dot(centre - piece.to, along) > 0 ? Part::kTo : Part::kFace;
}

inline Bearing nearest(const Piece& piece, Vec centre, double radius) {
  return bearingFrom(piece, nearestPart(piece, centre, radius), centre);
}

}  // namespace carom
