#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <utility>

#include "index/region.hpp"
#include "support/lanes.hpp"

namespace carom {

struct Cell {
  std::int32_t column = 0;
  std::int32_t row = 0;

  friend bool operator==(Cell, Cell) = default;
  friend Cell operator+(Cell a, Cell b) { return {a.column + b.column, a.row + b.row}; }
};

/// Nothing is filed further out, so that sums of coordinates fit in 32 bits.
inline constexpr std::int32_t kFarthestCell = (1 << 30) - 2;

/// The cells from `first` to `last`, both included. It starts empty.
struct CellBox {
  Cell first{kFarthestCell, kFarthestCell};
  Cell last{-kFarthestCell, -kFarthestCell};

  static CellBox everything() { return {CellBox{}.last, CellBox{}.first}; }

  void include(Cell cell) {
    first = {std::min(first.column, cell.column), std::min(first.row, cell.row)};
    last = {std::max(last.column, cell.column), std::max(last.row, cell.row)};
  }

  [[nodiscard]] bool contains(Cell cell) const {
    return cell.column >= first.column && cell.column <= last.column && cell.row >= first.row &&
           cell.row <= last.row;
  }

  [[nodiscard]] CellBox within(const CellBox& other) const {
    return {{std::max(first.column, other.first.column), std::max(first.row, other.first.row)},
            {std::min(last.column, other.last.column), std::min(last.row, other.last.row)}};
  }

  [[nodiscard]] std::int32_t columns() const { return std::max(0, last.column - first.column + 1); }
  [[nodiscard]] std::int32_t rows() const { return std::max(0, last.row - first.row + 1); }
  [[nodiscard]] double area() const { return static_cast<double>(columns()) * rows(); }
};

/// The columns of one row that a region touches: `first` to `last`, less those in its hole.
struct Span {
  std::int32_t first;
  std::int32_t last;
  std::int32_t holeFirst = kFarthestCell + 1;
  std::int32_t holeLast = 0;
};

/// In the first two lanes, the columns or rows of two coordinates that are in cells.
inline Whole4 indicesOf(Double2 cells) {
  // Adding 1.5 × 2^52 rounds to a whole number, and leaves that in the low bits.
  constexpr double kRounder = 0x1.8p52;
  const auto farthest = everyLane<Double2>(double{kFarthestCell});
  const Double2 kept = lesser(greater(cells, -farthest), farthest);
  const Double2 nearest = kept + kRounder;
  const auto floors =
      std::bit_cast<Whole4>(std::bit_cast<Whole2>(nearest) + (kept < nearest - kRounder));
  return __builtin_shufflevector(floors, floors, 0, 2, 0, 2);
}

/// A region, measured in cells and ready to be cut into rows.
struct Rows {
  Vec from, way;
  /// The disc's radius and the hole's.
  Double2 sizes;

  static Rows of(const Region& region, double perCell);
  [[nodiscard]] Span spanOf(const CellBox& box, std::int32_t row) const;
};

/// The plane, cut into squares.
class Lattice {
 public:
  explicit Lattice(double cellSize) : size_(cellSize), inverse_(1 / cellSize) {}

  [[nodiscard]] double cellSize() const { return size_; }
  [[nodiscard]] Cell cellAt(Vec point) const {
    const Whole4 indices = indicesOf(lanesOf(point) * inverse_);
    return {indices[0], indices[1]};
  }

  /// Whether the point has a cell, with room to spare.
  [[nodiscard]] bool reaches(Vec point) const {
    return std::max(std::abs(point.x), std::abs(point.y)) * inverse_ < kFarthestCell / 2.0;
  }

  /// The cells of `within` that the region's bounding box touches.
  [[nodiscard]] CellBox boxAround(const Region& region, const CellBox& within) const {
    return CellBox{cellAt(region.low()), cellAt(region.high())}.within(within);
  }

  /// The same for a square, by its middle and half its width.
  [[nodiscard]] CellBox boxAround(Vec middle, double half, const CellBox& within) const {
    return CellBox{cellAt(middle - Vec{half, half}), cellAt(middle + Vec{half, half})}.within(
        within);
  }

  /// About how many cells of the box the region touches.
  [[nodiscard]] double countCells(const Region& region, const CellBox& box) const;

  /// Calls `visit(first, length)` for runs of cells along the rows of the box: those that the
  /// region touches, and a few beside them.
  template <class Visit>
  void forEachRun(const Region& region, const CellBox& box, Visit visit) const {
    const bool isWorthTrimming = box.area() > 36;
    Rows rows;
    if (isWorthTrimming) rows = Rows::of(region, inverse_);
    for (std::int32_t row = box.first.row; row <= box.last.row; ++row) {
      Span span = isWorthTrimming ? rows.spanOf(box, row) : Span{box.first.column, box.last.column};
      while (span.first <= span.last) {
        visit(Cell{span.first, row}, std::min(span.last + 1, span.holeFirst) - span.first);
        span = {std::max(span.holeFirst, span.holeLast + 1), span.last};
      }
    }
  }

  template <class Visit>
  void forEachCell(const Region& region, const CellBox& box, Visit visit) const {
    forEachRun(region, box, [&](Cell cell, std::uint32_t length) {
      for (; length > 0; --length, ++cell.column) visit(cell);
    });
  }

 private:
  double size_;
  double inverse_;
};

}  // namespace carom
