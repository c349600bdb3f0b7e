#pragma once

#include <array>
#include <cstdint>

#include "support/list.hpp"
#include "support/slot.hpp"

namespace carom {

/// An ordered set, in far less code than `std::set` would ship. It is a treap: a search
/// tree that is also a heap of its keys' hashes, which keeps it shallow.
class KeySet {
 public:
  static constexpr std::uint64_t kNone = ~std::uint64_t{0};

  /// The least key that is not under this one, or `kNone`.
  [[nodiscard]] std::uint64_t firstFrom(std::uint64_t key) const;
  [[nodiscard]] bool has(std::uint64_t key) const { return firstFrom(key) == key; }
  void set(std::uint64_t key, bool isIn) {
    if (has(key) != isIn) isIn ? insert(key) : erase(key);
  }

 private:
  struct Node {
    std::uint64_t key;
    /// The lesser keys, and the greater. A spare node's first is the next spare.
    std::array<Slot, 2> sides;
  };

  /// The link at which the key is, or belongs.
  Slot* linkTo(std::uint64_t key);
  void insert(std::uint64_t key);
  void erase(std::uint64_t key);

  List<Node> nodes_;
  Slot root_ = kNoSlot;
  Slot spare_ = kNoSlot;
};

}  // namespace carom
