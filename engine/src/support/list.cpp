#include "support/list.hpp"

#include <cstdint>
#include <cstring>

namespace carom {
namespace {

constexpr std::align_val_t kCacheLine{64};

}  // namespace

ListStorage::~ListStorage() { ::operator delete(items_, kCacheLine); }

void ListStorage::reallocate(std::size_t capacity, std::size_t itemSize) {
  if (capacity > PTRDIFF_MAX / itemSize) throw std::bad_alloc();
  const std::size_t bytes = capacity * itemSize;
  void* const items = ::operator new(bytes, kCacheLine);
  if (size_ > 0) std::memcpy(items, items_, size_ * itemSize);
  ::operator delete(std::exchange(items_, items), kCacheLine);
  capacity_ = capacity;
}

void ListStorage::grow(std::size_t count, std::size_t itemSize) {
  reallocate(std::max(count, 2 * capacity_), itemSize);
}

void ListStorage::copy(const ListStorage& other, std::size_t itemSize) {
  if (other.empty()) return;
  reallocate(other.size_, itemSize);
  std::memcpy(items_, other.items_, other.size_ * itemSize);
  size_ = other.size_;
}

void ListStorage::swap(ListStorage& other) noexcept {
  std::swap(items_, other.items_);
  std::swap(size_, other.size_);
  std::swap(capacity_, other.capacity_);
}

}  // namespace carom
