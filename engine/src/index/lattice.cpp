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
  const double slack = size_ * kCellSlack + 1e-14 * (std::abs(region.from.x) + length(way) +
                                                     std::abs(region.from.y) + region.radius);
  const double radius = region.radius + slack;
  const double bottom = row * size_ - region.from.y;
  const double top = bottom + size_;

  // The stretch of the way that comes within a radius of the row, widened by the disc's chord.
  double enter = 0;
  double leave = 1;
  if (way.y != 0) {
    enter = std::clamp((bottom - radius) / way.y, 0.0, 1.0);
    leave = std::clamp((top + radius) / way.y, 0.0, 1.0);
  }
  const auto halfChord = [](double size, double height) {
    return std::sqrt(std::max(0.0, (size - height) * (size + height)));
  };
  const double height = std::max({0.0, bottom - std::max(0.0, way.y), std::min(0.0, way.y) - top});
  const double chord = halfChord(radius, height);
  const double x = region.from.x;
  Span span{std::max(box.first.column, indexOf(x + std::min(way.x * enter, way.x * leave) - chord)),
            std::min(box.last.column, indexOf(x + std::max(way.x * enter, way.x * leave) + chord))};

  if (region.hole <= slack) return span;
  const double holeChord = halfChord(region.hole - slack, std::max(top, -bottom));
  const std::int32_t holeFirst = indexOf(x - holeChord) + 1;
  const std::int32_t holeLast = indexOf(x + holeChord) - 1;
  if (holeFirst > holeLast) return span;
  if (holeFirst <= span.first) return {std::max(span.first, holeLast + 1), span.last};
  return {span.first, span.last, holeFirst, holeLast};
}

}  // namespace carom
