// Gauss and Seidel's sweeps over the rows of an island.

#include "rest/sweeping.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace carom {
namespace {

/// Radii a second. A large island's impulses are scaled down only once they drive it this fast.
constexpr double kSlowestRebound = 4;

/// Over-relaxation of a large pile's contacts, in even and in odd sweeps, which carries a load
/// further in each. The two leave at most (1.8 − 1)·(1.3 − 1) of an error, and a warm start is
/// stable to ⅓.
constexpr std::array kRelaxations{1.3, 1.8};

/// Friction lets a pile stand in many ways, and slip in others. Taking the nearest impulse in the
/// cone of friction makes the solve convex (Anitescu, 2006), so the pile stands if it can.
[[gnu::noinline]] Double2 relaxedInCone(const Row& row, Double2 excess) {
  const Double2 wanted = row.impulse - excess * row.gain;
  const double slope = kSlipPerCentre * row.friction;
  const double onCone = (wanted[0] + slope * std::abs(wanted[1])) / (1 + slope * row.friction);
  const double normal = std::max({wanted[0], onCone, 0.0});
  return Double2{normal, std::clamp(wanted[1], -row.friction * normal, row.friction * normal)};
}

/// What a unit of impulse does to the closing speed and to the slip.
[[gnu::always_inline]] inline Double2 responseOf(const Row& row) {
  return (row.shares + swapped(row.shares)) * Double2{1, kSlipPerCentre};
}

}  // namespace

void IslandSolver::iterate(const Job& job) {
  Island& island = job.island;
  const std::vector<Row>& walls = island.rowsOf(Partner::kWall);
  const Effort effort = effortFor(job);
  const bool isOverRelaxed = island.isPile() && !island.isSmall();

  for (std::size_t done = 1;; ++done) {
    Sums sums;
    const double relaxation = isOverRelaxed ? kRelaxations[done % 2] : 1;
    if (isPacked_) {
      sweepPacks(sums, relaxation);
      for (const Row& row : walls) unpackVelocity(row.a);
      sweepWalls(island, sums);
      for (const Row& row : walls) packVelocity(row.a);
    } else {
      sweepCircles(island, sums, relaxation);
      sweepLinks(island, sums);
      sweepWalls(island, sums);
      if (hasRolling_) sweepRolling(island, sums);
    }
    const double change = std::sqrt(sums.change / static_cast<double>(island.rowCount()));
    const bool isSolved = !(change > effort.fine);
    const bool isLast =
        done >= effort.fineSweeps && (change <= effort.rough || done >= effort.mostSweeps);
    if (isPacked_ && !isSolved && !isLast) continue;
    if (isPacked_) unpack(island, sums);
    if (isSolved) return;

    const double factor = bestScale(island, sums);

    if (hasMovingWall_ &&
        (factor == 2 || (isLast && (change > effort.rough || isCrushed() || island.isSmall())))) {
      findings.jam = findJam(job);
      if (findings.jam) return;
    }
    if (isLast && island.isSmall()) return;
    if (factor != 1) scale(island, factor);
    if (!isLast) continue;
    if (factor != 1) sweepWalls(island, sums);
    return;
  }
}

[[gnu::noinline]] void IslandSolver::sweepCircles(Island& island, Sums& sums, double relaxation) {
  Double2 change{};
  Double2 work{};
  for (Row& row : island.rowsOf(Partner::kCircle)) {
    const Particle& a = particles[row.a];
    const Particle& b = particles[row.b];
    const Double2 rates = resolved(a.velocity - b.velocity, row.normal) - Double2{0, a.rim + b.rim};
    const Double2 excess = rates + Double2{row.allowance, 0};
    const Double2 impulse = isCold_ ? relaxedInCone(row, excess * relaxation)
                                    : relaxedContact(row, excess * Double2{relaxation, 1});
    const Double2 step = impulse - row.impulse;
    row.impulse = impulse;
    rub(row, step);
    change += step * step;
    work += impulse * (rates + step * responseOf(row)) * row.mass;
  }
  sums.change += change[0] + change[1];
  if (island.isSmall()) sums.work += work[0] + work[1];
}

[[gnu::noinline]] void IslandSolver::sweepWalls(Island& island, Sums& sums) {
  const WallTerms* terms = wallTerms_.data();
  for (Row& row : island.rowsOf(Partner::kWall)) {
    const Particle& particle = particles[row.a];
    const Double2 own = resolved(particle.velocity, row.normal) - Double2{0, particle.rim};
    const Double2 rates = resolved(particle.velocity - terms->velocity, row.normal);
    const double allowed = row.allowance + terms->curve.allowedAt(rates[1]);
    const Double2 excess = rates + Double2{allowed, -particle.rim - terms->surface};
    const Double2 impulse = isCold_ ? relaxedInCone(row, excess) : relaxedContact(row, excess);
    const Double2 step = impulse - row.impulse;
    row.impulse = impulse;
    rub(row, step);
    sums.stress += impulse[0] * impulse[0] * row.mass;
    sums.change += dotOf(step, step);
    sums.work += dotOf(impulse, own + step * responseOf(row)) * row.mass;
    ++terms;
  }
}

