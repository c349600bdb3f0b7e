#include "queries/wall_guard.hpp"

#include <algorithm>

#include "carom/limits.hpp"

namespace carom {

bool isPassingThrough(const FixedShape& shape, std::uint32_t piece, Vec centre, double radius,
                      double time) {
  if (!shape.manner.isOneWay) return false;
  const Piece own = shape.pieceAt(piece, time);
  if (!isInFront(own, closestOn(own, centre, radius), centre)) return true;
  // It is also not yet clear while it is in one of the pieces on either side.
  constexpr std::uint32_t kMostLookedAt = 65;
  const std::uint32_t count = shape.outline.pieceCount();
  const std::uint32_t lookedAt = std::min(count, kMostLookedAt);
  for (std::uint32_t step = 0; step < lookedAt; ++step) {
    const Piece other = shape.pieceAt((piece + count - lookedAt / 2 + step) % count, time);
    if (closestOn(other, centre, radius).distance < (1 - kDeepOverlap) * radius) return true;
  }
  return false;
}

WallImpact timeToWall(const Stage& stage, PieceRef ref, const Motion& motion, const Flight& flight,
                      double radius, double horizon) {
  const FixedShape& shape = stage.fixed[ref.shape];
  const bool isOneWay = shape.manner.isOneWay && !shape.manner.isSensor;
  const Impact impact =
      firstImpact(shape.pieceAt(ref.piece, stage.now), shape.pathOf(motion, flight, stage.now),
                  radius, horizon, isOneWay);
  if (impact.time > horizon) return {};
  // Beyond its filing, a shape will be filed anew first, and the circles near it told.
  const double time = stage.now + impact.time;
  if (shape.isMoving() && !shape.isFiledAt(time)) return {};
  if (!isOneWay) return {impact.time, impact.part};

  const auto [centre, velocity] = flight.after(motion, impact.time);
  if (!isPassingThrough(shape, ref.piece, centre, radius, time)) return {impact.time, impact.part};
  const double speed = length(velocity - shape.course.velocityAt(centre, time));
  return {impact.time + std::min(kSubstep, 2 * kDeepOverlap * std::abs(radius) / speed),
          impact.part, false};
}

std::int64_t workOfTurning(const FixedShape& shape, double horizon) {
  constexpr std::int64_t kWorkOfARadian = 64;
  const double turn = std::abs(shape.course.ratesNow().spin) * horizon;
  return kWorkOfARadian * static_cast<std::int64_t>(std::min(turn, kMostSearchedTurn));
}

double freeShareOf(const Stage& stage, Slot circle, double radius, Vec shift) {
  const Vec centre = stage.centreOf(circle);
  const double whole = stage.radiusOf(circle);
  double share = kNever;
  for (const PieceRef ref : stage.piecesNear(stage.index.walls, {centre, centre + shift, radius})) {
    if (!stage.isWallTo(circle, ref.shape)) continue;
    const FixedShape& shape = stage.fixed[ref.shape];
    const Piece piece = stage.pieceOf(ref);
    // A ring too small to hold the whole circle lets go of its core too.
    if (piece.encloses(centre, radius) && !piece.encloses(centre, whole)) continue;
    if (isPassingThrough(shape, ref.piece, centre, radius, stage.now)) continue;
    share = std::min(share,
                     firstImpact(piece, {{centre, shift}}, radius, 1, shape.manner.isOneWay).time);
  }
  return share;
}

Vec guarded(const Stage& stage, Slot circle, Vec shift) {
  shift = shift * std::min(1.0, freeShareOf(stage, circle, kCore * stage.radiusOf(circle), shift));
  return limits::allows(stage.centreOf(circle) + shift) ? shift : Vec{};
}

}  // namespace carom
