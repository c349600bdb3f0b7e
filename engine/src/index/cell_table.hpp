#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "index/lattice.hpp"
#include "support/archive.hpp"
#include "support/slot.hpp"

namespace carom {

/// An endless lattice wrapped onto a finite table of chains. A node is any struct with a `cell`
/// and a `next`. Cells far apart may share a chain, which costs time and never correctness.
template <class Node>
class CellTable {
 public:
  using Nodes = std::vector<Node>;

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

  [[gnu::always_inline]] void move(Nodes& nodes, Slot node, Cell to) {
    unlink(nodes.data(), node);
    nodes[node].cell = to;
    extent_.include(to);
    link(nodes.data(), node);
  }

  /// Sizes and wraps the table to suit what is in it now.
  void refit(Nodes& nodes) {
    const std::uint32_t count = std::max<std::uint32_t>(population_, 8);
    const double cells =
        std::max(2.0 * count, (extent_.columns() + kBorder + 1.0) * (extent_.rows() + kBorder));
    const std::uint32_t size =
        std::bit_ceil(static_cast<std::uint32_t>(std::min<double>(cells, count * roominess_)));
    const Slots oldHeads = std::exchange(heads_, Slots(size, kNoSlot));
    mask_ = size - 1;
    capacity_ = 2 * count;

    // Where the rows fit end to end, no two cells share a chain. Otherwise a stride in the golden
    // ratio to the table spreads clusters of any shape most evenly.
    const bool fits = cells <= size && extent_.area() > count / 2.0;
    stride_ =
        (fits ? extent_.columns() + kBorder : static_cast<std::uint32_t>(size * 0.6180339887)) | 1;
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

  /// The same for a cell and the eight around it. A table of few chains may give a node twice.
  void gatherAround(const Nodes& nodes, Cell cell, Slots& found, std::uint32_t mostPerChain) const {
    const std::size_t first = found.size();
    std::size_t size = first;
    Slot* const list = withRoomFor(found, size + 9);
    forEachHeadAround(cell, [&](Slot head) {
      list[size] = head;
      size += countOf(head);
    });
    followChains(nodes, first, size, found, mostPerChain);
  }

  /// Takes a node out of its chain and clears its `next`, though it still counts as filed. `link`
  /// puts it back.
  [[gnu::always_inline]] void unlink(Node* nodes, Slot node) {
    Slot* link = &heads_[chainOf(nodes[node].cell)];
    while (*link != node) link = &nodes[*link].next;
    *link = std::exchange(nodes[node].next, kNoSlot);
  }

  [[gnu::always_inline]] void link(Node* nodes, Slot node) {
    nodes[node].next = std::exchange(heads_[chainOf(nodes[node].cell)], node);
  }

  /// Appends every node, in an order in which `add` would link them up as they are.
  void list(const Nodes& nodes, Slots& all) const {
    for (const Slot first : heads_) {
      const auto start = static_cast<std::ptrdiff_t>(all.size());
      for (Slot node = first; node != kNoSlot; node = nodes[node].next) all.push_back(node);
      std::reverse(all.begin() + start, all.end());
    }
  }

  /// How it is wrapped, without its nodes. One that is read is for up to `mostNodes`.
  void transferLayout(Archive& archive, std::size_t mostNodes) {
    archive(mask_, stride_, capacity_, extent_.first.column, extent_.first.row, extent_.last.column,
            extent_.last.row);
    archive.require(mask_ < 2 * roominess_ * (mostNodes + 8) && (mask_ & (mask_ + 1)) == 0 &&
                        CellBox::everything().contains(extent_.first) &&
                        CellBox::everything().contains(extent_.last),
                    "an impossible grid");
    if (archive.isReading()) heads_.assign(mask_ + 1, kNoSlot);
  }

 private:
  /// Columns and rows to spare, so that the cells around those in use share no chain with them.
  static constexpr std::int32_t kBorder = 4;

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
    const std::size_t first = found.size();
    std::size_t size = first;
    std::uint32_t cells = 0;
    lattice_.forEachRun(region, box, [&](Cell start, std::uint32_t length) {
      Slot* const list = withRoomFor(found, size + length);
      for (std::uint32_t chain = chainOf(start), end = chain + length; chain != end; ++chain) {
        list[size] = heads[chain & mask];
        size += countOf(list[size]);
      }
      cells += length;
    });
    followChains(nodes, first, size, found, mostPerChain);
    return cells;
  }

  static Slot* withRoomFor(Slots& list, std::size_t size) {
    if (size > list.size()) list.resize(size + 16);
    return list.data();
  }

  /// Appends the rest of the chains whose heads are `found` from `next` to `size`, a link of every
  /// chain at a time.
  static void followChains(const Nodes& nodes, std::size_t next, std::size_t size, Slots& found,
                           std::uint32_t mostPerChain) {
    const Node* const all = nodes.data();
    for (; next < size && mostPerChain > 1; --mostPerChain) {
      const std::size_t end = size;
      Slot* const list = withRoomFor(found, 2 * end - next);
      for (; next < end; ++next) {
        const Slot node = all[list[next]].next;
        list[size] = node;
        size += countOf(node);
      }
    }
    found.resize(size);
  }

  Lattice lattice_;
  Slots heads_ = Slots(1, kNoSlot);
  std::uint32_t mask_ = 0;
  std::uint32_t stride_ = 1;
  std::uint32_t population_ = 0;
  std::uint32_t capacity_ = 0;
  std::uint32_t roominess_;
  /// Every node is in here. It only grows, until the table is empty.
  CellBox extent_;
};

}  // namespace carom
