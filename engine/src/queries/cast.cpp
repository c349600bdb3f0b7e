#include <algorithm>

#include "geometry/curved_impact.hpp"
#include "queries/queries.hpp"

namespace carom {

std::optional<CastHit> firstOnTheWay(const Stage& stage, const Cast& cast) {
  const Motion way{{cast.x, cast.y}, {cast.dx, cast.dy}};
  const auto at = [&](double fraction) { return way.position + way.velocity * fraction; };

  std::optional<CastHit> first;
  const auto consider = [&](Slot slot, bool isFixed, const Piece& piece, Impact impact) {
    const Id id = stage.idOf(slot, isFixed);
    if (impact.time > 1) return;
    if (first && std::pair(first->fraction, first->id) <= std::pair(impact.time, id)) return;
    if (cast.mask && (stage.surfaceOf(slot, isFixed).group & *cast.mask) == 0) return;
    if (std::ranges::find(cast.ignore, id) != cast.ignore.end()) return;
    // A ray ends on a face, so only its start says which side that is.
    const bool isFace = impact.part == Part::kFace;
    const Vec normal = closestOnPart(piece, impact.part, at(isFace ? 0 : impact.time)).normal;
    const double distance = closestOnPart(piece, impact.part, at(impact.time)).distance;
    first = CastHit{id, impact.time, at(impact.time) - normal * distance, normal + Vec{}};
  };

  // In stretches that double, so that a long ray costs no more than its way to the first hit.
  double stretch = 4 * (stage.index.scale.cellSize + cast.r) / length(way.velocity);
  double start = 0;
  while (start < 1 && !(first && first->fraction < start)) {
    const double end = std::min(1.0, start + stretch);
    const Region region{at(start), at(end), cast.r};
    for (const Slot slot : stage.circlesNear(region)) {
      const Vec centre = stage.centreOf(slot);
      const double radius = stage.radiusOf(slot);
      consider(slot, false, Piece::ring(centre, radius),
               {timeToReach(way.position - centre, way.velocity, radius + cast.r), Part::kOutside});
    }
    for (const PieceRef ref : stage.piecesNear(stage.index.walls, region)) {
      const Manner& manner = stage.fixed[ref.shape].manner;
      if (manner.isSensor) continue;
      const Piece piece = stage.pieceOf(ref);
      consider(ref.shape, true, piece, firstImpact(piece, {way}, cast.r, 1, manner.isOneWay));
    }
    start = end;
    stretch *= 2;
  }
  return first;
}

}  // namespace carom
