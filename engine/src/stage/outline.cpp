#include "stage/outline.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace carom {
namespace {

/// Of a piece's own line. Products alone, so that a point given exactly on an edge is on it.
bool isWithin(const Piece& piece, Vec point, double radius) {
  const Part side = closestPart(piece, point, 0);
  const Vec along = piece.to - piece.from;
  const double height = cross(along, point - piece.from);
  if (side == Part::kFace) return height * height <= radius * radius * lengthSquared(along);
  const double squared = lengthSquared(point - piece.centreOf(side));
  const double outer = radius + (side >= Part::kOutside ? piece.radius : 0);
  const double inner = side == Part::kInside ? std::max(0.0, piece.radius - radius) : 0;
  return squared <= outer * outer && squared >= inner * inner;
}

}  // namespace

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
  const Vec own = turnedBack(point - pose.centre, pose.heading);
  bool isInside = false;
  heights.forEachBetween(vertices, pieceCount(), own.y, own.y, [&](std::uint32_t index) {
    const Vec from = vertices[index];
    const Vec to = vertices[index + 1 == vertices.size() ? 0 : index + 1];
    const bool endsAbove = to.y > own.y;
    if ((from.y > own.y) != endsAbove) isInside ^= (cross(to - from, own - from) > 0) == endsAbove;
  });
  return isInside;
}

bool Outline::touches(Vec point, double radius, const Pose& pose) const {
  if (contains(point, pose)) return true;
  radius += thickness;
  const double height = cross(pose.heading, point - pose.centre);
  const double reach = radius + kRoundingOverlap * (radius + length(point) + length(pose.centre));
  bool isOn = false;
  heights.forEachBetween(
      vertices, pieceCount(), height - reach, height + reach,
      [&](std::uint32_t index) { isOn = isOn || isWithin(piece(index, pose), point, radius); });
  return isOn;
}

}  // namespace carom
