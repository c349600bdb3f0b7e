#include "index/circle_grid.hpp"

#include <algorithm>

#include "index/scale.hpp"
#include "support/constants.hpp"

namespace carom {

[[gnu::noinline]] std::uint32_t CircleGrid::levelFor(double radius, Vec centre,
                                                     std::uint32_t lowest) {
  std::uint32_t level = std::min(lowest, kMostLevels - 1);
  while (levels_.latticeAt(level).cellSize() < cellSizeFor(radius) ||
         !levels_.latticeAt(level).reaches(centre)) {
    ++level;
  }
  largest_[level] = std::max(largest_[level], radius);
  return level;
}

[[gnu::noinline]] void CircleGrid::add(Bodies& bodies, Slot slot, Vec centre,
                                       std::uint32_t lowest) {
  Body& body = bodies[slot];
  body.level = levelFor(body.radius, centre, lowest);
  body.cell = levels_[body.level].lattice().cellAt(centre);
  levels_.add(bodies, slot);
}

void CircleGrid::refile(Bodies& bodies, Slot slot, Vec centre, std::uint32_t lowest) {
  const Body& body = bodies[slot];
  const std::uint32_t level = levelFor(body.radius, centre, lowest);
  if (level != body.level) {
    remove(bodies, slot);
    add(bodies, slot, centre, level);
  } else if (const Cell cell = levels_[level].lattice().cellAt(centre); cell != body.cell) {
    levels_[level].move(bodies, slot, cell);
  }
}

void CircleGrid::gather(const Bodies& bodies, const Region& region, Slots& found,
                        std::uint32_t mostPerChain) const {
  for (const std::uint32_t level : levels_.occupied()) {
    gatherLevel(bodies, level, region, found, mostPerChain);
  }
}

std::uint32_t CircleGrid::gatherLevel(const Bodies& bodies, std::uint32_t level,
                                      const Region& region, Slots& found,
                                      std::uint32_t mostPerChain) const {
  return levels_[level].gather(bodies, region.widened(reachOf(level)), found, mostPerChain);
}

}  // namespace carom
