#include "solvers/contact/containment.hpp"

#include <algorithm>

#include "pushing/wall_guard.hpp"

namespace carom {
namespace {

/// Radii. A move may sink this much further into a wall, down to the core.
constexpr double kSinking = 0.1;
constexpr int kMostSlides = 4;

/// A circle that was kept from falling has not earned the speed of that fall.
void cutShort(Move& move, Vec shift, Vec gravity) {
  move.pay(dot(gravity, move.shift - shift));
  move.shift = shift;
  move.isHeld = true;
}

}  // namespace

Slot keepOutOfWalls(const Stage& stage, Slot circle, Move& move) {
  const double radius = stage.radiusOf(circle);
  const double safe = std::max(0.0, move.clearance - kCore * radius);
  if (!move.isNearMovingWall && 4 * lengthSquared(move.shift) <= safe * safe) return kNoSlot;

  // The velocity is left for the next tick's contact to bounce.
  const double reach = std::max(kCore * radius, move.clearance - kSinking * radius);
  const Obstacle first = firstObstacle(stage, circle, reach, move.shift, kTick);
  if (first.fraction > 1) return kNoSlot;
  Obstacle obstacle = first;
  Vec shift = move.shift;
  for (int attempt = 0; attempt < kMostSlides + 2; ++attempt) {
    if (attempt < kMostSlides) {
      const Vec relative = shift - stage.fixed[obstacle.shape].motion.velocity * kTick;
      const double excess = -dot(relative, obstacle.normal) * (1 - obstacle.fraction);
      shift += obstacle.normal * (excess + 1e-6 * radius);
    } else {
      shift = attempt == kMostSlides ? move.shift * (0.999 * first.fraction) : Vec{};
    }
    obstacle = firstObstacle(stage, circle, reach, shift, kTick);
    if (obstacle.fraction <= 1) continue;
    cutShort(move, shift, stage.settings.gravity);
    return kNoSlot;
  }
  return obstacle.shape;
}

}  // namespace carom
