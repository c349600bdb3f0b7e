#pragma once

#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

/// Writes first inputs into $CAROM_FUZZ_SEEDS: from nothing, libFuzzer is slow to grow long ones.
inline void writeSeeds(const std::vector<std::vector<std::uint8_t>>& seeds) {
  const char* folder = std::getenv("CAROM_FUZZ_SEEDS");
  for (std::size_t index = 0; folder != nullptr && index < seeds.size(); ++index) {
    std::ofstream file(folder + ("/seed-" + std::to_string(index)), std::ios::binary);
    for (const std::uint8_t byte : seeds[index]) file.put(static_cast<char>(byte));
  }
}
