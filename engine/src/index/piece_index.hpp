#pragma once

#include <cstdint>

#include "geometry/straight_impact.hpp"
#include "index/levels.hpp"
#include "index/region.hpp"

namespace carom {

/// One piece of one fixed shape.
struct PieceRef {
  Slot shape = kNoSlot;
  std::uint32_t piece = 0;

  friend auto operator<=>(const PieceRef&, const PieceRef&) = default;
};

/// A disc around a piece's region. It rules most pieces out before their shapes are loaded.
struct Bound {
  float x = 0, y = 0, radius = 0;

  static Bound of(const Region& region) {
    const Vec middle = (region.from + region.to) / 2;
    const double size = region.radius + length(region.to - middle);
    constexpr double kFloatRounding = 1e-6;
    return {static_cast<float>(middle.x), static_cast<float>(middle.y),
            static_cast<float>(size + kFloatRounding * (size + length(middle)))};
  }

  /// Whether a point that moves straight for this long is ever within `margin` of it: at the start,
  /// at the end, or at its nearest in between.
  [[nodiscard]] [[gnu::always_inline]] bool isReached(const Motion& point, double seconds,
                                                      double margin) const {
    const Vec offset = point.position - Vec{x, y};
    const double gap = lengthSquared(offset) - (radius + margin) * (radius + margin);
    const double rate = dot(offset, point.velocity);
    const double squared = lengthSquared(point.velocity);
    const double endRate = rate + squared * seconds;
    return (countIf(gap <= 0) | countIf(gap + (rate + endRate) * seconds <= 0) |
            (countIf(rate < 0) & countIf(endRate >= 0) & countIf(rate * rate >= squared * gap))) !=
           0;
  }
};

/// Finds pieces of fixed shapes. Each is listed in every cell that it comes near, on the finest
/// level where that takes few enough cells, so a long edge costs what its length does.
class PieceIndex {
 public:
  explicit PieceIndex(double finestCell = 1) : levels_(finestCell, 16) {}

  void add(PieceRef piece, const Region& region, double mostCells);
  void removeShape(Slot shape);
  void refit() { levels_.refit(entries_); }

  /// The pieces whose regions may touch this one, once each and in order, until the next call.
  [[nodiscard]] const std::vector<PieceRef>& near(const Region& region) const;

  /// Calls `visit(piece, bound)` for each piece whose region may touch this cell of the finest
  /// level.
  template <class Visit>
  [[gnu::always_inline]] void forEachAt(Cell finest, Visit visit) const {
    for (const std::uint32_t level : levels_.occupied()) {
      const Cell cell = cellOn(level, finest);
      for (Slot entry = levels_[level].head(cell); entry != kNoSlot; entry = entries_[entry].next) {
        if (entries_[entry].cell == cell) visit(entries_[entry].piece, entries_[entry].bound);
      }
    }
  }

  /// Calls `visit(head)` for the chains that `forEachAt` walks.
  template <class Visit>
  [[gnu::always_inline]] void forEachHeadAt(Cell finest, Visit visit) const {
    for (const std::uint32_t level : levels_.occupied())
      visit(levels_[level].head(cellOn(level, finest)));
  }

  /// False only if `forEachAt` would find nothing.
  [[nodiscard]] [[gnu::always_inline]] bool mayHaveAnyAt(Cell finest) const {
    Slot heads = kNoSlot;
    forEachHeadAt(finest, [&](Slot head) { heads &= head; });
    return heads != kNoSlot;
  }

 private:
  static Cell cellOn(std::uint32_t level, Cell finest) {
    const std::uint32_t shift = std::min(level, 31U);
    return {finest.column >> shift, finest.row >> shift};
  }

  struct Entry {
    PieceRef piece;
    Cell cell;
    Bound bound;
    Slot next = kNoSlot;
    /// The shape's next entry, or the next free one.
    Slot sibling = kNoSlot;
    std::uint32_t level = 0;
  };

  Levels<Entry> levels_;
  std::vector<Entry> entries_;
  Slots firstOfShape_;
  Slot firstFree_ = kNoSlot;
  mutable Slots foundEntries_;
  mutable std::vector<std::uint64_t> keys_;
  mutable std::vector<PieceRef> found_;
};

}  // namespace carom
