#include <algorithm>

#include "queries/circle_pairs.hpp"
#include "queries/queries.hpp"
#include "queries/wall_guard.hpp"

namespace carom {
namespace {

bool touchesPiece(const Stage& stage, Slot circle, PieceRef ref, double gap) {
  const auto [centre, velocity] = stage.motionOf(circle);
  const double radius = stage.radiusOf(circle);
  const FixedShape& shape = stage.fixed[ref.shape];
  const ClosestPoint closest = closestOn(stage.pieceOf(ref), centre, radius);
  if (!stage.isWallTo(circle, ref.shape) || closest.distance > (1 + gap) * radius) return false;
  const double parting = dot(velocity - shape.course.velocityAt(centre, stage.now), closest.normal);
  const bool isComingOut = shape.manner.isOneWay && parting * kSubstep > kTouchGap * radius;
  return !isComingOut && !isPassingThrough(shape, ref.piece, centre, radius, stage.now);
}

}  // namespace

bool isWithinGap(const Stage& stage, Slot circle, ShapeRef other, double gap) {
  if (!other.isFixed)
    return overlapOf(stage, circle, other.slot) >= -gap && stage.meets(circle, other.slot, false);
  const Region region = Region::disc(stage.centreOf(circle), (1 + gap) * stage.radiusOf(circle));
  return std::ranges::any_of(stage.piecesNear(stage.index.walls, region), [&](PieceRef ref) {
    return ref.shape == other.slot && touchesPiece(stage, circle, ref, gap);
  });
}

std::vector<Id> shapesTouching(const Stage& stage, ShapeRef shape, const IsHeld& isHeld) {
  const auto gapFor = [&](Slot circle, ShapeRef other) {
    return isHeld(circle, other) ? kPartedGap : kTouchGap;
  };
  std::vector<Id> ids;
  if (shape.isFixed) {
    for (Slot piece = 0; piece < stage.fixed[shape.slot].outline.pieceCount(); ++piece) {
      const PieceRef ref{shape.slot, piece};
      const double margin = kPartedGap * stage.index.scale.radius;
      for (const Slot circle : stage.circlesNear(Region::around(stage.pieceOf(ref), margin))) {
        if (touchesPiece(stage, circle, ref, gapFor(circle, shape)))
          ids.push_back(stage.circles.ids[circle]);
      }
    }
  } else {
    const Slot circle = shape.slot;
    const Region region =
        Region::disc(stage.centreOf(circle), (1 + kPartedGap) * stage.radiusOf(circle));
    for (const Slot other : stage.circlesNear(region)) {
      if (other != circle &&
          isWithinGap(stage, circle, {other, false}, gapFor(circle, {other, false}))) {
        ids.push_back(stage.circles.ids[other]);
      }
    }
    for (const PieceRef ref : stage.piecesNear(stage.index.walls, region)) {
      if (touchesPiece(stage, circle, ref, gapFor(circle, {ref.shape, true})))
        ids.push_back(stage.fixed[ref.shape].id);
    }
  }
  std::ranges::sort(ids);
  ids.erase(std::unique(ids.begin(), ids.end()), ids.end());
  return ids;
}

}  // namespace carom
