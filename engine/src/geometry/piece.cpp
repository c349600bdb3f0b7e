#include "geometry/piece.hpp"

#include <algorithm>
#include <cmath>

namespace carom {

[[gnu::noinline]] ClosestPoint closestOnPart(const Piece& piece, Part part, Vec centre) {
  if (part == Part::kFace) {
    const Vec along = piece.to - piece.from;
    const Vec left = leftOf(along) / length(along);
    const double height = dot(centre - piece.from, left);
    return {height < 0 ? -left : left, std::abs(height) - piece.thickness, 0, part};
  }
  const Vec offset = centre - piece.centreOf(part);
  const double size = length(offset);
  const Vec outward = directionOf(offset, size);
  const double curvature = 1 / std::max(size, kLeastLength);
  if (part == Part::kInside) return {-outward, piece.radius - size, -curvature, part};
  return {outward, size - (part == Part::kOutside ? piece.radius : piece.thickness), curvature,
          part};
}

[[gnu::noinline]] Part closestPart(const Piece& piece, Vec centre, double radius) {
  if (piece.spans(centre)) {
    if (!piece.isRound()) return Part::kFace;
    if (piece.encloses(centre, radius)) return Part::kInside;
    // A circle that is too big for an arc's hollow rests on its tips.
    if (piece.kind == Piece::Kind::kRing || !piece.encloses(centre, 0)) return Part::kOutside;
  }
  if (piece.kind == Piece::Kind::kEdge) {
    return dot(centre - piece.from, piece.to - piece.from) < 0 ? Part::kFrom : Part::kTo;
  }
  return lengthSquared(centre - piece.to) < lengthSquared(centre - piece.from) ? Part::kTo
                                                                               : Part::kFrom;
}

}  // namespace carom
