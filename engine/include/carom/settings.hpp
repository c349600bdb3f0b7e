#pragma once

#include <cstdint>
#include <optional>

#include "carom/vec.hpp"

namespace carom {

enum class Solver : std::uint8_t {
  /// Impacts at their true times, and lasting contacts for what rests.
  kAuto,
  /// The same, taking more time to leave less overlap in a pile.
  kExact,
  /// The tutorial's frame, flaws included.
  kTutorial,
};

/// A level table seen from above, on which circles lie as solid spheres.
struct Table {
  /// The gravity that presses them onto it.
  double g = 0;
  /// Coulomb's coefficient between a ball and the cloth.
  double sliding = 0.2;
  /// A rolling ball slows at this × `g`.
  double rolling = 0.01;
  /// Radians a second that `spin` loses in each second.
  double spinning = 10.9;

  friend bool operator==(const Table&, const Table&) = default;
};

/// Two charged circles draw each other with `strength` × both charges × distance^`power`.
struct PairForce {
  double strength = 0;
  /// −2, −1, 0 or 1.
  double power = -2;

  friend bool operator==(const PairForce&, const PairForce&) = default;
};

struct Settings {
  Solver solver = Solver::kAuto;
  Vec gravity{};
  double restitution = 1;
  double friction = 0;
  /// A torque of this × the normal force × the radius opposes rolling.
  double rollingResistance = 0;
  /// Per second: v = v₀·e^(−damping·t).
  double damping = 0;
  /// A circle that damping slows to this speed stops dead.
  double stopSpeed = 0;
  /// A step throws where it would pass this.
  double maxCollisionsPerStep = 1e7;
  /// With it, `gravity` is a tilt.
  std::optional<Table> table{};
  std::optional<PairForce> pairForce{};

  friend bool operator==(const Settings&, const Settings&) = default;
};

}  // namespace carom
