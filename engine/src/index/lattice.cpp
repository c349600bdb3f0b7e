#include "index/lattice.hpp"

#include <numbers>

#include "support/constants.hpp"

namespace carom {

double Lattice::countCells(const Region& region, const CellBox& box) const {
  const double radius = region.radius * inverse_ + 1;
  const double hole = std::max(0.0, region.hole * inverse_ - 1);
  const double way = length(region.to - region.from) * inverse_;
  return std::min(box.area(),
                  2 * radius * way + std::numbers::pi * (radius - hole) * (radius + hole));
}

Span Lattice::spanOf(const Region& region, const CellBox& box, std::int32_t row) const {
  // The slack covers rounding, which grows with the size of the region and its distance.
  const Vec way = region.to - region.from;
  const double slack =
      size_ * kCellSlack + 1e-14 * (std::abs(region.from.x) + std::abs(way.x) + std::abs(way.y) +
                                    std::abs(region.from.y) + region.radius);
  const double radius = region.radius + slack;
  const double bottom = row * size_ - region.from.y;
  const double top = bottom + size_;

  // The stretch of the way that comes within a radius of the row.
  Double2 along{0, 1};
  if (std::abs(way.y) > size_)
    along =
        lesser(greater(Double2{bottom - radius, top + radius} / way.y, Double2{}), Double2{1, 1});
  along *= way.x;
  if (along[1] < along[0]) along = Double2{along[1], along[0]};

  // Half the chords that the row cuts from the disc, at its widest, and from the hole, at its
  // least.
  const Double2 sizes{radius, greater(region.hole - slack, 0.0)};
  const Double2 heights = greater(greater(Double2{bottom - greater(0.0, way.y), top},
                                          Double2{lesser(0.0, way.y) - top, -bottom}),
                                  Double2{});
  const Double2 chords = squareRoot(greater((sizes - heights) * (sizes + heights), Double2{}));
  const auto [first, last] = indicesOf(region.from.x + along + Double2{-chords[0], chords[0]});
  const auto [beforeHole, afterHole] = indicesOf(region.from.x + Double2{-chords[1], chords[1]});

  const Span span{std::max(box.first.column, first), std::min(box.last.column, last)};
  const std::int32_t holeFirst = beforeHole + 1;
  const std::int32_t holeLast = afterHole - 1;
  if (holeFirst > holeLast) return span;
  if (holeFirst <= span.first) return {std::max(span.first, holeLast + 1), span.last};
  return {span.first, span.last, holeFirst, holeLast};
}

}  // namespace carom
