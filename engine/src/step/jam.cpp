#include "step/jam.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace carom {
namespace {

/// Times the wall's speed. Circles that it only carries go at about 1.
constexpr double kSlowestEscape = 2;
/// Of the hardest press. Leaving out weaker rows shows a small jam in a large pile.
constexpr double kWeakest = 1.0 / 256;

double momentumOf(const Row& row) { return row.mass * (row.load.normal + row.blow); }

Vec wallVelocityOf(const Job& job, const Row& row) {
  if (!row.isOnWall()) return {};
  return job.stage.fixed[row.other.slot].course.velocityAt(job.positionOf(row.a), job.time);
}

}  // namespace

bool isFlung(const Job& job, const Findings& findings, bool isSolved) {
  double wall = 0;
  double belt = 0;
  for (const Slot place : findings.notable) {
    const Row& row = job.island.rows[place];
    if (!row.isOnWall() || !(momentumOf(row) > 0)) continue;
    wall = std::max(wall, lengthSquared(wallVelocityOf(job, row)));
    belt = std::max(belt, std::abs(job.stage.fixed[row.other.slot].manner.surfaceSpeed));
  }
  if (wall > 0 && !isSolved) return true;
  wall = std::max(wall, belt * belt);
  if (wall == 0) return false;
  const auto isFast = [&](const Stride& stride) {
    return lengthSquared(stride.end.velocity) > kSlowestEscape * kSlowestEscape * wall;
  };
  if (std::ranges::none_of(job.strides, isFast)) return false;
  double gained = 0;
  for (std::size_t place = 0; place < job.strides.size(); ++place) {
    const Slot circle = job.island.circles[place];
    gained += solvableMass(job.stage.circles.masses[circle]) *
              (lengthSquared(job.strides[place].end.velocity) -
               kSlowestEscape * lengthSquared(job.stage.circles.bodies[circle].motion.velocity) -
               kSlowestEscape * kSlowestEscape * wall);
  }
  return gained > 0;
}

// Take any of the rows, with their impulses. If these change the circles' velocities by Δ, and the
// walls do the work W against them, then every motion that the rows allow has Σ m·v·Δ ≥ W, and so a
// root mean square speed of at least W / √(Σ m · Σ m·Δ²) (Farkas's lemma). In a jam the impulses
// grow while Δ does not, so that bound soon passes any speed at which circles could slip out.
std::optional<Jam> findJam(const Job& job, Slots& sleepers) {
  const Island& island = job.island;
  const Row* hardest = nullptr;
  double power = 0;
  for (const Row& row : island.rows) {
    if (!row.isOnWall() || !job.stage.fixed[row.other.slot].isMoving()) continue;
    const double own = momentumOf(row) * dot(wallVelocityOf(job, row), row.normal);
    if (own <= power) continue;
    power = own;
    hardest = &row;
  }
  if (hardest == nullptr) return std::nullopt;

  std::vector<Pacing> momenta(island.circles.size());
  Slots asleep;
  double work = 0;
  for (const Row& row : island.rows) {
    const double push = momentumOf(row);
    if (row.form == Row::Form::kSpring || std::abs(push) <= kWeakest * momentumOf(*hardest))
      continue;
    const double rub = row.mass * row.load.tangent;
    const double room = row.isOneSided() ? std::max(row.gap, 0.0) / job.seconds : 0;
    work += push * (dot(wallVelocityOf(job, row), row.normal) - room);
    const auto give = [&](Slot circle, double side) {
      if (!job.graph.isAwake(circle)) return asleep.push_back(circle);
      const Slot place = job.graph.placeOf(circle);
      const Pacing& end = job.strides[place].end;
      const double atRim = row.isLink() ? 0 : rub;
      momenta[place].velocity += (row.normal * push + leftOf(row.normal) * rub) * side;
      momenta[place].rim -= atRim;
      work += rub * side * cross(row.normal, end.velocity) - atRim * end.rim;
    };
    give(row.a, 1);
    if (row.b != row.a) give(row.b, -1);
  }
  double mass = 0;
  double cost = 0;
  for (std::size_t place = 0; place < momenta.size(); ++place) {
    const double own = solvableMass(job.stage.circles.masses[island.circles[place]]);
    const auto [momentum, rim] = momenta[place];
    const double squared =
        lengthSquared(momentum) + rim * rim * job.stage.rimPerCentreOf(island.circles[place]);
    mass += squared > 0 ? own : 0;
    cost += squared / own;
  }
  // The deeper circles are crushed, the slower an escape is too fast.
  const double crushed =
      std::clamp(8 * kDeepOverlap / island.deepest, kSlowestEscape, kFastestEscape);
  const double escape =
      (asleep.empty() ? crushed : kSlowestEscape) * length(wallVelocityOf(job, *hardest));
  if (!(work > escape * std::sqrt(mass) * std::sqrt(cost))) return std::nullopt;
  sleepers.insert(sleepers.end(), asleep.begin(), asleep.end());
  return Jam{hardest->other.slot, hardest->a};
}

}  // namespace carom
