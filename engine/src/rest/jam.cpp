// Telling when circles that a moving shape presses on have nowhere to go.

#include <algorithm>
#include <cmath>

#include "rest/sweeping.hpp"

namespace carom {

// Take any of the rows, with their impulses. If these change the circles' velocities by Δ, and the
// walls do the work W against them, then every motion that the rows allow has Σ m·v·Δ ≥ W, and so a
// root mean square speed of at least W / √(Σ m · Σ m·Δ²) (Farkas's lemma). In a jam the impulses
// grow while Δ does not, so that bound soon passes any speed at which circles could slip out.
std::optional<Jam> IslandSolver::findJam(const Job& job) {
  // Times the wall's speed. A circle that is pinched within a degree of square is held.
  // The deeper circles are crushed, the less will do; but those that it only carries give about 1.
  constexpr double kSlowestEscape = 2;
  const double fastestEscape = isCrushed() ? std::max(kSlowestEscape, 0.2 / deepest_) : 64;
  // Of the hardest press. Leaving out weaker rows shows a small jam in a large pile.
  constexpr double kWeakest = 1.0 / 256;

  Island& island = job.island;
  const std::vector<Row>& walls = island.rowsOf(Partner::kWall);
  const Row* hardest = nullptr;
  double power = 0;
  double speed = 0;
  for (std::size_t index = 0; index < walls.size(); ++index) {
    const Row& row = walls[index];
    const Double2 velocity = wallTerms_[index].velocity;
    const double own = row.mass * row.impulse[0] * dotOf(velocity, row.normal);
    if (own <= power) continue;
    power = own;
    hardest = &row;
    speed = std::sqrt(dotOf(velocity, velocity));
  }
  if (hardest == nullptr) return std::nullopt;

  // Δ is added up in the particles' own places, which are then put back.
  savedParticles_.clear();
  for (const Slot circle : island.circles) savedParticles_.push_back(particles[circle]);
  const auto isStrong = [&](const Row& row) {
    return row.linkType != LinkType::kSpring &&
           row.mass * std::abs(row.impulse[0]) > kWeakest * hardest->mass * hardest->impulse[0];
  };
  Slots sleepers;
  double work = 0;
  for (const Partner kind : {Partner::kCircle, Partner::kLink, Partner::kWall}) {
    const std::vector<Row>& rows = island.rowsOf(kind);
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const Row& row = rows[index];
      if (!isStrong(row)) continue;
      if (row.isOnSleeper) sleepers.push_back(job.graph.isAwake(row.a) ? row.b : row.a);
      const Particle& a = particles[row.a];
      const Particle& b = particles[row.b];
      const bool isTwo = row.a != row.b;
      const double advance =
          kind == Partner::kWall ? dotOf(wallTerms_[index].velocity, row.normal) : 0;
      const double sliding = resolved(isTwo ? a.velocity - b.velocity : a.velocity, row.normal)[1] -
                             (kind == Partner::kLink ? 0 : a.rim + (isTwo ? b.rim : 0));
      work += row.mass * dotOf(row.impulse, Double2{advance - row.allowance, sliding});
    }
  }
  for (const Slot circle : island.circles) {
    particles[circle].velocity = Double2{};
    particles[circle].rim = 0;
  }
  for (const Partner kind : {Partner::kCircle, Partner::kLink, Partner::kWall}) {
    for (const Row& row : island.rowsOf(kind)) {
      if (!isStrong(row)) continue;
      if (kind == Partner::kLink) {
        push(row, row.impulse);
      } else {
        rub(row, row.impulse);
      }
    }
  }
  double mass = 0;
  double cost = 0;
  const Particle* saved = savedParticles_.data();
  for (const Slot circle : island.circles) {
    Particle& particle = particles[circle];
    const double squared =
        dotOf(particle.velocity, particle.velocity) + particle.rim * particle.rim / kRimPerCentre;
    mass += squared > 0 ? particle.mass : 0;
    cost += squared * particle.mass;
    particle = *saved++;
  }
  // Sleepers stand firm only until they wake, which they must before anything is squeezed out.
  const double most = (sleepers.empty() ? fastestEscape : kSlowestEscape) * speed;
  if (!(work > most * std::sqrt(mass) * std::sqrt(cost))) return std::nullopt;
  findings.roused.swap(sleepers);
  return Jam{job.graph.pairs[hardest->pair].other.slot, hardest->a};
}

// Coulomb's law can lock a circle in a corner that it has room to leave (Painlevé's paradox). So
// friction gives way for a substep, and only what is then still stuck is a jam.
void IslandSolver::slipOut(Stage& stage, const Job& job) {
  bool hasFriction = false;
  for (std::vector<Row>& rows : job.island.rows) {
    for (Row& row : rows) {
      hasFriction = hasFriction || row.friction > 0;
      row.friction = 0;
      row.impulse = Double2{};
    }
  }
  if (!hasFriction) return;
  load(stage, job.island.circles);
  findForces(job);
  for (std::vector<Row>& rows : job.island.rows) {
    for (const Row& row : rows) job.graph.describe(row.pair, stage);
  }
}

}  // namespace carom
