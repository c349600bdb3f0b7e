#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "carom/limits.hpp"
#include "carom/shapes.hpp"
#include "index/body.hpp"
#include "index/circle_grid.hpp"
#include "stage/surface.hpp"
#include "support/slot.hpp"

namespace carom {

/// Sums of masses must neither overflow nor lose a share altogether.
inline double solvableMass(double mass) { return lesser(greater(mass, 1e-60), 1e60); }

struct Rotation {
  double angle = 0;
  double spin = 0;
  /// When it had them.
  double time = 0;

  /// Under an angular acceleration, and the damping of a flight.
  [[nodiscard]] [[gnu::always_inline]] Rotation at(double now, double twist,
                                                   const Flight& flight) const {
    return at(now, twist, flight.weights(now - time));
  }
  [[nodiscard]] [[gnu::always_inline]] Rotation at(double now, double twist,
                                                   const Flight::Weights& by) const {
    // Friction may have carried a spin at the limit just past it.
    return {angle + spin * by.glide + twist * by.fall,
            std::clamp(spin * by.kept + twist * by.glide, -limits::kSpin, limits::kSpin), now};
  }
};

/// What acts on one circle alone.
struct Drive {
  Vec acceleration;
  double gravityScale = 1;
  double damping = kUnset;

  friend bool operator==(const Drive&, const Drive&) = default;
};

/// What a circle is made like, beyond its size and its mass.
struct Build {
  bool isPuck = false;
  bool isRotationFixed = false;
  double inertia = kUnset;
  double motorSpin = 0;
  double motorTorque = 0;
  double charge = 0;

  friend bool operator==(const Build&, const Build&) = default;
};

/// The spin of a ball on a table about the world's x and y axes.
struct Tumble {
  Vec spin;
  /// What acts on it but the world's damping, and when it had that spin.
  Vec twist;
  double time = 0;
  /// In flight: when the cloth next changes its motion, if that still has this revision.
  double until = 0;
  std::uint32_t revision = 0;
  /// Held: the acceleration that its rows gave it in its last step.
  Vec push{};
};

/// The rest of the motion of a circle that is not flying, or is on a table.
struct Hold {
  /// In place of gravity: all that acts on it but the world's damping. The same for its spin.
  Vec pull;
  double twist = 0;
  /// It is filed as this disc, and stays inside.
  Disc fat;
};

/// What the other charges do to a circle in this substep.
struct PairPull {
  Vec acceleration;
  /// Where it was taken to be.
  Vec place;
};

/// The circles, as parallel arrays by slot.
struct Circles {
  Bodies bodies;
  std::vector<Id> ids;
  std::vector<double> masses;
  std::vector<Rotation> rotations;
  std::vector<Surface> surfaces;
  std::vector<std::uint8_t> isMassGiven;
  /// These reach only as far as the last circle that has needed them.
  std::vector<Drive> drives;
  std::vector<Build> builds;
  /// On a table, these two reach all.
  std::vector<Hold> holds;
  std::vector<Tumble> tumbles;
  /// These reach as far as they are needed too.
  std::vector<PairPull> pairPulls;
  std::vector<Slots> links;
  /// An edit has sped it up, so `stopSpeed` does not stop it before this time.
  std::vector<double> urgedUntil;
  /// Whether any has had an angle or a spin. Until then `rotations` need not be read.
  bool hasTurned = false;
  /// The same for a mass of its own, and `masses`.
  bool hasOwnMass = false;

  /// The arrays that have every circle.
  template <class Visit>
  void forEachArray(Visit visit) {
    visit(bodies);
    visit(ids);
    visit(masses);
    visit(rotations);
    visit(surfaces);
    visit(isMassGiven);
  }

  /// Holes included.
  [[nodiscard]] Slot size() const { return static_cast<Slot>(bodies.size()); }
  [[nodiscard]] [[gnu::always_inline]] double massOf(Slot slot) const {
    return hasOwnMass ? masses[slot] : Circle{.r = bodies[slot].radius}.mass();
  }
  [[nodiscard]] Drive driveOf(Slot slot) const {
    return slot < drives.size() ? drives[slot] : Drive{};
  }
  [[nodiscard]] Build buildOf(Slot slot) const {
    return slot < builds.size() ? builds[slot] : Build{};
  }
  [[nodiscard]] std::span<const Slot> linksOf(Slot slot) const {
    return slot < links.size() ? links[slot] : std::span<const Slot>{};
  }
  [[nodiscard]] double earliestStopOf(Slot slot) const {
    return slot < urgedUntil.size() ? urgedUntil[slot] : 0;
  }
  void setRotation(Slot slot, const Rotation& rotation) {
    rotations[slot] = rotation;
    hasTurned = hasTurned || rotation.angle != 0 || rotation.spin != 0;
  }
};

}  // namespace carom
