#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "random_use.hpp"

namespace carom::test {

/// Bytes for `play`: from 10 to 70 calls.
std::vector<std::uint8_t> randomCalls(std::uint64_t seed);

/// Empty if the calls keep every promise. Otherwise which they break, and as few and as plain calls
/// as still break it.
std::string faultIn(Bytes bytes);

}  // namespace carom::test
