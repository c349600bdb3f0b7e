// The libFuzzer target: the same calls and promises as the property tests, steered by coverage.

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iostream>
#include <string>
#include <vector>

#include "../../tests/engine/support/shrink.hpp"
#include "seeds.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string fault = carom::test::faultIn({data, size});
  if (fault.empty()) return 0;
  std::cerr << fault << std::endl;
  std::abort();
}

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  std::vector<std::vector<std::uint8_t>> seeds(200);
  for (std::size_t seed = 0; seed < seeds.size(); ++seed)
    seeds[seed] = carom::test::randomCalls(seed);
  writeSeeds(seeds);
  return 0;
}
