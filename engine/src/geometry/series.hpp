#pragma once

#include <array>

#include "support/lanes.hpp"

namespace carom {

inline constexpr int kTerms = 10;
/// The coefficients of a power series, from the constant on.
using Series = std::array<double, kTerms>;

/// By Horner's rule, on the even and the odd powers side by side.
inline double sumAt(const Series& series, double x) {
  Double2 sums{};
#pragma GCC unroll 5
  for (int k = kTerms - 2; k >= 0; k -= 2) {
    sums = Double2{series[k], series[k + 1]} + sums * (x * x);
  }
  return sums[0] + sums[1] * x;
}

}  // namespace carom
