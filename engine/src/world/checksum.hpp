#pragma once

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>

namespace carom {

/// Of little-endian words of eight bytes, the last filled up with zeros. Each step is one to one,
/// so no change within one word goes unseen.
[[gnu::flatten]] inline std::uint64_t checksumOf(std::span<const std::uint8_t> bytes) {
  constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
  std::uint64_t sum = bytes.size();
  const auto add = [&](std::uint64_t word) {
    sum = (sum ^ word) * kGoldenRatio;
    sum ^= sum >> 32;
  };
  std::uint64_t word = 0;
  for (; bytes.size() >= sizeof word; bytes = bytes.subspan(sizeof word)) {
    std::memcpy(&word, bytes.data(), sizeof word);
    add(word);
  }
  word = 0;
  std::ranges::copy(bytes, reinterpret_cast<std::uint8_t*>(&word));
  add(word);
  return sum;
}

}  // namespace carom
