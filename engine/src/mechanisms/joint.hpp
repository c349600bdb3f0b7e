#pragma once

#include <vector>

#include "contacts/stride.hpp"
#include "mechanisms/system.hpp"

namespace carom {

/// The geometry of a row through one step. It holds `a` at a distance from a point, which is
/// another circle's centre or one of a wall or a link, or else at a height over a line.
struct Joint {
  /// Where it is after a move.
  struct Ending {
    /// How much the gap has grown, and the mean normal, along which that is the move.
    double rise;
    Vec mean;
    Vec normal;
    /// One over the sum of the two distances. Zero over a line.
    double turning;
  };

  Row* row;
  /// Nodes of the system.
  Slot a, b;
  Vec normal;
  double gap;
  /// From the point, and its length. That is zero over a line.
  Vec offset{};
  double distance = 0;
  /// 1 if it keeps them apart, and −1 if together.
  double side = 1;
  /// How far a wall's point moves in the step. A line moves and turns, and a link is let out, which
  /// adds `lift` to the gap.
  Vec drift{};
  Vec endNormal{};
  double lift = 0;

  /// Of a wall: its velocity at the circle's centre, its spin, and how fast its surface runs past
  /// that centre's place. Then that velocity as it will be, were the centre not to move.
  Vec wallVelocity{};
  double wallSpin = 0;
  double surface = 0;
  Vec endWallVelocity{};
  /// How fast a link is being let out at the step's end.
  double reeling = 0;
  /// Its first constraint in the system.
  Slot constraint = kNoSlot;
  /// What a step has found: its momenta, and the rate by which it fell short of being rigid.
  Load impulses{};
  double creep = 0;

  /// After `a` has moved this far more than `b`.
  [[nodiscard]] Ending after(Vec move) const;
  [[nodiscard]] bool isClosed() const {
    return !row->isOneSided() || gap <= kClosedGap * row->radius;
  }
  /// Whether it is a rod or a rope that has had to give way.
  [[nodiscard]] bool isStrained() const {
    return (row->form == Row::Form::kRod || row->form == Row::Form::kRope) &&
           -gap > 2 * kLinkPlay * row->reach;
  }
  /// A rod that is too long has no cause to push.
  [[nodiscard]] bool isOneSided() const { return row->isOneSided() || isStrained(); }
  /// How fast a circle may close on a corner that it does not rest on, and still pass it by.
  [[nodiscard]] double grazingSpeed(Vec velocity) const;
};

// With d₀ and d₁ the offsets before and after, |d₁| − |d₀| = (d₀ + d₁)·(d₁ − d₀) / (|d₀| + |d₁|).
// So a force along d₀ + d₁ does no work where the distance is kept, and has no torque.
[[gnu::always_inline]] inline Joint::Ending Joint::after(Vec move) const {
  if (distance == 0) return {dot(endNormal, move) + lift, (normal + endNormal) / 2, endNormal, 0};
  move -= drift;
  const Vec end = offset + move;
  const double endDistance = length(end);
  const double turning = 1 / (distance + endDistance);
  const Vec mean = (offset + end) * (side * turning);
  return {dot(mean, move) + lift, mean, directionOf(end, endDistance) * side, turning};
}

/// Appends the joint of a row, or for a pin two. A contact takes the part that it is heading onto.
void appendJoints(const Job& job, Row& row, std::vector<Joint>& joints);

}  // namespace carom
