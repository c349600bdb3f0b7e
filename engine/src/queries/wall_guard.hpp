// When a circle meets a wall: the one search that flights, held circles and pushes all use.
#pragma once

#include "stage/stage.hpp"

namespace carom {

struct WallImpact {
  double time = kNever;
  Part part = Part::kFace;
  /// If not, the circle is passing through a one-way shape then, and should look again.
  bool isTouch = true;
};

/// The first touch of a piece by a disc on this flight, if there is one by `horizon`.
WallImpact timeToWall(const Stage& stage, PieceRef ref, const Motion& motion, const Flight& flight,
                      double radius, double horizon);

/// In looks at a neighbour: what a search to `horizon` costs more for each radian that a wall
/// turns.
std::int64_t workOfTurning(const FixedShape& shape, double horizon);

/// Whether a circle that is this close to a piece of a one-way shape is left alone by it.
bool isPassingThrough(const FixedShape& shape, std::uint32_t piece, Vec centre, double radius,
                      double time);

/// How much of `shift` a circle, with this radius, can go before it runs into a wall; over 1 if
/// all.
double freeShareOf(const Stage& stage, Slot circle, double radius, Vec shift);

/// As much of `shift` as keeps a circle's core out of every wall, and itself within the limits.
Vec guarded(const Stage& stage, Slot circle, Vec shift);

}  // namespace carom
