#include "geometry/pose.hpp"

#include <cmath>
#include <cstdint>
#include <numbers>

#include "geometry/series.hpp"

namespace carom {
namespace {

/// (−1)^k / (2k + first)!: in x², the cosine's with 0, and with 1 the sine's over x.
constexpr Series alternatingSeries(int first) {
  Series series{1};
  for (int k = 1; k < kTerms; ++k) {
    series[k] = -series[k - 1] / ((2 * k + first - 1) * (2 * k + first));
  }
  return series;
}

constexpr Series kCosineSeries = alternatingSeries(0);
constexpr Series kSineSeries = alternatingSeries(1);

}  // namespace

[[gnu::noinline]] Vec directionAt(double angle) {
  // The quarter turn is the double nearest π/2, so the angles that people type come out square.
  constexpr double kQuarter = std::numbers::pi / 2;
  const double quarters = std::floor(angle / kQuarter + 0.5);
  const double rest = angle - quarters * kQuarter;
  const Vec direction{sumAt(kCosineSeries, rest * rest), rest * sumAt(kSineSeries, rest * rest)};
  const auto quadrant = static_cast<std::int64_t>(quarters);
  const Vec halved = (quadrant & 1) != 0 ? leftOf(direction) : direction;
  return (quadrant & 2) != 0 ? -halved : halved;
}

}  // namespace carom
