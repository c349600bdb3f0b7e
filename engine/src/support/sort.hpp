#pragma once

#include <algorithm>
#include <functional>
#include <vector>

namespace carom {

/// A heap sort, which is a tenth of the code of `std::sort`. Standard libraries order equal keys
/// differently, so `isBefore` must tell apart any two items that differ.
template <class Item, class Order = std::less<>>
void sort(std::vector<Item>& items, Order isBefore = {}) {
  std::make_heap(items.begin(), items.end(), isBefore);
  std::sort_heap(items.begin(), items.end(), isBefore);
}

template <class Item>
void sortUnique(std::vector<Item>& items) {
  sort(items);
  items.erase(std::unique(items.begin(), items.end()), items.end());
}

}  // namespace carom
