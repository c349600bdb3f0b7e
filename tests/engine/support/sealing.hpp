#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace carom::test {

/// Where a snapshot's envelope keeps its parts. The checksum is its last eight bytes.
inline constexpr std::size_t kVersionAt = 8;
inline constexpr std::size_t kLengthAt = 12;
inline constexpr std::size_t kContentsAt = 20;
inline constexpr std::size_t kChecksumSize = 8;

/// Gives changed bytes their right length and checksum, so that the reader looks behind them. There
/// must be enough for an envelope.
std::vector<std::uint8_t> resealed(std::vector<std::uint8_t> snapshot);

}  // namespace carom::test
