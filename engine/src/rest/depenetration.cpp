// Overlaps, and links of the wrong length, are put right by moving circles. No velocity changes.

#include <algorithm>
#include <cmath>

#include "queries/circle_pairs.hpp"
#include "queries/wall_guard.hpp"
#include "rest/island_solver.hpp"

namespace carom {
namespace {

/// How much of a depth one substep takes away. Where there is no room, a push that grows with the
/// depth spreads circles evenly, and equal pushes would leave them in clumps.
double pushFor(double depth, double radius) {
  return std::min(depth / 2, 0.02 * radius + 0.1 * depth);
}

}  // namespace

[[gnu::noinline]] void IslandSolver::depenetrate(const Job& job) {
  Island& island = job.island;
  const std::vector<Row>& walls = island.rowsOf(Partner::kWall);
  const auto gained = [&](const Row& row) {
    return dotOf(row.a == row.b ? shifts_[row.a] : shifts_[row.a] - shifts_[row.b], row.normal);
  };
  const auto part = [&](const Row& row, double distance) {
    // Even a heavy circle gives a little, or a light one against a wall would never get room.
    const double own = row.shares[1] == 0   ? 1
                       : row.shares[0] == 0 ? 0
                                            : std::clamp(row.shares[0], 0.1, 0.9);
    shifts_[row.a] += row.normal * (distance * own);
    shifts_[row.b] -= row.normal * (distance * (1 - own));
    isShifted_ = true;
  };

  // Less what earlier walls have given, so that one between two ends up midway.
  for (const Row& row : walls) {
    const double depth = -row.gap - roundingAt(vecOf(particles[row.a].position));
    if (depth <= 1e-3 * kRoundingOverlap * row.radius) continue;
    part(row, std::max(0.0, pushFor(-row.gap, row.radius) - std::max(0.0, gained(row))));
  }
  for (std::size_t index = 0; index < walls.size(); ++index) {
    const Row& row = walls[index];
    wallTerms_[index].clearance = row.gap > 0 ? -row.gap : std::min(gained(row), -row.gap);
  }

  for (const Row& row : island.rowsOf(Partner::kLink)) {
    if (std::abs(row.gap) > kRoundingOverlap * row.radius) part(row, -row.gap - gained(row));
  }
  // With no load, going a little too far ends in a few substeps what would only converge.
  const bool isLoaded = gravity_ > 0 || island.wasLoaded;
  for (const Row* row : overlaps_) {
    const double depth = -row->gap - gained(*row) - (isLoaded ? slop_ : -kTouchGap) * row->radius;
    if (depth > 0) part(*row, pushFor(depth, row->radius));
  }
  if (!isShifted_) return;

  // Where there is no room, circles overlap each other rather than the walls. Twice, for corners.
  for (int pass = 0; pass < 2; ++pass) {
    for (std::size_t index = 0; index < walls.size(); ++index) {
      const double lack = wallTerms_[index].clearance - gained(walls[index]);
      if (lack > 0) part(walls[index], lack);
    }
  }
  for (const Slot circle : island.circles) {
    const double squared = dotOf(shifts_[circle], shifts_[circle]);
    const double most = kMostShift * particles[circle].radius;
    if (squared > most * most) shifts_[circle] *= most / std::sqrt(squared);
  }
  for (const Row& row : walls) {
    if (row.gap > (kCore + 2 * kMostShift - 1) * row.radius) continue;
    shifts_[row.a] = lanesOf(guarded(job.stage, row.a, vecOf(shifts_[row.a])));
  }
}

}  // namespace carom
