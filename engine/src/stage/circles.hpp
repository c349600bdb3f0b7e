#pragma once

#include <cstddef>
#include <cstdint>

#include "carom/shapes.hpp"
#include "index/body.hpp"
#include "stage/surface.hpp"
#include "support/list.hpp"
#include "support/slot.hpp"

namespace carom {

struct Rotation {
  double angle = 0;
  double spin = 0;
  /// When it had them.
  double time = 0;
};

/// What is to be remembered of a circle, a bit each.
enum Flag : std::uint8_t {
  kOwnMass = 1,
  /// The solver must look at it again.
  kDisturbed = 2,
  /// It was put where it is, by an edit or a push, since the contact solver's last tick.
  kPlaced = 4,
  /// It may overlap something, and is to be eased out.
  kUnsettled = 8,
  /// An edit may have made it overlap, which is then a hit.
  kFresh = 16,
  /// It may have entered or left a sensor without travelling.
  kUnsensed = 32,
  /// It has a `Wedge`.
  kWedged = 64,
  /// It is being eased out of an edit's overlap, and what that pushes it into is a hit.
  kEased = 128,
};

/// A circle between two walls with no play would bounce between them without end. That part of
/// its velocity is put aside for a tick, and still counts as velocity to whoever reads it.
struct Wedge {
  Slot circle;
  Vec normal;
  double speed;
  /// The radius with which it meanwhile meets walls that move as those two do.
  double reach;
  Vec drift;
  double releaseTime;
};

/// The circles, as parallel arrays by slot.
struct Circles {
  Bodies bodies;
  List<Id> ids;
  List<double> masses;
  List<Rotation> rotations;
  List<Surface> surfaces;
  List<std::uint8_t> flags;
  /// Whether any has had an angle or a spin. Until then `rotations` need not be read.
  bool hasTurned = false;
  /// The same for a mass of its own, and `masses`.
  bool hasOwnMass = false;

  template <class Visit>
  void forEachArray(Visit visit) {
    visit(bodies);
    visit(ids);
    visit(masses);
    visit(rotations);
    visit(surfaces);
    visit(flags);
  }

  /// Holes included.
  [[nodiscard]] Slot size() const { return static_cast<Slot>(bodies.size()); }
  /// Any of these flags.
  [[nodiscard]] bool has(Slot slot, int wanted) const { return (flags[slot] & wanted) != 0; }
  [[nodiscard]] double massOf(Slot slot) const {
    return hasOwnMass ? masses[slot] : Circle{.r = bodies[slot].radius}.mass();
  }
  void setRotation(Slot slot, const Rotation& rotation) {
    rotations[slot] = rotation;
    hasTurned = hasTurned || rotation.angle != 0 || rotation.spin != 0;
  }
  void set(Slot slot, Flag flag, bool isOn) {
    flags[slot] = isOn ? flags[slot] | flag : flags[slot] & ~flag;
  }
};

}  // namespace carom
