#pragma once

#include <algorithm>
#include <cmath>

#include "carom/vec.hpp"
#include "geometry/impulse.hpp"
#include "stage/stage.hpp"
#include "support/constants.hpp"
#include "support/list.hpp"

namespace carom {

/// Seconds past its end that a tick looks ahead, so that rounding leaves no contact half stopped.
inline constexpr double kLookAhead = kTick / 512;

/// Two shapes that touch, or may within this tick. Its impulses are changes of relative velocity.
struct Contact {
  /// A circle; of two, the lower slot.
  Slot a;
  Slot b;
  bool isWall;
  bool isTouching = false;
  /// From `b` to `a`.
  Vec normal;
  /// Along the normal, and negative where they overlap.
  double gap;
  /// The smaller radius, which tolerances go by.
  float radius;
  /// Overlap that an edit made. The spring ignores it, so that it turns into no velocity.
  float allowance = 0;
  /// The gap as the spring sees it, once the tick is solved.
  float endGap = 0;
  /// The impulses that held it in the last substep, scaled to a whole tick.
  float push = 0;
  float rub = 0;
  /// The normal impulse of the whole tick.
  float total = 0;
  /// The same circle's next contact, while last tick's are being looked up.
  Slot next = kNoSlot;
};

using Contacts = List<Contact>;

/// What a tick does to an awake circle.
struct Move {
  Vec velocity;
  Vec shift;
  double spin = 0;
  double turn = 0;
  /// What the user's impulses added to `velocity` since the last tick.
  Vec pull;
  /// How far it may get in this tick if nothing hits it; negative while it sleeps.
  double travel = -1;
  /// From its centre to the nearest wall, up to its radius.
  double clearance = 0;
  /// Energy, for each unit of mass, that it has not earned. Sliding along a bowl's tangent sinks it
  /// into the bowl, and the spring then lifts it for nothing.
  double debt = 0;
  bool isNearMovingWall = false;
  /// Whether any contact pushed it.
  bool isHeld = false;
  /// Whether it has a contact with another circle.
  bool isInPile = false;

  /// Slows it by this much energy for each unit of mass, as far as it can.
  void pay(double energy) {
    const double squared = lengthSquared(velocity);
    if (energy <= 0 || squared == 0) return;
    velocity = velocity * std::sqrt(std::max(0.0, 1 - 2 * energy / squared));
  }
};

using Moves = List<Move>;

/// The impulse for each unit of change in a contact's relative velocity.
inline double massOf(const Stage& stage, const Contact& contact) {
  const double mass = stage.circles.masses[contact.a];
  return contact.isWall ? mass : reducedMass(mass, stage.circles.masses[contact.b]);
}

/// How fast a contact was closing when the tick began.
inline double approachOf(const Stage& stage, const Contact& contact, const Moves& moves) {
  const auto unpulled = [&](Slot slot) {
    return stage.circles.bodies[slot].motion.velocity - moves[slot].pull;
  };
  const Vec other = contact.isWall ? stage.fixed[contact.b].motion.velocity : unpulled(contact.b);
  return dot(other - unpulled(contact.a), contact.normal);
}

}  // namespace carom
