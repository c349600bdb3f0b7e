#include "queries/solids.hpp"

#include <algorithm>
#include <numbers>
#include <vector>

#include "carom/limits.hpp"
#include "stage/circle_edits.hpp"

namespace carom {
namespace {

/// The first that a circle would be inside, were its centre there.
Slot solidAround(const Stage& stage, Slot circle, Vec centre) {
  for (const PieceRef area : stage.piecesNear(stage.index.areas, Region::disc(centre, 0))) {
    const FixedShape& shape = stage.fixed[area.shape];
    if (shape.manner.isSolid && stage.isWallTo(circle, area.shape) &&
        shape.outline.touches(centre, 0, shape.course.poseAt(stage.now)))
      return area.shape;
  }
  return kNoSlot;
}

/// Where it would rest against the outside of each piece, nearest first.
std::vector<Vec> exitsOf(const Stage& stage, Slot solid, Vec centre, double radius) {
  constexpr int kWaysRound = 16;
  const FixedShape& shape = stage.fixed[solid];
  const Pose pose = shape.course.poseAt(stage.now);
  std::vector<Vec> exits;
  for (std::uint32_t index = 0; index < shape.outline.pieceCount(); ++index) {
    const Piece piece = shape.outline.piece(index, pose);
    const ClosestPoint closest = closestOn(piece, centre, 0);
    const Vec way = piece.isRound()
                        ? directionOf(centre - piece.centre, length(centre - piece.centre))
                        : closest.normal;
    for (int turn = 0; piece.isRound() && turn < kWaysRound; ++turn) {
      const Vec heading = turned(way, directionAt(2 * std::numbers::pi * turn / kWaysRound));
      exits.push_back(piece.centre + heading * (piece.radius + radius));
    }
    if (piece.isRound()) continue;
    const Vec foot = centre - way * (closest.distance + piece.thickness);
    for (const double side : {-1.0, 1.0})
      exits.push_back(foot + way * (side * (piece.thickness + radius)));
  }
  std::ranges::stable_sort(exits, {}, [&](Vec exit) { return lengthSquared(exit - centre); });
  return exits;
}

bool crossesAWall(const Stage& stage, Slot circle, Vec from, Vec to) {
  return std::ranges::any_of(stage.piecesNear(stage.index.walls, {from, to, 0}), [&](PieceRef ref) {
    return !stage.fixed[ref.shape].manner.isSolid && stage.isWallTo(circle, ref.shape) &&
           firstImpact(stage.pieceOf(ref), {{from, to - from}}, 0, 1).time <= 1;
  });
}

Vec wayOut(const Stage& stage, Slot circle, Slot solid) {
  const Vec centre = stage.centreOf(circle);
  const std::vector<Vec> exits = exitsOf(stage, solid, centre, stage.radiusOf(circle));
  const auto isFree = [&](Vec place) { return solidAround(stage, circle, place) == kNoSlot; };
  for (const bool mayCross : {false, true}) {
    for (const Vec exit : exits) {
      if (isFree(exit) && (mayCross || !crossesAWall(stage, circle, centre, exit))) return exit;
    }
  }
  // Other solids lie all round this one, so it goes on through them.
  const Vec way = directionOf(exits.back() - centre, length(exits.back() - centre));
  double distance = stage.radiusOf(circle);
  while (!isFree(centre + way * distance)) distance *= 1.125;
  return centre + way * distance;
}

}  // namespace

void emptySolids(Stage& stage) {
  if (stage.census.solids == 0) return;
  for (const Slot circle : stage.edits.circles()) {
    if (!stage.circles.bodies[circle].isAlive() || (stage.edits.changesOf(circle) & ~kSteered) == 0)
      continue;
    const Slot solid = solidAround(stage, circle, stage.centreOf(circle));
    if (solid == kNoSlot) continue;
    if (const Vec place = wayOut(stage, circle, solid); limits::allows(place))
      placeCircle(stage, circle, place);
  }
}

}  // namespace carom
