#pragma once

#include <span>
#include <vector>

#include "index/piece_index.hpp"
#include "stage/ties.hpp"

namespace carom {

/// Finds the attractors that reach a place. It follows from their list, and is built when asked.
class Reaches {
 public:
  /// For after any change to that list.
  void forget() { isBuilt_ = false; }

  /// Calls `visit(attractor)` for those that reach everywhere, and then for those that may reach
  /// the region, each in the order of the list.
  template <class Visit>
  void forEachNear(std::span<const StoredAttractor> all, const Region& region, Visit visit) const {
    if (!isBuilt_) build(all);
    for (const Slot slot : endless_) visit(all[slot]);
    if (endless_.size() == all.size()) return;
    for (const PieceRef ref : bounded_.near(region)) visit(all[ref.shape]);
  }

 private:
  void build(std::span<const StoredAttractor> all) const;

  mutable Slots endless_;
  mutable PieceIndex bounded_;
  mutable bool isBuilt_ = false;
};

}  // namespace carom
