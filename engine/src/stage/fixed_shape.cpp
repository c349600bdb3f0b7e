#include "stage/fixed_shape.hpp"

#include <algorithm>

namespace carom {

Region regionOfRect(Vec low, Vec high) {
  const Vec half = (high - low) / 2;
  const Vec toMidline = half.x > half.y ? Vec{0, half.y} : Vec{half.x, 0};
  return {low + toMidline, high - toMidline, std::min(half.x, half.y)};
}

bool Outline::hidesEnd(std::uint32_t index, Part part, Vec normal) const {
  if (part == Part::kFace) return false;
  const std::uint32_t count = pieceCount();
  const bool isTo = part == Part::kTo;
  if (count < 2 || (!isClosed && index == (isTo ? count - 1 : 0))) return false;
  const Piece next = piece((index + (isTo ? 1 : count - 1)) % count, {});
  // The margin keeps rounding from hiding both sides of a joint.
  return dot(normal, next.to - next.from) * (isTo ? 1 : -1) > 1e-9 * length(next.to - next.from);
}

Region Outline::bounds(Vec centre) const {
  if (ringRadius > 0) return Region::disc(centre, ringRadius);
  Vec low = vertices[0];
  Vec high = low;
  for (const Vec vertex : vertices) {
    low = {std::min(low.x, vertex.x), std::min(low.y, vertex.y)};
    high = {std::max(high.x, vertex.x), std::max(high.y, vertex.y)};
  }
  return regionOfRect(centre + low, centre + high);
}

bool Outline::contains(Vec point, Vec centre) const {
  if (ringRadius > 0) return lengthSquared(point - centre) <= ringRadius * ringRadius;
  if (!isClosed || vertices.size() < 3) return false;
  bool isInside = false;
  for (std::uint32_t index = 0; index < pieceCount(); ++index) {
    const Piece edge = piece(index, centre);
    const bool endsAbove = edge.to.y > point.y;
    if ((edge.from.y > point.y) == endsAbove) continue;
    isInside ^= (cross(edge.to - edge.from, point - edge.from) > 0) == endsAbove;
  }
  return isInside;
}

bool Outline::touches(Vec point, double radius, Vec centre) const {
  if (contains(point, centre)) return true;
  for (std::uint32_t index = 0; index < pieceCount(); ++index) {
    const Piece part = piece(index, centre);
    // Products alone, so that a point given exactly on an edge is found to be on it.
    const Vec along = part.to - part.from;
    const Part side = nearestPart(part, point, radius);
    const Vec offset = point - (side == Part::kTo ? part.to : part.from);
    const double height = cross(along, offset);
    const double reach = radius + ringRadius;
    if (side == Part::kFace ? height * height <= radius * radius * lengthSquared(along)
                            : lengthSquared(offset) <= reach * reach) {
      return true;
    }
  }
  return false;
}

}  // namespace carom
