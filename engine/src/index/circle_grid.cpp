#include "index/circle_grid.hpp"

#include <algorithm>
#include <cstdlib>

#include "index/scale.hpp"
#include "tuning.hpp"

namespace carom {

[[gnu::noinline]] std::uint32_t CircleGrid::levelFor(Disc disc, std::uint32_t lowest) {
  const auto suits = [&](const Lattice& lattice) {
    return lattice.cellSize() >= cellSizeFor(disc.radius) && lattice.reaches(disc.centre);
  };
  std::uint32_t level = std::min(lowest, kMostLevels - 1);
  while (!suits(levels_.latticeAt(level)) && level + 1 < kMostLevels) ++level;
  largest_[level] = std::max(largest_[level], disc.radius);
  return level;
}

[[gnu::noinline]] void CircleGrid::add(Bodies& bodies, Slot slot, Disc disc, std::uint32_t lowest) {
  Body& body = bodies[slot];
  body.level = levelFor(disc, lowest);
  body.cell = levels_[body.level].lattice().cellAt(disc.centre);
  levels_.add(bodies, slot);
}

[[gnu::noinline]] void CircleGrid::refile(Bodies& bodies, Slot slot, Disc disc,
                                          std::uint32_t lowest) {
  const Body& body = bodies[slot];
  const std::uint32_t level = levelFor(disc, lowest);
  if (level != body.level) {
    remove(bodies, slot);
    add(bodies, slot, disc, level);
  } else if (const Cell cell = levels_[level].lattice().cellAt(disc.centre); cell != body.cell) {
    levels_[level].move(bodies, slot, cell);
  }
}

void CircleGrid::gather(const Bodies& bodies, const Region& region, Slots& found,
                        std::uint32_t mostPerChain) const {
  for (const std::uint32_t level : levels_.occupied()) {
    gatherLevel(bodies, level, region, found, mostPerChain);
  }
}

void CircleGrid::gatherAround(const Bodies& bodies, Slot slot, Disc disc, Slots& found,
                              std::uint32_t mostPerChain) const {
  for (const std::uint32_t level : levels_.occupied()) {
    if (level == bodies[slot].level) {
      levels_[level].gatherAround(bodies, bodies[slot].cell, found, mostPerChain);
    } else {
      gatherLevel(bodies, level, Region::disc(disc.centre, disc.radius), found, mostPerChain);
    }
  }
}

std::uint32_t CircleGrid::gatherLevel(const Bodies& bodies, std::uint32_t level,
                                      const Region& region, Slots& found,
                                      std::uint32_t mostPerChain) const {
  return levels_[level].gather(bodies, region.widened(reachOf(level)), found, mostPerChain);
}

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
