// The exact solver's innermost loop: which circle is met first, two at a time and with no branch.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>

#include "geometry/straight_impact.hpp"
#include "index/body.hpp"
#include "support/lanes.hpp"

namespace carom {

/// Two circles, a lane each.
struct BodyPair {
  Double2 x, y, vx, vy, radius;

  /// As they are stored.
  [[gnu::always_inline]] static BodyPair of(const Body& a, const Body& b) {
    const Double2 positionA = lanesOf(a.motion.position);
    const Double2 positionB = lanesOf(b.motion.position);
    const Double2 velocityA = lanesOf(a.motion.velocity);
    const Double2 velocityB = lanesOf(b.motion.velocity);
    return {firstsOf(positionA, positionB), secondsOf(positionA, positionB),
            firstsOf(velocityA, velocityB), secondsOf(velocityA, velocityB),
            secondsOf(timeAndRadiusOf(a), timeAndRadiusOf(b))};
  }

  /// As they are at `now`, if no force acts.
  [[gnu::always_inline]] static BodyPair at(double now, const Body& a, const Body& b) {
    BodyPair pair = of(a, b);
    const Double2 age = now - firstsOf(timeAndRadiusOf(a), timeAndRadiusOf(b));
    pair.x += pair.vx * age;
    pair.y += pair.vy * age;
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

/// In each lane, the soonest meeting under no forces, and the number that came with it.
class SoonestMeetings {
 public:
  /// Numbers must rise from call to call.
  [[gnu::always_inline]] void consider(const BodyPair& own, const BodyPair& other,
                                       std::uint32_t number) {
    const Double2 waits = timeToReach(own.x - other.x, own.y - other.y, own.vx - other.vx,
                                      own.vy - other.vy, own.radius + other.radius);
    const auto isSooner = std::bit_cast<Whole4>(waits < waits_);
    numbers_ = greater(numbers_, isSooner & static_cast<std::int32_t>(number));
    waits_ = lesser(waits_, waits);
  }

  /// Where one circle was in both lanes, and met each number's successor in the second, this leaves
  /// the sooner meeting in the first.
  void merge() {
    const auto isSecond = std::bit_cast<Whole4>(swapped(waits_) < waits_);
    numbers_ ^= (numbers_ ^ (numbers_[2] + 1)) & isSecond;
    waits_ = lesser(waits_, swapped(waits_));
  }

  [[nodiscard]] Double2 waits() const { return waits_; }
  /// Zero if there is no meeting.
  [[nodiscard]] std::uint32_t number(int lane) const { return numbers_[2 * lane]; }

 private:
  Double2 waits_ = everyLane<Double2>(kNever);
  Whole4 numbers_{};
};

}  // namespace carom
