#pragma once

#include "mechanisms/linkage.hpp"

namespace carom {

/// One step of a mechanism by the energy–momentum midpoint rule (Gonzalez; Betsch and Steinmann).
///
/// Each circle has one acceleration for the step. A joint's force lies along its mean normal, and
/// Newton's method finds the forces that leave its gap as it was, so they do no work and have no
/// torque. Whatever speed is then left along the joints is the step's error, and is taken out.
class MidpointStep {
 public:
  MidpointStep(const Job& job, Linkage& linkage, Ordering& ordering);

  /// Gives whether Newton's method converged. Neither the strides nor the rows are changed.
  bool solve();
  /// The same by the backward Euler rule, which always succeeds and can only lose energy.
  void solveRoughly();
  /// The share of the kinetic energy that the error cost.
  [[nodiscard]] double loss() const { return loss_; }
  /// Writes the result to the strides and the rows.
  void accept();

 private:
  [[nodiscard]] Spring springOf(const Row& row) const;
  [[nodiscard]] Vec endVelocityOf(const Joint& joint) const;
  [[nodiscard]] Vec moveOf(const Joint& joint) const;
  void addConstraints(Joint& joint, Vec direction);
  void addMotors();
  bool aim(bool mustTurn);
  bool converge(bool isTightened);
  [[nodiscard]] double energy() const;
  [[nodiscard]] double workOfJoints() const;
  void keepResult();
  void project();

  const Job& job_;
  Linkage& linkage_;
  System& system_;
  Ordering& ordering_;
  /// A circle moves by `early_` × its velocity at the start + `late_` × that at the end.
  double early_, late_;
  /// What a unit of force does to a momentum, and of a load to a velocity.
  double glide_, share_;
  double speed_;
  double loss_ = 0;
};

}  // namespace carom
