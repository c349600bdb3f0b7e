// Four numbers, or four two-vectors, in single precision. They have the operations of `double` and
// of `Double2`, so that one formula serves one row or four.
#pragma once

#include <array>

#include "support/lanes.hpp"

namespace carom {

using Float4 = float __attribute__((vector_size(16)));

struct Floats {
  Float4 lanes{};

  Floats() = default;
  Floats(Float4 values) : lanes(values) {}
  Floats(double value) : lanes(everyLane<Float4>(static_cast<float>(value))) {}

  friend Floats operator-(Floats a) { return -a.lanes; }
  friend Floats operator+(Floats a, Floats b) { return a.lanes + b.lanes; }
  friend Floats operator-(Floats a, Floats b) { return a.lanes - b.lanes; }
  friend Floats operator*(Floats a, Floats b) { return a.lanes * b.lanes; }
  friend Floats operator/(Floats a, Floats b) { return a.lanes / b.lanes; }
  friend Whole4 operator<(Floats a, Floats b) { return a.lanes < b.lanes; }
  friend Whole4 operator>(Floats a, Floats b) { return a.lanes > b.lanes; }
};

inline Floats lesser(Floats a, Floats b) { return lesser(a.lanes, b.lanes); }
inline Floats greater(Floats a, Floats b) { return greater(a.lanes, b.lanes); }
inline Floats atLeast(Floats value, Floats least) { return greater(value, least); }

inline Floats within(Floats value, Floats most) { return lesser(greater(value, -most), most); }

/// Zero in the lanes where the condition fails.
inline Floats onlyIf(Whole4 condition, Floats value) {
  return std::bit_cast<Float4>(condition & std::bit_cast<Whole4>(value.lanes));
}

inline Floats magnitude(Floats value) { return onlyIf(everyLane<Whole4>(0x7fffffff), value); }

inline Floats squareRoot(Floats value) {
  const Float4 lanes = value.lanes;
  return Float4{std::sqrt(lanes[0]), std::sqrt(lanes[1]), std::sqrt(lanes[2]), std::sqrt(lanes[3])};
}

inline double greatestOf(Floats value) {
  return greater(greater(value.lanes[0], value.lanes[1]), greater(value.lanes[2], value.lanes[3]));
}

inline double sumOf(Floats value) {
  return (value.lanes[0] + value.lanes[1]) + (value.lanes[2] + value.lanes[3]);
}

/// Conditions of every lane are joined as they are.
inline Whole4 countIf(Whole4 condition) { return condition; }

inline bool isAny(Whole4 condition) {
  const auto halves = std::bit_cast<Whole2>(condition);
  return (halves[0] | halves[1]) != 0;
}

struct FloatPairs {
  Floats first, second;

  Floats operator[](int part) const { return part == 0 ? first : second; }

  friend FloatPairs operator-(FloatPairs a) { return {-a[0], -a[1]}; }
  friend FloatPairs operator+(FloatPairs a, FloatPairs b) { return {a[0] + b[0], a[1] + b[1]}; }
  friend FloatPairs operator-(FloatPairs a, FloatPairs b) { return {a[0] - b[0], a[1] - b[1]}; }
  friend FloatPairs operator*(FloatPairs a, FloatPairs b) { return {a[0] * b[0], a[1] * b[1]}; }
  friend FloatPairs operator*(FloatPairs a, Floats b) { return {a[0] * b, a[1] * b}; }
};

inline FloatPairs bothFirst(FloatPairs pairs) { return {pairs[0], pairs[0]}; }
inline FloatPairs bothSecond(FloatPairs pairs) { return {pairs[1], pairs[1]}; }
inline FloatPairs swapped(FloatPairs pairs) { return {pairs[1], pairs[0]}; }
inline FloatPairs firstsOf(FloatPairs a, FloatPairs b) { return {a[0], b[0]}; }
inline FloatPairs lesser(FloatPairs a, FloatPairs b) {
  return {lesser(a[0], b[0]), lesser(a[1], b[1])};
}
inline FloatPairs greater(FloatPairs a, FloatPairs b) {
  return {greater(a[0], b[0]), greater(a[1], b[1])};
}

/// In exactly this form, each half takes one instruction in wasm.
inline Float4 narrowed(Double2 low, Double2 high) {
  const auto padded = [](Double2 half) {
    return std::bit_cast<Whole4>(
        __builtin_convertvector(__builtin_shufflevector(half, Double2{}, 0, 1, 2, 3), Float4));
  };
  return std::bit_cast<Float4>(padded(low) |
                               __builtin_shufflevector(padded(high), padded(high), 2, 3, 0, 1));
}

inline Float4 lowsOf(Float4 a, Float4 b) { return __builtin_shufflevector(a, b, 0, 1, 4, 5); }
inline Float4 highsOf(Float4 a, Float4 b) { return __builtin_shufflevector(a, b, 2, 3, 6, 7); }
inline Float4 lowsInTurn(Float4 a, Float4 b) { return __builtin_shufflevector(a, b, 0, 4, 1, 5); }
inline Float4 highsInTurn(Float4 a, Float4 b) { return __builtin_shufflevector(a, b, 2, 6, 3, 7); }

/// The first two lanes, and the last two.
inline Double2 lowOf(Float4 lanes) {
  return __builtin_convertvector(__builtin_shufflevector(lanes, lanes, 0, 1), Double2);
}
inline Double2 highOf(Float4 lanes) { return lowOf(highsOf(lanes, lanes)); }

/// The four two-vectors that `valueAt(lane)` gives.
template <class ValueAt>
[[gnu::always_inline]] inline FloatPairs gathered(ValueAt valueAt) {
  const Float4 low = narrowed(valueAt(0), valueAt(1));
  const Float4 high = narrowed(valueAt(2), valueAt(3));
  return {__builtin_shufflevector(low, high, 0, 2, 4, 6),
          __builtin_shufflevector(low, high, 1, 3, 5, 7)};
}

/// The other way round.
[[gnu::always_inline]] inline std::array<Double2, 4> scattered(FloatPairs pairs) {
  const Float4 low = lowsInTurn(pairs[0].lanes, pairs[1].lanes);
  const Float4 high = highsInTurn(pairs[0].lanes, pairs[1].lanes);
  return {lowOf(low), highOf(low), lowOf(high), highOf(high)};
}

using Matrix4 = std::array<Float4, 4>;

[[gnu::always_inline]] inline Matrix4 transposed(const Matrix4& rows) {
  const Float4 a = lowsInTurn(rows[0], rows[1]);
  const Float4 b = lowsInTurn(rows[2], rows[3]);
  const Float4 c = highsInTurn(rows[0], rows[1]);
  const Float4 d = highsInTurn(rows[2], rows[3]);
  return {lowsOf(a, b), highsOf(a, b), lowsOf(c, d), highsOf(c, d)};
}

}  // namespace carom
