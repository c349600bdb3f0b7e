#pragma once

#include <array>
#include <cstdint>

#include "solvers/contact/contact.hpp"
#include "stage/stage.hpp"
#include "support/lanes.hpp"
#include "support/list.hpp"

namespace carom {

/// Erin Catto's soft step, cut down to circles. Each substep applies gravity and the impulses of
/// the last, solves every contact as a damped spring, moves, and solves again without the spring
/// to take back the speed that it gave.
///
/// It works on changes within one tick, for which floats are enough, four contacts at a time.
class SoftStep {
 public:
  /// Solves the contacts, and sets the moves of the circles that they push.
  void solve(const Stage& stage, int substeps, const Slots& awake, Contacts& contacts,
             Moves& moves);

 private:
  struct Particle;
  using Particles = std::array<Particle*, 4>;

  /// Four contacts that share no circle.
  struct Batch {
    Particles a, b;
    Float4 nx, ny, shareA, shareB, friction;
    Float4 startGap, gap;
    Float4 push, rub, total;
  };

  /// A circle or a moving shape. Half of it is all that the springs need.
  struct Particle {
    /// Its velocity, x and y, and then how far it has moved.
    Float4 motion;
    /// The speed of its rim, and the same before this substep's contacts; then how far it has
    /// turned.
    float rim, unheldRim, turn;
    Slot circle;
  };

  /// What moves a particle in a substep besides contacts, in the lanes of its `motion`.
  struct Drive {
    Float4 kept;
    Float4 gain;
    /// Its motion in this substep before any contact.
    Float4 unheld;
  };

  void addParticles(const Stage& stage, const Slots& awake, const Moves& moves);
  void pack(const Stage& stage, const Slots& awake, const Contacts& contacts, const Moves& moves);
  void unpack(const Stage& stage, Contacts& contacts, Moves& moves) const;
  void accelerate();
  void applyLastTick();
  /// Each is one sweep over the contacts, and gives the largest changes that it made.
  Float4 solveSprings();
  Float4 relax(double secondsAhead);
  void move();

  int substeps_ = 0;
  Flight::Weights weights_{};
  List<Particle> particles_;
  List<Drive> drives_;
  List<Batch> batches_;
  /// Each contact's two particles.
  Slots ends_;
  Slots particleOfCircle_, particleOfShape_;
  /// For each particle, the colours of its contacts; for each contact, its colour and then its
  /// lane.
  Slots coloursUsed_, places_;
};

}  // namespace carom
