#include <cstdlib>

#include "index/circle_grid.hpp"
#include "index/scale.hpp"

namespace carom {

void CircleGrid::transfer(Archive& archive, Bodies& bodies, const std::vector<Disc>& discs) {
  auto count = static_cast<Slot>(levels_.size());
  archive.slot(count, kMostLevels + 1);
  std::vector<std::uint8_t> isFiled(bodies.size());
  for (std::uint32_t level = 0; level < count; ++level) {
    const Lattice lattice = levels_.latticeAt(level);
    levels_[level].transferLayout(archive, bodies.size());
    archive.bounded(largest_[level]);
    archive.require(largest_[level] >= 0 && largest_[level] < lattice.cellSize(), "a wrong grid");

    Slots slots;
    levels_[level].list(bodies, slots);
    slots.resize(archive.count(slots.size(), sizeof(Slot)));
    for (Slot& slot : slots) {
      archive.slot(slot, bodies.size());
      Body& body = bodies[slot];
      archive(body.cell.column, body.cell.row);
      if (!archive.isReading()) continue;
      const Cell own = lattice.cellAt(discs[slot].centre);
      const auto isNear = [](std::int64_t a, std::int64_t b) { return std::abs(a - b) <= 2; };
      archive.require(body.isAlive() && isFiled[slot]++ == 0 &&
                          CellBox::everything().contains(body.cell) &&
                          isNear(own.column, body.cell.column) && isNear(own.row, body.cell.row) &&
                          discs[slot].radius <= largest_[level],
                      "a circle that is wrongly filed");
      body.level = level;
      levels_.add(bodies, slot);
    }
  }
  for (Slot slot = 0; slot < bodies.size(); ++slot) {
    archive.require(isFiled[slot] == countIf(bodies[slot].isAlive()), "a circle that is not filed");
  }
}

}  // namespace carom
