#pragma once

#include <cstddef>
#include <cstring>

#include "index/body.hpp"
#include "support/lanes.hpp"

namespace carom {

/// Two circles, a lane each.
struct BodyPair {
  Double2 x, y, vx, vy, radius;

  [[gnu::always_inline]] static BodyPair of(const Motion& a, const Motion& b, Double2 radii) {
    const Double2 positionA = lanesOf(a.position);
    const Double2 positionB = lanesOf(b.position);
    const Double2 velocityA = lanesOf(a.velocity);
    const Double2 velocityB = lanesOf(b.velocity);
    return {firstsOf(positionA, positionB), secondsOf(positionA, positionB),
            firstsOf(velocityA, velocityB), secondsOf(velocityA, velocityB), radii};
  }

  /// As they are stored.
  [[gnu::always_inline]] static BodyPair of(const Body& a, const Body& b) {
    return of(a.motion, b.motion, secondsOf(timeAndRadiusOf(a), timeAndRadiusOf(b)));
  }

  /// As they are at `now`, if no force acts.
  [[gnu::always_inline]] static BodyPair at(double now, const Body& a, const Body& b) {
    BodyPair pair = of(a, b);
    const Double2 age = now - firstsOf(timeAndRadiusOf(a), timeAndRadiusOf(b));
    pair.x += pair.vx * age;
    pair.y += pair.vy * age;
    return pair;
  }

  /// The same under gravity alone.
  [[gnu::always_inline]] static BodyPair at(double now, Vec gravity, const Body& a, const Body& b) {
    BodyPair pair = of(a, b);
    const Double2 age = now - firstsOf(timeAndRadiusOf(a), timeAndRadiusOf(b));
    const Double2 fall = age * age / 2;
    pair.x = pair.x + pair.vx * age + gravity.x * fall;
    pair.y = pair.y + pair.vy * age + gravity.y * fall;
    pair.vx += gravity.x * age;
    pair.vy += gravity.y * age;
    return pair;
  }

 private:
  static Double2 timeAndRadiusOf(const Body& body) {
    static_assert(offsetof(Body, radius) == offsetof(Body, time) + sizeof(double));
    Double2 both;
    std::memcpy(&both, reinterpret_cast<const char*>(&body) + offsetof(Body, time), sizeof both);
    return both;
  }
};

}  // namespace carom
