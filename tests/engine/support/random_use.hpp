// Plays any bytes as a sequence of calls, and checks the engine's promises after each. The property
// tests feed it seeded bytes, and libFuzzer its own.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "choices.hpp"
#include "promises.hpp"

namespace carom::test {

/// Each call has this many bytes to itself, so that dropping one leaves the others as they were.
/// The first record sets the style, and the second the settings.
inline constexpr std::size_t kRecordSize = 96;

/// Gives the first promise that the calls break, if any, and writes the calls down as C++.
std::optional<Broken> play(Bytes bytes, std::string& transcript);

}  // namespace carom::test
