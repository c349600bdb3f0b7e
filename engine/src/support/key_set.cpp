#include "support/key_set.hpp"

#include <utility>

#include "support/key_table.hpp"

namespace carom {
namespace {

/// No two keys have the same. Hashed once, keys in a row would have ranks in a pattern.
std::uint64_t rankOf(std::uint64_t key) { return hashOf(hashOf(key)); }

}  // namespace

std::uint64_t KeySet::firstFrom(std::uint64_t key) const {
  std::uint64_t first = kNone;
  for (Slot at = root_; at != kNoSlot;) {
    const Node& node = nodes_[at];
    if (node.key >= key) first = node.key;
    at = node.sides[node.key < key ? 1 : 0];
  }
  return first;
}

Slot* KeySet::linkTo(std::uint64_t key) {
  Slot* link = &root_;
  while (*link != kNoSlot && rankOf(nodes_[*link].key) > rankOf(key)) {
    link = &nodes_[*link].sides[nodes_[*link].key < key ? 1 : 0];
  }
  return link;
}

// What hung in its place is split between its two sides.
void KeySet::insert(std::uint64_t key) {
  if (spare_ == kNoSlot) {
    nodes_.push_back({key, {kNoSlot, kNoSlot}});
    spare_ = static_cast<Slot>(nodes_.size() - 1);
  }
  const Slot added = std::exchange(spare_, nodes_[spare_].sides[0]);
  Node& node = nodes_[added];
  node.key = key;
  std::array ends{&node.sides.front(), &node.sides.back()};
  for (Slot rest = std::exchange(*linkTo(key), added); rest != kNoSlot;) {
    const int side = nodes_[rest].key > key ? 1 : 0;
    *ends[side] = rest;
    ends[side] = &nodes_[rest].sides[1 - side];
    rest = *ends[side];
  }
  *ends[0] = *ends[1] = kNoSlot;
}

// Its two sides are zipped together in its place.
void KeySet::erase(std::uint64_t key) {
  Slot* link = linkTo(key);
  std::array<Slot, 2> rests = nodes_[*link].sides;
  nodes_[*link].sides[0] = spare_;
  spare_ = *link;
  while (rests[0] != kNoSlot && rests[1] != kNoSlot) {
    const int side = rankOf(nodes_[rests[1]].key) > rankOf(nodes_[rests[0]].key) ? 1 : 0;
    *link = rests[side];
    link = &nodes_[*link].sides[1 - side];
    rests[side] = *link;
  }
  *link = rests[0] != kNoSlot ? rests[0] : rests[1];
}

}  // namespace carom
