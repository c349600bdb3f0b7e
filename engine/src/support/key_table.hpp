#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "support/list.hpp"

namespace carom {

constexpr std::uint64_t keyOf(std::uint32_t high, std::uint32_t low) {
  return std::uint64_t{high} << 32 | low;
}

/// One to one, with the high bits mixed best.
constexpr std::uint64_t hashOf(std::uint64_t key) {
  constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  return (key ^ key >> 29) * kGoldenRatio;
}

/// A hash table that only grows. It cannot be iterated, so no result depends on its order.
template <class Value>
class KeyTable {
 public:
  [[nodiscard]] const Value* find(std::uint64_t key) const {
    if (entries_.empty()) return nullptr;
    const Entry& entry = entries_[placeOf(key)];
    return entry.key == key ? &entry.value : nullptr;
  }

  void set(std::uint64_t key, const Value& value) {
    if (2 * count_ >= entries_.size()) grow();
    Entry& entry = entries_[placeOf(key)];
    if (entry.key != key) ++count_;
    entry = {key, value};
  }

 private:
  static constexpr std::uint64_t kFree = ~std::uint64_t{0};

  struct Entry {
    std::uint64_t key = kFree;
    Value value{};
  };

  [[nodiscard]] std::size_t placeOf(std::uint64_t key) const {
    const std::size_t mask = entries_.size() - 1;
    std::size_t place = (hashOf(key) >> 32) & mask;
    while (entries_[place].key != key && entries_[place].key != kFree) place = (place + 1) & mask;
    return place;
  }

  void grow() {
    List<Entry> old(std::max<std::size_t>(16, 2 * entries_.size()));
    std::swap(old, entries_);
    for (const Entry& entry : old) {
      if (entry.key != kFree) entries_[placeOf(entry.key)] = entry;
    }
  }

  List<Entry> entries_;
  std::size_t count_ = 0;
};

}  // namespace carom
