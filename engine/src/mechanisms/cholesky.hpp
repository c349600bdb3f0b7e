#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <span>
#include <vector>

#include "mechanisms/ordering.hpp"

namespace carom {

/// What a node has of anything that goes with its motion: along x, along y, and at its rim.
using Triple = std::array<double, 3>;

/// A sparse, symmetric and positive matrix of small blocks, and then its factor L·Lᵀ. The blocks
/// are 2 by 2, or 3 by 3 where rims matter.
template <int kSize>
class Cholesky {
 public:
  /// Starts a matrix that is all zero.
  void clear(const Ordering& ordering) {
    diagonal_.resize(ordering.nodes().size());
    lower_.resize(ordering.blocks().size());
    for (Block& block : diagonal_) block = {};
    for (Block& block : lower_) block = {};
  }

  /// Adds `weight`·u·vᵀ to the block of a node, or to one under the diagonal.
  void addToNode(Slot node, double weight, const Triple& u) { add(diagonal_[node], weight, u, u); }
  void addToBlock(Slot block, double weight, const Triple& u, const Triple& v) {
    add(lower_[block], weight, u, v);
  }

  /// Adds each node's `masses` to its diagonal, and factorises. No pivot is truly less than that
  /// mass, so one that rounding has made so is put back.
  void factorise(const Ordering& ordering, std::span<const Triple> masses) {
    const Slot* update = ordering.updates().data();
    const Slot* start = ordering.starts().data();
    for (const Slot node : ordering.nodes()) {
      Block& pivot = diagonal_[node];
      factoriseBlock(pivot, masses[node]);
      for (Slot block = start[0]; block < start[1]; ++block) {
        Block& own = lower_[block];
        forEachIndex([&](int row) { solveLower(pivot, own[row]); });
        subtract(diagonal_[ordering.blocks()[block]], own, own);
        for (Slot upper = start[0]; upper < block; ++upper)
          subtract(lower_[*update++], own, lower_[upper]);
      }
      ++start;
    }
  }

  /// Replaces the right-hand side, by node, with the solution.
  void solve(const Ordering& ordering, std::span<Triple> values) const {
    const std::span<const Slot> nodes = ordering.nodes();
    const Slot* const starts = ordering.starts().data();
    const Slot* const blocks = ordering.blocks().data();
    for (std::size_t turn = 0; turn < nodes.size(); ++turn) {
      Triple own = values[nodes[turn]];
      solveLower(diagonal_[nodes[turn]], own);
      values[nodes[turn]] = own;
      for (Slot block = starts[turn]; block < starts[turn + 1]; ++block) {
        Triple& later = values[blocks[block]];
        forEachEntry([&](int i, int j) { later[i] -= lower_[block][i][j] * own[j]; });
      }
    }
    for (std::size_t turn = nodes.size(); turn-- > 0;) {
      Triple own = values[nodes[turn]];
      for (Slot block = starts[turn]; block < starts[turn + 1]; ++block) {
        const Triple& later = values[blocks[block]];
        forEachEntry([&](int i, int j) { own[j] -= lower_[block][i][j] * later[i]; });
      }
      solveUpper(diagonal_[nodes[turn]], own);
      values[nodes[turn]] = own;
    }
  }

 private:
  using Block = std::array<std::array<double, kSize>, kSize>;

  template <class Visit>
  [[gnu::always_inline]] static void forEachIndex(Visit visit) {
#pragma GCC unroll 3
    for (int index = 0; index < kSize; ++index) visit(index);
  }
  template <class Visit>
  [[gnu::always_inline]] static void forEachEntry(Visit visit) {
    forEachIndex([&](int row) { forEachIndex([&](int column) { visit(row, column); }); });
  }

  [[gnu::always_inline]] static void add(Block& block, double weight, const Triple& u,
                                         const Triple& v) {
    forEachEntry([&](int i, int j) { block[i][j] += weight * u[i] * v[j]; });
  }
  /// Takes a·bᵀ from a block.
  [[gnu::always_inline]] static void subtract(Block& block, const Block& a, const Block& b) {
    Block product{};
    forEachEntry(
        [&](int i, int j) { forEachIndex([&](int k) { product[i][j] += a[i][k] * b[j][k]; }); });
    forEachEntry([&](int i, int j) { block[i][j] -= product[i][j]; });
  }

  /// Leaves its lower triangle, with one over each entry of the diagonal.
  [[gnu::always_inline]] static void factoriseBlock(Block& block, const Triple& masses) {
    forEachIndex([&](int j) {
      block[j][j] = 1 / std::sqrt(std::max(block[j][j], 0.0) + masses[j]);
      forEachIndex([&](int i) { block[i][j] *= i > j ? block[j][j] : 1; });
      forEachEntry([&](int i, int k) {
        if (k > j && i >= k) block[i][k] -= block[i][j] * block[k][j];
      });
    });
  }
  template <class Vector>
  [[gnu::always_inline]] static void solveLower(const Block& factor, Vector& vector) {
    forEachEntry([&](int i, int j) {
      if (j < i) vector[i] -= factor[i][j] * vector[j];
      if (j == i) vector[i] *= factor[i][i];
    });
  }
  [[gnu::always_inline]] static void solveUpper(const Block& factor, Triple& vector) {
    forEachEntry([&](int row, int column) {
      const int i = kSize - 1 - row;
      const int j = kSize - 1 - column;
      if (j > i) vector[i] -= factor[j][i] * vector[j];
      if (j == i) vector[i] *= factor[i][i];
    });
  }

  std::vector<Block> diagonal_, lower_;
};

}  // namespace carom
