#include "shrink.hpp"

#include <random>
#include <sstream>
#include <utility>

namespace carom::test {
namespace {

using Calls = std::vector<std::uint8_t>;

/// Drops calls and zeroes bytes, for as long as the same promise breaks.
Calls shrunk(Calls calls, const std::string& promise) {
  const auto keepIfBreaks = [&](const Calls& tried) {
    std::string transcript;
    const std::optional<Broken> broken = play(tried, transcript);
    if (!broken || broken->promise != promise) return false;
    calls = tried;
    return true;
  };
  calls.resize((calls.size() + kRecordSize - 1) / kRecordSize * kRecordSize);
  for (Calls last; last != calls;) {
    last = calls;
    for (std::size_t end = calls.size(); end > kRecordSize; end -= kRecordSize) {
      Calls tried = calls;
      tried.erase(tried.begin() + end - kRecordSize, tried.begin() + end);
      keepIfBreaks(tried);
    }
    if (last != calls) continue;
    for (std::size_t index = 0; index < calls.size(); ++index) {
      Calls tried = calls;
      if (std::exchange(tried[index], 0) != 0) keepIfBreaks(tried);
    }
  }
  return calls;
}

std::string withRepeatsCounted(const std::string& transcript) {
  std::istringstream lines(transcript + "\n");
  std::string text;
  std::string last;
  int count = 0;
  for (std::string line; std::getline(lines, line); ++count) {
    if (line == last) continue;
    if (count > 1) text += "  // " + std::to_string(count) + " times";
    text += "\n" + (last = line);
    count = 0;
  }
  return text;
}

}  // namespace

std::vector<std::uint8_t> randomCalls(std::uint64_t seed) {
  std::mt19937_64 random(seed);
  Calls calls((12 + random() % 61) * kRecordSize);
  for (std::uint8_t& byte : calls) byte = static_cast<std::uint8_t>(random());
  return calls;
}

std::string faultIn(Bytes bytes) {
  std::string transcript;
  std::optional<Broken> broken = play(bytes, transcript);
  if (!broken) return "";
  transcript.clear();
  broken = play(shrunk({bytes.begin(), bytes.end()}, broken->promise), transcript);
  return "Broken: " + broken->promise + " (" + broken->detail + ")" +
         withRepeatsCounted(transcript);
}

}  // namespace carom::test
