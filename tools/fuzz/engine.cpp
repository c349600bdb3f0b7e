// The libFuzzer target: the same calls and promises as the property tests, steered by coverage.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <string>

#include "../../tests/engine/support/shrink.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string fault = carom::test::faultIn({data, size});
  if (fault.empty()) return 0;
  std::cerr << fault << std::endl;
  std::abort();
}

/// Writes seeded runs into $CAROM_FUZZ_SEEDS: from nothing, libFuzzer is slow to grow long ones.
extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  const char* folder = std::getenv("CAROM_FUZZ_SEEDS");
  for (int seed = 0; folder != nullptr && seed < 200; ++seed) {
    std::ofstream file(folder + ("/seed-" + std::to_string(seed)), std::ios::binary);
    for (const std::uint8_t byte : carom::test::randomCalls(seed))
      file.put(static_cast<char>(byte));
  }
  return 0;
}
