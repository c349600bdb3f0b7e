#pragma once

#include <cmath>

namespace carom {

/// A point or a direction: x runs right and y runs up.
struct Vec {
  double x = 0;
  double y = 0;

  friend constexpr bool operator==(Vec, Vec) = default;
};

constexpr Vec operator+(Vec a, Vec b) { return {a.x + b.x, a.y + b.y}; }
constexpr Vec operator-(Vec a, Vec b) { return {a.x - b.x, a.y - b.y}; }
constexpr Vec operator-(Vec a) { return {-a.x, -a.y}; }
constexpr Vec operator*(Vec a, double k) { return {a.x * k, a.y * k}; }
constexpr Vec operator/(Vec a, double k) { return {a.x / k, a.y / k}; }
constexpr Vec& operator+=(Vec& a, Vec b) { return a = a + b; }
constexpr Vec& operator-=(Vec& a, Vec b) { return a = a - b; }

constexpr double dot(Vec a, Vec b) { return a.x * b.x + a.y * b.y; }
constexpr double cross(Vec a, Vec b) { return a.x * b.y - a.y * b.x; }
constexpr double lengthSquared(Vec a) { return dot(a, a); }
inline double length(Vec a) { return std::sqrt(dot(a, a)); }

/// A quarter turn anticlockwise.
constexpr Vec leftOf(Vec a) { return {-a.y, a.x}; }

}  // namespace carom
