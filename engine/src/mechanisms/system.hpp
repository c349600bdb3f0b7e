#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "carom/vec.hpp"
#include "mechanisms/cholesky.hpp"
#include "tuning.hpp"

namespace carom {

/// Asks that one rate of two nodes have a value, as far as an impulse within its bounds can do
/// that.
struct Constraint {
  enum class State : std::uint8_t { kHolding, kAtLeast, kAtMost };

  /// Either may be `System::kGround`.
  Slot a;
  Slot b;
  /// The rate is direction·(va − vb) + rimA·(rim of a) + rimB·(rim of b).
  Vec direction{};
  double rimA = 0;
  double rimB = 0;
  double target = 0;
  double least = -kNever;
  double most = kNever;
  /// Friction: its bounds are ± `coefficient` × the impulse of that other constraint.
  Slot limiter = kNoSlot;
  double coefficient = 0;
  /// Its impulse is `preload` − `stiffness` × (rate − target). With no stiffness it is rigid.
  double stiffness = 0;
  double preload = 0;
  /// How its impulse stiffens motion across it. This only speeds up the way to the solution.
  double bend = 0;
  /// A guess beforehand, and then the result.
  State state = State::kHolding;
  double impulse = 0;
};

/// Finds the velocities nearest to the free ones, by kinetic energy, that some constraints allow.
///
/// A rigid constraint is a very stiff spring on its rate, whose preload is the impulse that it had
/// in the last round (the augmented Lagrangian method). So the matrix is positive, whatever
/// constraints are redundant, and as sparse as the graph of the circles. Which of them hold is
/// found by trying: those that pull let go, and those that are broken take hold.
class System {
 public:
  /// Whatever no impulse moves.
  static constexpr Slot kGround = kNoSlot;

  std::vector<Constraint> constraints;

  void clear();
  /// Gives its number, from zero. Its velocity starts as the free one.
  Slot addNode(double mass, double rimPerCentre, const Triple& free);
  [[nodiscard]] double massOf(Slot node) const { return masses_[node][0]; }
  [[nodiscard]] double totalMass() const { return totalMass_; }
  Triple& freeOf(Slot node) { return free_[node]; }
  /// A guess beforehand, and then the result.
  Triple& velocityOf(Slot node) { return velocities_[node]; }
  [[nodiscard]] double rateOf(const Constraint& constraint) const;

  /// Comes once the nodes and constraints are there. `speed` is what tolerances go by, and the
  /// ordering must outlive the solve.
  void begin(Ordering& ordering, double speed);
  /// For after a change of any direction, stiffness or bend.
  void forgetFactor() { isFactorised_ = false; }
  /// One round: gives the most that it changed a velocity by.
  double improve();
  /// Takes what the rigid constraints bear as their preloads, so that they no longer give under
  /// that.
  void tighten();
  /// How many there have been since the last call.
  std::size_t takeFactorisations() { return std::exchange(factorisations_, 0); }
  /// How fast a rigid constraint gives under each unit of impulse beyond its preload.
  static double complianceAt(double totalMass) { return 1 / (kRigidity * totalMass); }
  /// Rounds, until one changes nothing that matters.
  void solve();
  /// After a solve of rigid constraints alone: one softer round, which gives the impulses three
  /// more digits.
  void refine();

 private:
  struct Term {
    /// Its stiffness, rigid or not.
    double weight;
    /// The smallest impulse that is no rounding.
    double noise;
    Slot edge;
  };

  template <int kSize>
  void assemble(Cholesky<kSize>& matrix);
  template <int kSize>
  void step(Cholesky<kSize>& matrix, bool isBold);
  /// Of the step in `changes_`: the share that leaves the least energy.
  [[nodiscard]] double bestShare() const;
  [[nodiscard]] double trialOf(std::size_t index) const;
  bool reviseStates();

  std::vector<Triple> masses_, free_, velocities_, changes_, before_;
  std::vector<Term> terms_;
  std::vector<Ordering::Edge> edges_;
  const Ordering* ordering_ = nullptr;
  Cholesky<2> plain_;
  Cholesky<3> withRims_;
  double totalMass_ = 0;
  double speed_ = 0;
  std::size_t factorisations_ = 0;
  bool hasRims_ = false;
  bool isFactorised_ = false;
};

}  // namespace carom
