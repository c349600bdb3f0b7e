#include "pushing/wall_guard.hpp"

#include <algorithm>

#include "carom/limits.hpp"
#include "geometry/straight_impact.hpp"

namespace carom {

Obstacle firstObstacle(const Stage& stage, Slot circle, double radius, Vec shift, double seconds) {
  const Vec centre = stage.centreOf(circle);
  Obstacle first;
  for (const PieceRef ref : stage.piecesNear(stage.walls, {centre, centre + shift, radius})) {
    const Piece piece = stage.pieceOf(ref);
    // A ring too small to hold the whole circle lets go of its core too.
    if (piece.encloses(centre, radius) && !piece.encloses(centre, stage.radiusOf(circle))) continue;
    const Vec relative = shift - stage.fixed[ref.shape].motion.velocity * seconds;
    const Impact impact = straightImpact(piece, {centre, relative}, radius);
    if (impact.time > 1 || impact.time >= first.fraction) continue;
    if (!stage.meets(circle, ref.shape, true)) continue;
    const Vec normal = bearingFrom(piece, impact.part, centre + relative * impact.time).normal;
    first = {impact.time, normal, ref.shape};
  }
  return first;
}

Vec shove(Stage& stage, Slot circle, Vec shift) {
  const double core = kCore * stage.radiusOf(circle);
  shift = shift * std::min(1.0, firstObstacle(stage, circle, core, shift).fraction);
  const Vec end = stage.centreOf(circle) + shift;
  if (!limits::allows(end)) return {};
  stage.placeCircle(circle, end);
  return shift;
}

}  // namespace carom
