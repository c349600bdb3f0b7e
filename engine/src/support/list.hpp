#pragma once

#include <algorithm>
#include <cassert>
#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>

namespace carom {

/// The memory of a `List`, which starts on a cache line.
class ListStorage {
 public:
  ListStorage(const ListStorage&) = delete;
  ListStorage& operator=(const ListStorage&) = delete;

  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool empty() const { return size_ == 0; }
  void clear() { size_ = 0; }

  /// Drops items, or takes in those that were written into the room past the end.
  void setSize(std::size_t size) {
    assert(size <= capacity_);
    size_ = size;
  }

 protected:
  ListStorage() = default;
  ~ListStorage();

  void reallocate(std::size_t capacity, std::size_t itemSize);
  /// Makes room for `count` items, and for at least twice as many as before.
  void grow(std::size_t count, std::size_t itemSize);
  void copy(const ListStorage& other, std::size_t itemSize);
  void swap(ListStorage& other) noexcept;

  void* items_ = nullptr;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

/// A `std::vector` for items that can be copied as bytes. Lists of all types share their code for
/// growing and copying, which as vectors took a tenth of the wasm.
template <class Item>
class List : public ListStorage {
 public:
  List() = default;
  explicit List(std::size_t count, Item item = Item()) { resize(count, item); }
  List(const List& other) : ListStorage() { copy(other, sizeof(Item)); }
  List(List&& other) noexcept : ListStorage() { swap(other); }
  List& operator=(List other) noexcept {
    swap(other);
    return *this;
  }
  ~List() { static_assert(std::is_trivially_copy_constructible_v<Item>); }

  Item* data() { return static_cast<Item*>(items_); }
  Item* begin() { return data(); }
  Item* end() { return data() + size_; }
  Item& back() { return (*this)[size_ - 1]; }
  Item& operator[](std::size_t index) {
    assert(index < size_);
    return data()[index];
  }

  [[nodiscard]] const Item* data() const { return static_cast<const Item*>(items_); }
  [[nodiscard]] const Item* begin() const { return data(); }
  [[nodiscard]] const Item* end() const { return data() + size_; }
  [[nodiscard]] const Item& back() const { return (*this)[size_ - 1]; }
  const Item& operator[](std::size_t index) const {
    assert(index < size_);
    return data()[index];
  }

  friend bool operator==(const List& a, const List& b) { return std::ranges::equal(a, b); }

  void reserve(std::size_t count) {
    if (count > capacity_) reallocate(count, sizeof(Item));
  }

  /// Gives the start of the list, with room for this many more after its end.
  Item* withRoomFor(std::size_t more) {
    growTo(size_ + more);
    return data();
  }

  void push_back(Item item) {
    new (withRoomFor(1) + size_) Item(item);
    ++size_;
  }
  void pop_back() { setSize(size_ - 1); }

  void resize(std::size_t count, Item item = Item()) {
    growTo(count);
    Item* const items = data();
    for (std::size_t index = std::exchange(size_, count); index < count; ++index) {
      new (items + index) Item(item);
    }
  }

  void assign(std::size_t count, Item item) {
    clear();
    resize(count, item);
  }

  /// Removes items in order, asking once about each, and gives how many.
  template <class Predicate>
  std::size_t eraseIf(Predicate isUnwanted) {
    std::size_t kept = 0;
    for (const Item& item : *this) {
      if (!isUnwanted(item)) data()[kept++] = item;
    }
    return std::exchange(size_, kept) - kept;
  }

  std::size_t erase(Item unwanted) {
    return eraseIf([unwanted](const Item& item) { return item == unwanted; });
  }

 private:
  void growTo(std::size_t count) {
    if (count > capacity_) [[unlikely]]
      grow(count, sizeof(Item));
  }
};

}  // namespace carom
