// Links and attractors, as the stage keeps them.
#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

#include "carom/shapes.hpp"
#include "geometry/flight.hpp"
#include "index/region.hpp"
#include "support/slot.hpp"
#include "tuning.hpp"

namespace carom {

/// Its force for each unit of stretch, and for each unit of the rate of that.
struct Spring {
  double stiffness, damping;
};

struct StoredLink {
  Id id = 0;
  /// `a` is `kNoSlot` once it is removed, and `b` where the other end is a point.
  Slot a = kNoSlot;
  Slot b = kNoSlot;
  /// With its length. That, its point and its move are as they were at `time`.
  Link link{};
  /// The fixed shape that its point is on, if any.
  Slot shape = kNoSlot;
  double time = 0;

  [[nodiscard]] bool isAlive() const { return a != kNoSlot; }
  [[nodiscard]] double arrival() const { return link.move ? time + link.move->seconds : -kNever; }
  [[nodiscard]] bool isMovingAt(double now) const { return arrival() - now > kSameHit; }
  /// In the frame of its shape, or the world's.
  [[nodiscard]] Vec pointAt(double now) const;
  [[nodiscard]] double lengthAt(double now) const;
  /// The length that it will have when its move is over.
  [[nodiscard]] double lastLength() const { return lengthAt(kNever); }
  /// How fast those change while it moves.
  [[nodiscard]] Vec velocityAt(double now) const;
  [[nodiscard]] double reelingAt(double now) const;
  [[nodiscard]] Link shownAt(double now) const;

  /// A spring's angular frequency, between ends of this reduced mass.
  [[nodiscard]] double omegaFor(double mass) const {
    return link.stiffness ? std::sqrt(*link.stiffness / mass) : 2 * std::numbers::pi * link.hertz;
  }
  [[nodiscard]] Spring springFor(double mass) const {
    const double omega = omegaFor(mass);
    return {mass * omega * omega, 2 * mass * link.dampingRatio * omega};
  }
  /// One that is too stiff to follow is a rod.
  [[nodiscard]] bool isSpringFor(double mass) const {
    return link.type == LinkType::kSpring &&
           omegaFor(mass) <= 2 * std::numbers::pi * kStiffestSpring;
  }

 private:
  [[nodiscard]] double valueAt(double now, double start,
                               std::optional<double> LinkTarget::*part) const;
  [[nodiscard]] double rateAt(double now, double start,
                              std::optional<double> LinkTarget::*part) const;
};

struct StoredAttractor {
  Id id = 0;
  Attractor attractor{};

  [[nodiscard]] bool pulls(std::uint32_t group) const { return (attractor.mask & group) != 0; }
  [[nodiscard]] Region reach() const {
    return Region::disc({attractor.cx, attractor.cy}, attractor.r.value_or(kNever));
  }
  /// On a circle that is there.
  [[nodiscard]] Vec accelerationAt(Vec centre, double radius) const;
  /// The same through a step, for a circle that starts it with this motion.
  [[nodiscard]] Vec accelerationAlong(const Motion& motion, double seconds, double radius) const;
  /// For each unit of its mass.
  [[nodiscard]] double potentialAt(Vec centre, double radius) const;
};

}  // namespace carom
