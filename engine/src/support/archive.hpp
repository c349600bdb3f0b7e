#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <type_traits>
#include <vector>

#include "carom/vec.hpp"
#include "support/slot.hpp"

namespace carom {

/// Writes values to bytes, or reads them back, so that one function describes both directions.
/// Bytes that are read come from anywhere: whatever is wrong with them throws `Error`.
class Archive {
 public:
  /// The newest version of a snapshot's contents, and that of these bytes.
  static constexpr std::uint32_t kVersion = 2;
  std::uint32_t version = kVersion;

  /// One that writes.
  Archive() = default;
  explicit Archive(std::span<const std::uint8_t> unread) : unread_(unread), isReading_(true) {}

  [[nodiscard]] bool isReading() const { return isReading_; }
  [[nodiscard]] std::span<const std::uint8_t> unread() const { return unread_; }
  void append(std::span<const std::uint8_t> bytes);
  std::vector<std::uint8_t> takeWritten();

  template <class... Values>
  void operator()(Values&... values) {
    (transfer(values), ...);
  }

  /// The length of a list whose items each take at least `itemBytes`, so that a false one is
  /// refused before any memory is spent on it.
  Slot count(std::size_t length, std::size_t itemBytes);
  /// A slot, which must be under `end`.
  void slot(Slot& slot, std::size_t end);
  void slots(Slots& slots, std::size_t end);
  /// Numbers that must be finite, and far from overflowing.
  template <class... Values>
  void bounded(Values&... values) {
    (transferBounded(values), ...);
  }
  /// One that is read must be at most `last`.
  template <class Enum>
  void choice(Enum& value, Enum last) {
    bytes<sizeof value>(&value);
    require(value <= last, "an unknown kind of thing");
  }

  /// Refuses the bytes, as holding `what`, unless they are sound.
  void require(bool isSound, const char* what) const;

 private:
  static_assert(std::endian::native == std::endian::little);

  template <std::size_t kSize>
  void bytes(void* value);
  std::uint8_t* roomFor(std::size_t size);
  void transferBounded(double& value);
  void transferBounded(Vec& value) { bounded(value.x, value.y); }
  void transfer(bool& value);
  void transfer(Vec& value) { (*this)(value.x, value.y); }

  template <class Number>
  requires std::is_arithmetic_v<Number>
  void transfer(Number& value) { bytes<sizeof value>(&value); }

  template <class Value>
  void transfer(std::optional<Value>& value) {
    bool isGiven = value.has_value();
    transfer(isGiven);
    if (isReading()) value = isGiven ? std::optional(Value{}) : std::nullopt;
    if (isGiven) transfer(*value);
  }

  /// With room to spare after `length_`.
  std::vector<std::uint8_t> written_;
  std::size_t length_ = 0;
  std::span<const std::uint8_t> unread_;
  bool isReading_ = false;
};

}  // namespace carom
