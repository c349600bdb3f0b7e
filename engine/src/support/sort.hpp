#pragma once

#include <algorithm>
#include <vector>

namespace carom {

/// For numbers, which cannot be told apart if equal, so that every library gives the same order. A
/// heap sort is a tenth of the code of `std::sort`.
template <class Number>
void sortAscending(std::vector<Number>& numbers) {
  std::make_heap(numbers.begin(), numbers.end());
  std::sort_heap(numbers.begin(), numbers.end());
}

template <class Number>
void sortUnique(std::vector<Number>& numbers) {
  sortAscending(numbers);
  numbers.erase(std::unique(numbers.begin(), numbers.end()), numbers.end());
}

/// As `items.insert`, which takes four times the code.
template <class Item>
void insertAt(std::vector<Item>& items, typename std::vector<Item>::const_iterator place,
              Item item) {
  const auto index = place - items.cbegin();
  items.push_back(item);
  std::move_backward(items.begin() + index, items.end() - 1, items.end());
  items.begin()[index] = item;
}

}  // namespace carom
