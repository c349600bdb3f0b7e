#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "index/lattice.hpp"
#include "support/list.hpp"
#include "support/slot.hpp"

namespace carom {

/// An endless lattice wrapped onto a finite table of chains. A node is any struct with a `cell`
/// and a `next`. Cells far apart may share a chain, which costs time and never correctness.
template <class Node>
class CellTable {
 public:
  using Nodes = List<Node>;

  /// The table has up to `roominess` chains for each node.
  CellTable(double cellSize, std::uint32_t roominess) : lattice_(cellSize), roominess_(roominess) {}

  [[nodiscard]] const Lattice& lattice() const { return lattice_; }
  [[nodiscard]] std::uint32_t population() const { return population_; }
  [[nodiscard]] const Slot& head(Cell cell) const { return heads_[chainOf(cell)]; }

  [[nodiscard]] const CellBox& extent() const { return extent_; }

  /// Calls `visit(head)` for the cell and the eight around it.
  template <class Visit>
  [[gnu::always_inline]] void forEachHeadAround(Cell cell, Visit&& visit) const {
    const Slot* const heads = heads_.data();
    const std::uint32_t mask = mask_;
    const std::uint32_t stride = stride_;
    const std::uint32_t corner = chainOf({cell.column - 1, cell.row - 1});
#pragma GCC unroll 9
    for (std::uint32_t index = 0; index < 9; ++index) {
      visit(heads[(corner + index / 3 * stride + index % 3) & mask]);
    }
  }

  /// The same for the three of those that are new to whatever came to the cell by this step, which
  /// is along a row or a column.
  template <class Visit>
  [[gnu::always_inline]] void forEachHeadAhead(Cell cell, Cell step, Visit&& visit) const {
    const Slot* const heads = heads_.data();
    const std::uint32_t mask = mask_;
    const std::uint32_t middle = chainOf(cell + step);
    const std::uint32_t across = chainOf({step.row, step.column});
    visit(heads[(middle - across) & mask]);
    visit(heads[middle]);
    visit(heads[(middle + across) & mask]);
  }

  /// Whether the box is at most `kNarrow` cells each way, and no two of them share a chain.
  [[nodiscard]] bool isNarrow(const CellBox& box) const {
    return keepsNarrowBoxesApart_ && std::max(box.columns(), box.rows()) <= kNarrow;
  }

  /// Calls `visit(head)` for the cells of a narrow box, and with `kNoSlot` to fill each row up to
  /// `kNarrow`: a loop that always has the same length is never mispredicted.
  template <class Visit>
  [[gnu::always_inline]] void forEachHeadIn(const CellBox& box, Visit&& visit) const {
    const Slot* const heads = heads_.data();
    const std::uint32_t mask = mask_;
    const auto columns = box.last.column - box.first.column;
    for (Cell first = box.first; first.row <= box.last.row; ++first.row) {
      const std::uint32_t chain = chainOf(first);
#pragma GCC unroll 4
      for (std::int32_t index = 0; index < kNarrow; ++index) {
        visit(heads[(chain + index) & mask] | static_cast<Slot>((columns - index) >> 31));
      }
    }
  }

  void add(Nodes& nodes, Slot node) {
    if (population_ >= capacity_) refit(nodes);
    ++population_;
    extent_.include(nodes[node].cell);
    link(nodes.data(), node);
  }

  void remove(Nodes& nodes, Slot node) {
    unlink(nodes.data(), node);
    if (--population_ == 0) extent_ = {};
  }

  void move(Nodes& nodes, Slot node, Cell to) {
    unlink(nodes.data(), node);
    nodes[node].cell = to;
    extent_.include(to);
    link(nodes.data(), node);
  }

  /// Sizes and wraps the table to suit what is in it now.
  void refit(Nodes& nodes) {
    const std::uint32_t count = std::max<std::uint32_t>(population_, 8);
    const double cells =
        std::max(2.0 * count, (extent_.columns() + kNarrow + 1.0) * (extent_.rows() + kNarrow));
    const std::uint32_t size =
        std::bit_ceil(static_cast<std::uint32_t>(std::min<double>(cells, count * roominess_)));
    const Slots oldHeads = std::exchange(heads_, Slots(size, kNoSlot));
    mask_ = size - 1;
    capacity_ = 2 * count;

    // Where the rows fit end to end, no two cells share a chain. Otherwise a stride in the golden
    // ratio to the table spreads clusters of any shape most evenly.
    const bool fits = cells <= size && extent_.area() > count / 2.0;
    stride_ =
        (fits ? extent_.columns() + kNarrow : static_cast<std::uint32_t>(size * 0.6180339887)) | 1;
    keepsNarrowBoxesApart_ = true;
    for (std::int32_t rows = 1; rows < kNarrow; ++rows) {
      keepsNarrowBoxesApart_ &= chainOf({kNarrow - 1, rows}) > 2 * (kNarrow - 1);
    }
    for (Slot node : oldHeads) {
      while (node != kNoSlot) link(nodes.data(), std::exchange(node, nodes[node].next));
    }
  }

