// Several numbers at once. The compiler turns these into wasm SIMD, SSE or NEON, and each lane
// rounds as a lone number would.
#pragma once

#include <cmath>
#include <cstdint>

namespace carom {

using Double2 = double __attribute__((vector_size(16)));
using Whole2 = std::int64_t __attribute__((vector_size(16)));
using Whole4 = std::int32_t __attribute__((vector_size(16)));
using Float4 = float __attribute__((vector_size(16)));

inline double squareRoot(double value) { return std::sqrt(value); }
inline Double2 squareRoot(Double2 value) {
  return Double2{std::sqrt(value[0]), std::sqrt(value[1])};
}

// In exactly this form, each is one instruction.
template <class Lanes>
Lanes lesser(Lanes a, Lanes b) {
  return b < a ? b : a;
}

template <class Lanes>
Lanes greater(Lanes a, Lanes b) {
  return a < b ? b : a;
}

/// The value in every lane.
template <class Lanes, class Number>
Lanes everyLane(Number value) {
  return value - Lanes{};
}

}  // namespace carom
