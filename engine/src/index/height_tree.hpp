#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "carom/vec.hpp"
#include "tuning.hpp"

namespace carom {

/// Finds the edges of a polygon that come between two heights. Edges that follow each other lie
/// near each other, so it is a binary tree over runs of them. It is built when first asked.
class HeightTree {
 public:
  /// Calls `visit(edge)` for those, and maybe others, of the first `count` edges.
  template <class Visit>
  void forEachBetween(std::span<const Vec> vertices, std::uint32_t count, double low, double high,
                      Visit visit) const {
    const std::uint32_t leaves = std::bit_ceil((count + kRun - 1) / kRun);
    if (leaves > 1 && ranges_.empty()) build(vertices, count, leaves);
    for (std::uint32_t node = 1; node > 0;) {
      const bool isNear = leaves == 1 || (ranges_[node].low <= high && ranges_[node].high >= low);
      if (isNear && node < leaves) {
        node *= 2;
        continue;
      }
      const std::uint32_t first = (node - leaves) * kRun;
      for (std::uint32_t edge = first; isNear && edge < std::min(first + kRun, count); ++edge) {
        visit(edge);
      }
      // Up past every right child, and then across.
      node >>= std::countr_one(node);
      node += node > 0 ? 1 : 0;
    }
  }

  /// It follows from the vertices, so it tells no two outlines apart.
  friend bool operator==(const HeightTree& /*a*/, const HeightTree& /*b*/) { return true; }

 private:
  static constexpr std::uint32_t kRun = 4;

  struct Range {
    double low = kNever;
    double high = -kNever;
  };

  void build(std::span<const Vec> vertices, std::uint32_t count, std::uint32_t leaves) const {
    ranges_.resize(2 * std::size_t{leaves});
    for (std::uint32_t edge = 0; edge < count; ++edge) {
      const auto [low, high] =
          std::minmax(vertices[edge].y, vertices[(edge + 1) % vertices.size()].y);
      for (std::uint32_t node = leaves + edge / kRun; node > 0; node /= 2) {
        ranges_[node] = {std::min(ranges_[node].low, low), std::max(ranges_[node].high, high)};
      }
    }
  }

  mutable std::vector<Range> ranges_;
};

}  // namespace carom
