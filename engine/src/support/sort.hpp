#pragma once

#include <algorithm>
#include <cstddef>

#include "support/list.hpp"

namespace carom {

/// Shell's sort, with Knuth's gaps of 1, 4, 13 and so on. It is far less code than
/// `std::sort`, and suits the short lists that are usual here.
template <class Items>
void sort(Items& items) {
  std::size_t gap = 1;
  while (gap < items.size() / 3) gap = 3 * gap + 1;
  for (; gap > 0; gap /= 3) {
    for (std::size_t next = gap; next < items.size(); ++next) {
      const auto item = items[next];
      std::size_t at = next;
      for (; at >= gap && item < items[at - gap]; at -= gap) items[at] = items[at - gap];
      items[at] = item;
    }
  }
}

template <class Item>
void sortUnique(List<Item>& items) {
  sort(items);
  items.setSize(std::unique(items.begin(), items.end()) - items.begin());
}

}  // namespace carom
