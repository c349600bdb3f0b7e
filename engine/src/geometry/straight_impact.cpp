#include "geometry/straight_impact.hpp"

#include <cmath>

namespace carom {

namespace {

Impact edgeImpact(const Piece& edge, const Motion& circle, double radius) {
  const Vec along = edge.to - edge.from;
  const Vec offset = circle.position - edge.from;
  const double size = length(along);

  // Heights above the edge's line, times its length.
  const double signedHeight = cross(along, offset);
  const double gap = std::abs(signedHeight) - radius * size;
  const double rate = cross(along, circle.velocity) * (signedHeight < 0 ? -1 : 1);
  // A ray that starts on the line is on neither side, and can only move away.
  const bool isClosing = rate < 0 && signedHeight != 0;
  if (gap > 0 && !isClosing) return {};

  // Where it first is within a radius of the line decides which part it can meet.
  const double time = gap > 0 ? gap / -rate : 0;
  const double foot = dot(offset + circle.velocity * time, along);
  if (foot >= 0 && foot <= lengthSquared(along)) return {isClosing ? time : kNever, Part::kFace};
  if (foot < 0) return {timeToReach(offset, circle.velocity, radius), Part::kFrom};
  return {timeToReach(circle.position - edge.to, circle.velocity, radius), Part::kTo};
}

}  // namespace

Impact straightImpact(const Piece& piece, const Motion& circle, double radius) {
  if (piece.kind == Piece::Kind::kEdge) return edgeImpact(piece, circle, radius + piece.thickness);
  if (piece.kind == Piece::Kind::kPoint) {
    const Vec offset = circle.position - piece.from;
    return {timeToReach(offset, circle.velocity, radius + piece.thickness), Part::kFrom};
  }
  const Vec offset = circle.position - piece.centre;
  if (!piece.encloses(circle.position, radius)) {
    return {timeToReach(offset, circle.velocity, piece.radius + radius), Part::kOutside};
  }
  // Inside, (reach² − |d + w·t|²) / 2 is a gap that closes with a steady acceleration.
  const double reach = piece.radius - radius;
  const double gap = (reach * reach - lengthSquared(offset)) / 2;
  const double rate = -dot(offset, circle.velocity);
  const double squared = lengthSquared(circle.velocity);
  // One that overlaps, but gets clear along its chord, is not to sink as deep at the far end.
  const double discriminant = rate * rate + 2 * squared * gap;
  if (rate > 0 && discriminant > 0) {
    return {(rate + std::sqrt(discriminant)) / squared, Part::kInside};
  }
  return {timeToClose(gap, rate, -squared), Part::kInside};
}

}  // namespace carom
