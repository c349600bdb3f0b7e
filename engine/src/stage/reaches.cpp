#include "stage/reaches.hpp"

#include <algorithm>

#include "carom/limits.hpp"

namespace carom {

void Reaches::build(std::span<const StoredAttractor> all) const {
  constexpr double kMostCells = 16;
  double shortest = limits::kMaxRadius;
  for (const StoredAttractor& stored : all) shortest = std::min(shortest, stored.reach().radius);
  endless_.clear();
  bounded_ = PieceIndex(std::max(shortest, limits::kMinRadius));
  for (Slot slot = 0; slot < all.size(); ++slot) {
    if (all[slot].attractor.r) {
      bounded_.add({slot, 0}, all[slot].reach(), kMostCells);
    } else {
      endless_.push_back(slot);
    }
  }
  bounded_.refit();
  isBuilt_ = true;
}

}  // namespace carom
