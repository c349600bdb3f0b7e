#include "index/piece_index.hpp"

#include <algorithm>
#include <utility>

namespace carom {

void PieceIndex::add(PieceRef piece, const Region& region, double mostCells) {
  const auto suits = [&](const Lattice& lattice) {
    const CellBox box = lattice.boxAround(region, CellBox::everything());
    return lattice.reaches(region.low()) && lattice.reaches(region.high()) &&
           lattice.countCells(region, box) <= mostCells;
  };
  // Every level in use costs each circle a look, so only every other one is used.
  std::uint32_t level = 0;
  while (!suits(levels_.latticeAt(level))) level += 2;

  if (firstOfShape_.size() <= piece.shape) firstOfShape_.resize(piece.shape + 1, kNoSlot);
  const Lattice lattice = levels_.latticeAt(level);
  const Bound bound = Bound::of(region);
  lattice.forEachCell(region, lattice.boxAround(region, CellBox::everything()), [&](Cell cell) {
    if (firstFree_ == kNoSlot) {
      entries_.push_back({});
      firstFree_ = static_cast<Slot>(entries_.size() - 1);
    }
    const Slot entry = std::exchange(firstFree_, entries_[firstFree_].sibling);
    entries_[entry] = {
        piece, cell, bound, kNoSlot, std::exchange(firstOfShape_[piece.shape], entry), level};
    levels_.add(entries_, entry);
  });
}

void PieceIndex::removeShape(Slot shape) {
  if (shape >= firstOfShape_.size()) return;
  Slot& first = firstOfShape_[shape];
  while (first != kNoSlot) {
    const Slot entry = std::exchange(first, entries_[first].sibling);
    levels_.remove(entries_, entry);
    entries_[entry].sibling = std::exchange(firstFree_, entry);
  }
}

const std::vector<PieceRef>& PieceIndex::near(const Region& region) const {
  foundEntries_.clear();
  for (const std::uint32_t level : levels_.occupied()) {
    levels_[level].gather(entries_, region, foundEntries_);
  }
  keys_.clear();
  for (const Slot entry : foundEntries_) {
    keys_.push_back(keyOf(entries_[entry].piece.shape, entries_[entry].piece.piece));
  }
  std::ranges::sort(keys_);
  keys_.erase(std::unique(keys_.begin(), keys_.end()), keys_.end());
  found_.clear();
  for (const std::uint64_t key : keys_) {
    found_.push_back({static_cast<Slot>(key >> 32), static_cast<std::uint32_t>(key)});
  }
  return found_;
}

}  // namespace carom
