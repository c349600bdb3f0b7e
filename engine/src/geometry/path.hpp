#pragma once

#include "geometry/flight.hpp"
#include "geometry/pose.hpp"

namespace carom {

/// A circle's flight, as seen from a shape that moves at `rates` and is at first centred on
/// `pivot`. To it the shape stands still, where it was at first.
struct Path {
  Motion start;
  Flight flight{};
  Rates rates{};
  Vec pivot{};

  /// Whether it is a straight line, by the clock of the glide.
  [[nodiscard]] bool isStraight() const {
    return flight.gravity == Vec{} && rates.spin == 0 &&
           (flight.damping == 0 || rates.velocity == Vec{});
  }

  /// With the shape's slide taken out, but not its turn.
  [[nodiscard]] Motion slidAt(double time) const {
    const Motion motion = flight.after(start, time);
    return {motion.position - rates.velocity * time, motion.velocity - rates.velocity};
  }

  [[nodiscard]] Vec at(double time) const {
    const Vec position = slidAt(time).position;
    if (rates.spin == 0) return position;
    return pivot + turnedBack(position - pivot, directionAt(rates.spin * time));
  }
};

}  // namespace carom
