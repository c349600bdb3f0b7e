#include "support/archive.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <string>
#include <utility>

#include "carom/error.hpp"

namespace carom {
namespace {

[[noreturn]] [[gnu::noinline]] void refuseAsHolding(const char* what) {
  throw Error(std::string("the snapshot is damaged: it holds ") + what);
}

/// Flattened, so that the new bytes are cleared all at once.
[[gnu::noinline]] [[gnu::flatten]] void grow(std::vector<std::uint8_t>& bytes, std::size_t size) {
  std::vector<std::uint8_t> larger(2 * size);
  std::ranges::copy(bytes, larger.begin());
  bytes.swap(larger);
}

}  // namespace

void Archive::require(bool isSound, const char* what) const {
  if (!isSound && isReading()) refuseAsHolding(what);
}

[[gnu::always_inline]] inline std::uint8_t* Archive::roomFor(std::size_t size) {
  length_ += size;
  if (length_ > written_.size()) grow(written_, length_);
  return written_.data() + length_ - size;
}

template <std::size_t kSize>
void Archive::bytes(void* value) {
  if (!isReading_) {
    std::memcpy(roomFor(kSize), value, kSize);
    return;
  }
  require(kSize <= unread_.size(), "less than it claims");
  std::memcpy(value, unread_.data(), kSize);
  unread_ = unread_.subspan(kSize);
}

template void Archive::bytes<1>(void*);
template void Archive::bytes<4>(void*);
template void Archive::bytes<8>(void*);

void Archive::append(std::span<const std::uint8_t> bytes) {
  std::ranges::copy(bytes, roomFor(bytes.size()));
}

std::vector<std::uint8_t> Archive::takeWritten() {
  written_.resize(std::exchange(length_, 0));
  return std::move(written_);
}

[[gnu::flatten]] void Archive::transfer(bool& value) {
  std::uint8_t byte = value ? 1 : 0;
  transfer(byte);
  value = byte != 0;
}

[[gnu::flatten]] void Archive::transferBounded(double& value) {
  transfer(value);
  require(std::abs(value) < 1e100, "a number out of range");
}

Slot Archive::count(std::size_t length, std::size_t itemBytes) {
  auto count = static_cast<Slot>(length);
  transfer(count);
  require(count <= unread_.size() / itemBytes, "less than it claims");
  return count;
}

void Archive::slot(Slot& slot, std::size_t end) {
  transfer(slot);
  require(slot < end, "a reference to nothing");
}

void Archive::slots(Slots& slots, std::size_t end) {
  slots.resize(count(slots.size(), sizeof(Slot)));
  for (Slot& each : slots) slot(each, end);
}

}  // namespace carom
