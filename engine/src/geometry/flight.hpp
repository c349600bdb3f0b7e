#pragma once

#include "carom/vec.hpp"
#include "support/lanes.hpp"

namespace carom {

struct Motion {
  Vec position;
  Vec velocity;
};

/// How a free circle moves: v' = gravity − damping·v.
struct Flight {
  Vec gravity;
  double damping = 0;

  friend bool operator==(const Flight&, const Flight&) = default;

  /// With λ the damping, after a time t
  ///   v = v₀·kept + g·glide    kept  = e^(−λt)
  ///   x = x₀ + v₀·glide + g·fall    glide = (1 − kept) / λ    fall = (t − glide) / λ
  /// which without damping are 1, t and t²/2.
  struct Weights {
    double kept;
    double glide;
    double fall;
  };

  [[nodiscard]] bool isUniform() const { return gravity == Vec{} && damping == 0; }

  [[nodiscard]] [[gnu::always_inline]] Weights weights(double time) const {
    return damping == 0 ? Weights{1, time, time * time / 2} : dampedWeights(time);
  }

  [[nodiscard]] [[gnu::always_inline]] Motion after(const Motion& start, const Weights& by) const {
    const Double2 velocity = lanesOf(start.velocity);
    return {vecOf(lanesOf(start.position) + velocity * by.glide + lanesOf(gravity) * by.fall),
            vecOf(velocity * by.kept + lanesOf(gravity) * by.glide)};
  }

  [[nodiscard]] Motion after(const Motion& start, double time) const {
    return time == 0 ? start : after(start, weights(time));
  }

  [[nodiscard]] Vec acceleration(Vec velocity) const { return gravity - velocity * damping; }

  /// The time at which `glide` has this value, or `kNever`. Damping is a change of clock: by the
  /// glide, two free circles move in straight lines relative to each other.
  [[nodiscard]] double timeToGlide(double glide) const {
    return damping == 0 ? glide : dampedTimeToGlide(glide);
  }

 private:
  [[nodiscard]] Weights dampedWeights(double time) const;
  [[nodiscard]] double dampedTimeToGlide(double glide) const;
};

/// The natural logarithm of a positive number, with the same bits everywhere.
double logarithm(double value);

}  // namespace carom
