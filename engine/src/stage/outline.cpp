#include "stage/outline.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace carom {

Arc Arc::between(double startAngle, double endAngle) {
  constexpr double kTurn = 2 * std::numbers::pi;
  const double sweep = endAngle - startAngle;
  const Vec start = directionAt(startAngle);
  if (sweep >= kTurn) return {startAngle, endAngle, start, start, true};
  const double turns = sweep / kTurn;
  return {startAngle, endAngle, start, directionAt(endAngle), turns - std::floor(turns) > 0.5};
}

Region regionOfRect(Vec low, Vec high) {
  const Vec half = (high - low) / 2;
  const Vec toMidline = half.x > half.y ? Vec{0, half.y} : Vec{half.x, 0};
  return {low + toMidline, high - toMidline, std::min(half.x, half.y)};
}

[[gnu::noinline]] Piece Outline::piece(std::uint32_t index, const Pose& pose) const {
  if (ringRadius == 0) {
    const std::uint32_t next = index + 1 == vertices.size() ? 0 : index + 1;
    return Piece::edge(pose.place(vertices[index]), pose.place(vertices[next]), thickness);
  }
  if (!arc) return Piece::ring(pose.centre, ringRadius);
  const Vec start = pose.place(arc->start * ringRadius);
  const Vec end = pose.place(arc->end * ringRadius);
  return {Piece::Kind::kArc,
          arc->isMajor && index == 0,
          index == 2 ? end : start,
          index == 1 ? start : end,
          pose.centre,
          ringRadius};
}

double Outline::span() const {
  double squared = 0;
  for (const Vec vertex : vertices) squared = std::max(squared, lengthSquared(vertex));
  return std::sqrt(squared);
}

Region Outline::bounds(const Pose& pose) const {
  if (ringRadius > 0) return Region::disc(pose.centre, ringRadius);
  Vec low = vertices[0];
  Vec high = low;
  for (const Vec vertex : vertices) {
    low = {std::min(low.x, vertex.x), std::min(low.y, vertex.y)};
    high = {std::max(high.x, vertex.x), std::max(high.y, vertex.y)};
  }
  const Region own = regionOfRect(low, high);
  return {pose.place(own.from), pose.place(own.to), own.radius + thickness};
}

bool Outline::contains(Vec point, const Pose& pose) const {
  if (ringRadius > 0) return !arc && lengthSquared(point - pose.centre) <= ringRadius * ringRadius;
  if (!isClosed || vertices.size() < 3) return false;
  bool isInside = false;
  for (std::uint32_t index = 0; index < pieceCount(); ++index) {
    const Piece edge = piece(index, pose);
    const bool endsAbove = edge.to.y > point.y;
    if ((edge.from.y > point.y) == endsAbove) continue;
    isInside ^= (cross(edge.to - edge.from, point - edge.from) > 0) == endsAbove;
  }
  return isInside;
}

bool Outline::touches(Vec point, double radius, const Pose& pose) const {
  if (contains(point, pose)) return true;
  radius += thickness;
  for (std::uint32_t index = 0; index < pieceCount(); ++index) {
    // Products alone, so that a point given exactly on an edge is found to be on it.
    const Piece part = piece(index, pose);
    const Part side = closestPart(part, point, 0);
    const Vec along = part.to - part.from;
    const double height = cross(along, point - part.from);
    const double squared = lengthSquared(point - part.centreOf(side));
    const double outer = radius + (side >= Part::kOutside ? ringRadius : 0);
    const double inner = side == Part::kInside ? std::max(0.0, ringRadius - radius) : 0;
    if (side == Part::kFace ? height * height <= radius * radius * lengthSquared(along)
                            : squared <= outer * outer && squared >= inner * inner) {
      return true;
    }
  }
  return false;
}

}  // namespace carom