[[gnu::noinline]] void IslandSolver::sweepLinks(Island& island, Sums& sums) {
  const LinkTerms<double>* terms = linkTerms_.data();
  Sums own = sums;
  for (Row& row : island.rowsOf(Partner::kLink)) {
    const Double2 velocity = particles[row.a].velocity;
    const Double2 rates =
        resolved(row.a == row.b ? velocity : velocity - particles[row.b].velocity, row.normal);
    const Double2 impulse = terms->relaxed(row, rates);
    const Double2 step = impulse - row.impulse;
    row.impulse = impulse;
    push(row, step);
    own.change += dotOf(step, step);
    own.work += dotOf(impulse, rates + step * terms->response) * row.mass;
    const double stress = impulse[0] * impulse[0] * row.mass;
    own.stress += stress;
    own.softness += stress * terms->softness;
    ++terms;
  }
  sums = own;
}

[[gnu::noinline]] void IslandSolver::sweepRolling(Island& island, Sums& sums) {
  for (const Partner kind : {Partner::kCircle, Partner::kWall}) {
    std::vector<Row>& rows = island.rowsOf(kind);
    for (std::size_t index = 0; index < rows.size(); ++index) {
      Row& row = rows[index];
      const Particle& a = particles[row.a];
      const Particle& b = particles[row.b];
      const bool isWall = kind == Partner::kWall;
      const Double2 levers{row.radius / a.radius, isWall ? 0 : row.radius / b.radius};
      const double rate = dotOf(levers, Double2{a.rim, -b.rim});
      const double response = kRimPerCentre * dotOf(levers * levers, row.shares);
      const double most = row.rollingResistance * row.impulse[0];
      const double excess = rate - (isWall ? wallTerms_[index].rim : 0);
      const double impulse = std::clamp(row.rollingImpulse - excess / response, -most, most);
      const double step = impulse - row.rollingImpulse;
      row.rollingImpulse = impulse;
      resistRolling(row, step);
      sums.change += step * step;
      sums.work += impulse * (rate + step * response) * row.mass;
    }
  }
}

// A sweep carries a load one circle along, and only a light circle's share of it. But any multiple
// of all the impulses is allowed too, and the best is where they do the work that their rows ask
// for, which costs no sweep to find. It takes up a heavy circle's weight in a few steps, and drops
// the impulses that stopped a falling block before they can throw it back.
double IslandSolver::bestScale(const Island& island, const Sums& sums) const {
  Double2 work{};
  Double2 cost{};
  double mass = 0;
  for (const Slot circle : island.circles) {
    const Particle& particle = particles[circle];
    const Double2 held = particle.velocity - particle.unheld;
    const double heldRim = particle.rim - particle.unheldRim;
    const Double2 rim{heldRim / kRimPerCentre, 0};
    work += (held * particle.velocity + rim * particle.rim) * particle.mass;
    mass += particle.mass;
    cost += (held * held + rim * heldRim) * particle.mass;
  }
  const double total = cost[0] + cost[1] + sums.softness;
  const double excess = work[0] + work[1] - sums.work;
  if (island.isSmall()) {
    // Impulses that only cancel each other, as in a wedge, gain nothing by growing.
    const double most = total > 1e-12 * sums.stress ? 2 : 1;
    return excess == 0 ? 1 : std::clamp(1 - excess / total, 0.0, most);
  }
  // In a large island the rows' own errors drown a fine estimate. But contacts between circles can
  // do no work at all, so any that they clearly do is taken back.
  const double clear = excess - kSlowestRebound * smallest_ * std::sqrt(mass * total);
  return clear > 0 ? std::max(0.0, 1 - clear / total) : 1;
}

void IslandSolver::scale(Island& island, double factor) {
  for (const Slot circle : island.circles) {
    Particle& particle = particles[circle];
    particle.velocity = particle.unheld + (particle.velocity - particle.unheld) * factor;
    particle.rim = particle.unheldRim + (particle.rim - particle.unheldRim) * factor;
  }
  for (std::vector<Row>& rows : island.rows) {
    for (Row& row : rows) {
      row.impulse *= factor;
      if (hasRolling_) row.rollingImpulse *= factor;
    }
  }
}

}  // namespace carom
