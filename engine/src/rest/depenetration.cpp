// Overlaps, and links of the wrong length, are put right by moving circles. That adds no speed.

#include <algorithm>
#include <cmath>
#include <utility>

#include "queries/circle_pairs.hpp"
#include "queries/wall_guard.hpp"
#include "rest/island_solver.hpp"

namespace carom {
namespace {

/// The share of an overlap that one substep takes away.
constexpr double kShare = 0.3;
/// In a large island: the share of its last shove that a row starts from, and the passes it takes.
constexpr double kMemory = 0.9;
constexpr int kPasses = 3;
/// The strain of a link that is not just short of sweeps.
constexpr double kTorn = 0.02;

}  // namespace

[[gnu::noinline]] void IslandSolver::depenetrate(const Job& job) {
  Island& island = job.island;
  std::vector<Row>& walls = island.rowsOf(Partner::kWall);
  const auto gained = [&](const Row& row) __attribute__((always_inline)) {
    return dotOf(row.a == row.b ? shifts_[row.a] : shifts_[row.a] - shifts_[row.b], row.normal);
  };
  const auto part = [&](const Row& row, double distance) __attribute__((always_inline)) {
    shifts_[row.a] += row.normal * (distance * row.yield);
    shifts_[row.b] -= row.normal * (distance * (1 - row.yield));
    isShifted_ = true;
  };

  // Less what earlier walls have given, so that one between two ends up midway.
  for (const Row& row : walls) {
    const double depth = -row.gap - roundingAt(vecOf(particles[row.a].position));
    if (depth <= 1e-3 * kRoundingOverlap * row.radius) continue;
    part(row, std::max(0.0, -row.gap / 2 - std::max(0.0, gained(row))));
  }
  for (std::size_t index = 0; index < walls.size(); ++index) {
    const Row& row = walls[index];
    wallTerms_[index].clearance = row.gap > 0 ? -row.gap : std::min(gained(row), -row.gap);
  }

  // In a large island each row starts from most of its last shove, so that room spreads through a
  // deep pile or down a long chain far sooner than by diffusion.
  const double memory = island.isSmall() ? 0 : kMemory;
  std::vector<Row>& links = island.rowsOf(Partner::kLink);
  const auto recall = [&](Row& row) {
    row.shove = std::abs(row.shove) < kTouchGap * row.radius ? 0 : row.shove * memory;
    if (row.shove != 0) part(row, row.shove);
  };
  const auto shove = [&](Row& row, double wanted, double least) {
    const double total = std::max(least, row.shove + wanted - gained(row));
    if (total != row.shove) part(row, total - std::exchange(row.shove, total));
  };
  for (Row& row : links) recall(row);
  for (Row& row : walls) recall(row);
  overlaps_.clear();
  for (Row& row : island.rowsOf(Partner::kCircle)) {
    const double depth = -row.gap - (slop_ + kRoundingOverlap) * row.radius;
    if (row.shove == 0 && (depth <= 0 || depth <= roundingAt(vecOf(particles[row.a].position))))
      continue;
    overlaps_.push_back(&row);
    recall(row);
  }

  const double tolerance = island.isSmall() ? kRoundingOverlap : slop_;
  for (Row& row : links) {
    const bool isRope = row.linkType == LinkType::kRope;
    const double wrong = isRope ? -row.gap : std::abs(row.gap);
    const double excess = wrong - tolerance * row.radius;
    if (row.shove == 0 && excess <= 0) continue;
    shove(row, excess > 0 ? std::copysign(kShare * excess, -row.gap) : std::min(wrong, 0.0),
          isRope ? 0 : -kNever);
  }
  // With no load, going a little too far ends in a few substeps what would only converge.
  const double slop = gravity_ > 0 || island.wasLoaded ? slop_ : -kTouchGap;
  const auto leaveWalls = [&] {
    for (std::size_t index = 0; index < walls.size(); ++index)
      shove(walls[index], wallTerms_[index].clearance, 0);
  };
  for (int pass = 0; pass < (island.isSmall() ? 1 : kPasses) && !overlaps_.empty(); ++pass) {
    for (Row* row : overlaps_) {
      const double depth = -row->gap - slop * row->radius;
      shove(*row, depth < 0 ? depth : kShare * depth, 0);
    }
    leaveWalls();
  }
  if (!isShifted_) return;

  // Where there is no room, circles overlap each other rather than the walls. Twice, for corners.
  leaveWalls();
  leaveWalls();
  // A small island is held back as one, so that links which cannot all hold do not walk it away.
  const auto shareAllowed = [&](Slot circle) {
    const double squared = dotOf(shifts_[circle], shifts_[circle]);
    const double most = kMostShift * particles[circle].radius;
    return squared > most * most ? most / std::sqrt(squared) : 1;
  };
  double share = 1;
  if (island.isSmall()) {
    for (const Slot circle : island.circles) share = std::min(share, shareAllowed(circle));
  }
  for (const Slot circle : island.circles) shifts_[circle] *= std::min(share, shareAllowed(circle));
  // Between links or walls that leave it no place, a circle would keep a speed that is only undone.
  const auto brake = [&](Slot circle) {
    Particle& particle = particles[circle];
    const Double2 shift = shifts_[circle];
    const double against = -dotOf(particle.velocity, shift);
    if (against <= 0) return;
    const Double2 undone = shift * std::min(against / dotOf(shift, shift), kSubstepsPerSecond);
    particle.velocity += undone;
    particle.start += undone;
  };
  for (const Row& row : links) {
    const double wrong = row.linkType == LinkType::kRope ? -row.gap : std::abs(row.gap);
    if (wrong < kTorn * (row.reach + row.radius)) continue;
    brake(row.a);
    brake(row.b);
  }
  for (const Row& row : walls) {
    if (row.gap < -kDeepOverlap * row.radius && row.allowance == 0 && !hasMovingWall_) brake(row.a);
    if (row.gap > (kCore + 2 * kMostShift - 1) * row.radius) continue;
    shifts_[row.a] = lanesOf(guarded(job.stage, row.a, vecOf(shifts_[row.a])));
  }
}

}  // namespace carom
