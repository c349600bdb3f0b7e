#include "stage/fixed_shape.hpp"

#include <algorithm>

namespace carom {
namespace {

Pose poseOf(const Filing& filing) {
  return {filing.centre, filing.angle == 0 ? Vec{1, 0} : directionAt(filing.angle)};
}

}  // namespace

Region FixedShape::regionOf(std::uint32_t index) const {
  const Piece piece = outline.piece(index, poseOf(filing));
  if (filing.span > 0 || piece.isRound()) return Region::around(piece, filing.margin);
  const Vec pivot = filing.centre;
  const double farthest = std::max(length(piece.from - pivot), length(piece.to - pivot));
  const Region swept{pivot, pivot, farthest + piece.thickness, closestOn(piece, pivot, 0).distance};
  return swept.widened(filing.margin);
}

Region FixedShape::area() const {
  const bool isSwept = filing.span == 0 && outline.ringRadius == 0;
  return (isSwept ? Region::disc(filing.centre, outline.span() + outline.thickness)
                  : outline.bounds(poseOf(filing)))
      .widened(filing.margin);
}

}  // namespace carom
