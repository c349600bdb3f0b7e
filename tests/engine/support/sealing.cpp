#include "sealing.hpp"

#include <span>

#include "../../../engine/src/world/checksum.hpp"

namespace carom::test {

std::vector<std::uint8_t> resealed(std::vector<std::uint8_t> snapshot) {
  const auto write = [&](std::size_t at, std::uint64_t value) {
    for (std::size_t byte = 0; byte < 8; ++byte) snapshot[at + byte] = value >> (8 * byte) & 0xff;
  };
  const std::size_t sealed = snapshot.size() - kChecksumSize;
  write(kLengthAt, snapshot.size());
  write(sealed, checksumOf(std::span<const std::uint8_t>(snapshot).first(sealed)));
  return snapshot;
}

}  // namespace carom::test
