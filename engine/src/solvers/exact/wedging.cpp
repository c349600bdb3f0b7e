#include "solvers/exact/wedging.hpp"

#include <algorithm>
#include <cmath>

namespace carom {

void wedgeIfCaught(Stage& stage, Slot circle, Slot wall, const Bearing& bearing) {
  constexpr double kOpposite = -1 + 1e-9;
  const Vec centre = stage.centreOf(circle);
  const double radius = stage.radiusOf(circle);
  const Vec drift = stage.fixed[wall].motion.velocity;

  double width = kNever;
  for (const PieceRef ref :
       stage.piecesNear(stage.walls, Region::disc(centre, radius * (1 + kWedgePlay)))) {
    if (stage.fixed[ref.shape].motion.velocity != drift || !stage.meets(circle, ref.shape, true)) {
      continue;
    }
    const Piece piece = stage.pieceOf(ref);
    const Bearing other = nearest(piece, centre, radius);
    // Within a ring that it is too big for, a distance is negative, and is no part of a width.
    if (dot(other.normal, bearing.normal) < kOpposite &&
        std::min(bearing.distance, other.distance) > 0) {
      width = std::min(width, bearing.distance + other.distance);
    }
    if (other.part == Part::kInside) width = std::min(width, 2 * piece.ringRadius);
  }
  if (width > radius * (2 + kWedgePlay)) return;

  const Wedge* old = stage.wedgeOf(circle);
  const double oldSpeed = old != nullptr ? old->speed : 0;
  const Vec velocity = stage.motionOf(circle).velocity;
  const double speed = dot(velocity - drift, bearing.normal);
  stage.addWedge({circle, bearing.normal, std::sqrt(speed * speed + oldSpeed * oldSpeed),
                  std::max(std::min(radius, width / 2) - kWedgeSlack * radius, width / 4), drift,
                  stage.now + kTick},
                 velocity - bearing.normal * speed);
}

void loosen(Stage& stage, Slot circle, Slot wall, Vec normal) {
  const Vec centre = stage.centreOf(circle);
  const double radius = stage.radiusOf(circle);
  double room = radius;
  for (const PieceRef ref : stage.piecesNear(stage.walls, Region::disc(centre, radius))) {
    const double distance = nearest(stage.pieceOf(ref), centre, radius).distance;
    if (distance > 0 && stage.meets(circle, ref.shape, true)) room = std::min(room, distance);
  }
  const Vec drift = stage.fixed[wall].motion.velocity;
  stage.addWedge({circle, normal, 0, room * (1 - kWedgeSlack), drift, stage.now + kTick}, drift);
}

}  // namespace carom
