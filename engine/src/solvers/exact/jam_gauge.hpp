#pragma once

#include <algorithm>
#include <cstddef>

namespace carom {

/// Tells a jam from a burst, by counts alone: a leaky bucket that streaks of tight collisions fill.
class JamGauge {
 public:
  /// Streaks that nothing feeds end by themselves, and one circle hopping on a floor is cheap.
  static constexpr double kHarmless = 1.0 / 64;

  /// Counts a collision, and gives whether the bucket has overflowed.
  bool overflows(double weight, double now, std::size_t circles) {
    const double size = 5000 + 20 * static_cast<double>(circles);
    const double leakPerSecond = 1000 + 20 * static_cast<double>(circles);
    level_ = std::max(0.0, level_ - leakPerSecond * (now - time_)) + weight;
    time_ = now;
    return level_ > size;
  }

 private:
  double level_ = 0;
  double time_ = 0;
};

}  // namespace carom
