#pragma once

#include <cstdint>

#include "carom/limits.hpp"
#include "index/lattice.hpp"
#include "support/constants.hpp"
#include "support/lanes.hpp"

namespace carom {

/// Just short of the limit, so that a circle stopped there is still within it.
inline constexpr double kRoomLimit = limits::kMagnitude * (1 - 1e-12);

/// Where a circle's centre may go without an event.
struct Room {
  Double2 low;
  Double2 high;

  static Room in(const Lattice& lattice, Cell cell) {
    const Double2 corner{static_cast<double>(cell.column), static_cast<double>(cell.row)};
    return {
        greater((corner - kCellSlack) * lattice.cellSize(), everyLane<Double2>(-kRoomLimit)),
        lesser((corner + (1 + kCellSlack)) * lattice.cellSize(), everyLane<Double2>(kRoomLimit))};
  }

  /// The coordinate of the left, right, bottom or top.
  [[nodiscard]] double side(std::uint8_t which) const {
    const Double2 corner = (which & 1) != 0 ? high : low;
    return which < 2 ? corner[0] : corner[1];
  }
};

}  // namespace carom
