#include "pushing/carry.hpp"

#include <algorithm>
#include <cmath>

#include "queries/wall_guard.hpp"
#include "stage/circle_edits.hpp"

namespace carom {
namespace {

/// A point as an edge's whole line sees it, or a round piece's whole ring.
struct Height {
  Vec front;
  double size;
};

Height heightOver(const Piece& piece, Vec point) {
  const Vec front = piece.frontAt(Part::kOutside, point);
  const Vec unit = directionOf(front, length(front));
  return {unit, piece.isRound() ? length(front) - piece.radius : dot(point - piece.from, unit)};
}

Piece blendOf(Piece piece, const Piece& next, double share) {
  piece.from += (next.from - piece.from) * share;
  piece.to += (next.to - piece.to) * share;
  piece.centre += (next.centre - piece.centre) * share;
  return piece;
}

/// What puts a circle back on its side of a piece that has come to its core, or past it.
Vec wayBack(const Piece& old, const Piece& next, Vec centre, double radius, bool isOneWay) {
  const double before = heightOver(old, centre).size;
  const auto [front, after] = heightOver(next, centre);
  const double side = before < 0 ? -1 : 1;
  // A one-way wall would take a circle that is any deeper for one that is passing through.
  const double core = next.thickness + (isOneWay ? 1 - kSlop : kCore) * radius;
  const bool wasPassing = isOneWay && before < old.thickness + kCore * radius;
  const bool hasRoom = !next.isRound() || side > 0 || radius < next.radius;
  if (side * after >= std::min(core, side * before) || wasPassing || !hasRoom) return {};
  const double share = std::min(1.0, before / (before - after));
  if (!blendOf(old, next, share).spans(centre)) return {};
  return front * (side * (next.thickness + radius) - after);
}

}  // namespace

void carryCircles(Stage& stage, Slot wall, const FixedShape& next) {
  const FixedShape& old = stage.fixed[wall];
  const std::uint32_t count = old.outline.pieceCount();
  if (old.manner.isSensor || next.manner.isSensor || next.outline.pieceCount() != count) return;
  const bool isResized = next.outline != old.outline;
  const Pose pose{next.course.centre, directionAt(next.course.angle)};

  // In a corner, what one piece has carried may be in the way of the one before it.
  for (std::uint32_t turn = 0; turn < 2 * count; ++turn) {
    const Piece from = old.pieceAt(turn % count, stage.now);
    const Piece to = next.outline.piece(turn % count, pose);
    const double way = std::max({length(to.from - from.from), length(to.to - from.to),
                                 length(to.centre - from.centre)}) +
                       std::abs(to.radius - from.radius) + std::abs(to.thickness - from.thickness);
    if (way == 0 || from.kind != to.kind || to.kind == Piece::Kind::kPoint) continue;
    const std::span<Slot> near = stage.circlesNear(Region::around(to, isResized ? way : 0));
    for (const Slot circle : Slots(near.begin(), near.end())) {
      const Vec centre = stage.centreOf(circle);
      const double radius = stage.radiusOf(circle);
      const Vec shift = wayBack(from, to, centre, radius, next.manner.isOneWay);
      const bool isReached = isResized || closestOn(to, centre, radius).distance < radius;
      if (shift != Vec{} && isReached && stage.circles.surfaces[circle].meets(next.surface))
        placeCircle(stage, circle, centre + guarded(stage, circle, shift));
    }
  }
}

}  // namespace carom
