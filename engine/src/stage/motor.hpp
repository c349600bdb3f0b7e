#pragma once

#include <algorithm>

#include "stage/stage.hpp"

namespace carom {

/// A circle's motor through one step, in the speed of its rim.
struct Motor {
  double target;
  /// The most that it can change that speed by, were the circle free.
  double most;

  static Motor of(const Stage& stage, Slot circle, double seconds) {
    const Build build = stage.circles.buildOf(circle);
    const double radius = stage.radiusOf(circle);
    const double inertia = stage.circles.masses[circle] * stage.inertiaOf(circle) * radius;
    const double glide = stage.flight().weights(seconds).glide;
    return {build.motorSpin * radius,
            build.motorTorque > 0 ? build.motorTorque * glide / inertia : 0};
  }

  /// What it gives in all, where the rim has this speed with so much given already.
  [[nodiscard]] double gain(double rim, double given = 0) const {
    return std::clamp(given + target - rim, -most, most);
  }
  /// Whether contacts have a say in what it gives, so that it must be solved with them.
  static bool isLoaded(const Stage& stage, Slot circle) {
    const Build build = stage.circles.buildOf(circle);
    return build.motorTorque > 0 && !build.isRotationFixed;
  }
};

}  // namespace carom
