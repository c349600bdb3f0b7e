#include <algorithm>

#include "queries/queries.hpp"
#include "support/sort.hpp"

namespace carom {
namespace {

template <class TouchesDisc, class TouchesOutline>
std::vector<Id> shapesIn(const Stage& stage, const Region& region, const Filter& filter,
                         TouchesDisc touchesDisc, TouchesOutline touchesOutline) {
  const auto wants = [&](Kind kind) { return filter.kind.value_or(kind) == kind; };
  const auto passes = [&](const Surface& surface) {
    return !filter.mask || (surface.group & *filter.mask) != 0;
  };
  std::vector<Id> ids;
  if (wants(Kind::kCircle)) {
    for (const Slot slot : stage.circlesNear(region)) {
      if (touchesDisc(stage.centreOf(slot), stage.radiusOf(slot)) &&
          passes(stage.circles.surfaces[slot])) {
        ids.push_back(stage.circles.ids[slot]);
      }
    }
  }
  for (const PieceRef area : stage.piecesNear(stage.areas, region)) {
    const FixedShape& shape = stage.fixed[area.shape];
    if (!wants(shape.kind()) || !passes(shape.surface)) continue;
    const Vec centre = shape.centreAt(stage.now);
    if (shape.kind() == Kind::kFixedCircle ? touchesDisc(centre, shape.outline.ringRadius)
                                           : touchesOutline(shape.outline, centre)) {
      ids.push_back(shape.id);
    }
  }
  sort(ids);
  return ids;
}

/// They miss each other only if an axis, or the edge's own line, separates them.
bool edgeTouchesRect(const Piece& edge, Vec low, Vec high) {
  const Region box = Region::around(edge, 0);
  if (box.high().x < low.x || box.low().x > high.x || box.high().y < low.y ||
      box.low().y > high.y) {
    return false;
  }
  const auto side = [&](Vec corner) { return cross(edge.to - edge.from, corner - edge.from); };
  const auto [least, most] =
      std::minmax({side(low), side(high), side({low.x, high.y}), side({high.x, low.y})});
  return least <= 0 && most >= 0;
}

}  // namespace

std::vector<Id> shapesInDisc(const Stage& stage, Vec centre, double radius, const Filter& filter) {
  return shapesIn(
      stage, Region::disc(centre, radius), filter,
      [&](Vec at, double size) {
        return lengthSquared(at - centre) <= (size + radius) * (size + radius);
      },
      [&](const Outline& outline, Vec at) { return outline.touches(centre, radius, at); });
}

std::vector<Id> shapesInRect(const Stage& stage, Vec low, Vec high, const Filter& filter) {
  return shapesIn(
      stage, regionOfRect(low, high), filter,
      [&](Vec at, double size) {
        const Vec closest{std::clamp(at.x, low.x, high.x), std::clamp(at.y, low.y, high.y)};
        return lengthSquared(at - closest) <= size * size;
      },
      [&](const Outline& outline, Vec at) {
        for (std::uint32_t index = 0; index < outline.pieceCount(); ++index) {
          if (edgeTouchesRect(outline.piece(index, at), low, high)) return true;
        }
        return outline.contains(low, at);
      });
}

}  // namespace carom