  /// Appends, once each, the nodes in the cells that the region touches, and maybe others. It
  /// gives up on a chain after `mostPerChain` nodes. Gives the number of chains looked at.
  std::uint32_t gather(const Nodes& nodes, const Region& region, Slots& found,
                       std::uint32_t mostPerChain = kNoSlot) const {
    const CellBox box = lattice_.boxAround(region, extent_);
    if (box.area() == 0) return 0;
    if (isOneToOne()) return gatherUnshared(nodes, region, box, found, mostPerChain);
    const auto walk = [&, all = nodes.data()](Slot node, auto isWanted) {
      for (std::uint32_t left = mostPerChain; node != kNoSlot && left > 0; --left) {
        if (isWanted(all[node].cell)) found.push_back(node);
        node = all[node].next;
      }
    };
    const auto chains = static_cast<double>(heads_.size());
    if (box.area() > chains && lattice_.countCells(region, box) > chains) {
      for (const Slot first : heads_) walk(first, [&](Cell cell) { return box.contains(cell); });
      return mask_;
    }
    std::uint32_t cells = 0;
    lattice_.forEachCell(region, box, [&](Cell wanted) {
      ++cells;
      walk(head(wanted), [wanted](Cell cell) { return cell == wanted; });
    });
    return cells;
  }

  /// Takes a node out of its chain and clears its `next`, though it still counts as filed. `link`
  /// puts it back.
  void unlink(Node* nodes, Slot node) {
    Slot* link = &heads_[chainOf(nodes[node].cell)];
    while (*link != node) link = &nodes[*link].next;
    *link = std::exchange(nodes[node].next, kNoSlot);
  }

  void link(Node* nodes, Slot node) {
    nodes[node].next = std::exchange(heads_[chainOf(nodes[node].cell)], node);
  }

 private:
  static constexpr std::int32_t kNarrow = 4;

  [[nodiscard]] std::uint32_t chainOf(Cell cell) const {
    return (static_cast<std::uint32_t>(cell.column) +
            static_cast<std::uint32_t>(cell.row) * stride_) &
           mask_;
  }

  /// Whether each cell in use has a chain to itself.
  [[nodiscard]] bool isOneToOne() const {
    return static_cast<std::uint32_t>(extent_.columns()) <= stride_ &&
           std::uint64_t{stride_} * extent_.rows() <= heads_.size();
  }

  /// With no strangers in the chains, there is nothing to branch on.
  std::uint32_t gatherUnshared(const Nodes& nodes, const Region& region, const CellBox& box,
                               Slots& found, std::uint32_t mostPerChain) const {
    const Slot* const heads = heads_.data();
    const std::uint32_t mask = mask_;
    std::size_t next = found.size();
    std::uint32_t cells = 0;
    lattice_.forEachRun(region, box, [&](Cell first, std::uint32_t length) {
      Slot* const list = found.withRoomFor(length);
      std::size_t size = found.size();
      for (std::uint32_t chain = chainOf(first), end = chain + length; chain != end; ++chain) {
        list[size] = heads[chain & mask];
        size += countOf(list[size]);
      }
      found.setSize(size);
      cells += length;
    });
    // A link of every chain at a time.
    const Node* const all = nodes.data();
    for (; next < found.size() && mostPerChain > 1; --mostPerChain) {
      const std::size_t end = found.size();
      Slot* const list = found.withRoomFor(end - next);
      std::size_t size = end;
      for (; next < end; ++next) {
        const Slot node = all[list[next]].next;
        list[size] = node;
        size += countOf(node);
      }
      found.setSize(size);
    }
    return cells;
  }

  Lattice lattice_;
  Slots heads_ = Slots(1, kNoSlot);
  std::uint32_t mask_ = 0;
  std::uint32_t stride_ = 1;
  std::uint32_t population_ = 0;
  std::uint32_t capacity_ = 0;
  std::uint32_t roominess_;
  bool keepsNarrowBoxesApart_ = false;
  /// Every node is in here. It only grows, until the table is empty.
  CellBox extent_;
};

}  // namespace carom
