#pragma once

#include <cstddef>
#include <span>

#include "support/slot.hpp"

namespace carom {

/// Of all slots, only `kNoSlot` has its top bit set. Whether a cell is empty cannot be predicted,
/// so searches write every slot that they read, and use this to count it or not.
constexpr std::uint32_t countOf(Slot slot) { return ~slot >> 31; }

/// A list of slots that can be written past its end, and is never cleared to zeros.
class SlotList {
 public:
  [[nodiscard]] std::span<Slot> all() { return {storage_.data(), size_}; }
  [[nodiscard]] std::size_t size() const { return size_; }
  void resize(std::size_t size) { size_ = size; }

  /// Gives the start of the list, with room for this many more after its end.
  Slot* withRoomFor(std::size_t more) {
    if (size_ + more > capacity_) grow(size_ + more);
    return storage_.data();
  }

  void add(Slot slot) {
    withRoomFor(1)[size_] = slot;
    ++size_;
  }

 private:
  [[gnu::noinline]] void grow(std::size_t size) {
    storage_.resize(2 * size);
    capacity_ = storage_.size();
  }

  Slots storage_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
};

}  // namespace carom
