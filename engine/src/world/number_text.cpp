// Alone in its file, so that a program which has its own `numberText` does not link the tables
// that this one needs.

#include <array>
#include <charconv>

#include "carom/error.hpp"

namespace carom {

std::string numberText(double value) {
  std::array<char, 32> text{};
  const bool isSmallWhole = value > -1e9 && value < 1e9 && value == static_cast<int>(value);
  char* const end = text.data() + text.size();
  return {text.data(), isSmallWhole ? std::to_chars(text.data(), end, static_cast<int>(value)).ptr
                                    : std::to_chars(text.data(), end, value).ptr};
}

}  // namespace carom
