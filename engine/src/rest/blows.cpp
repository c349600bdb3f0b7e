#include "rest/island_solver.hpp"

namespace carom {

// Spread over the substep, a blow would let circles sink in by half of its travel, and the next
// warm start would deal it again. So it is solved by itself, and changes the velocities at once.
void IslandSolver::absorbBlows(const Job& job) {
  Island& island = job.island;
  savedRows_.clear();
  savedParticles_.clear();
  for (std::vector<Row>& rows : island.rows) {
    for (Row& row : rows) {
      savedRows_.push_back(row);
      row.impulse = Double2{};
      row.rollingImpulse = 0;
    }
  }
  for (const Slot circle : island.circles) {
    Particle& particle = particles[circle];
    savedParticles_.push_back(particle);
    particle.middle = particle.position;
    particle.velocity = particle.unheld = particle.start;
    particle.rim = particle.unheldRim = particle.startRim;
  }
  prepare(job, Phase::kBlows);
  iterate(job);

  const Row* saved = savedRows_.data();
  for (std::vector<Row>& rows : island.rows) {
    for (Row& row : rows) row = *saved++;
  }
  if (findings.jam) return;
  const Particle* before = savedParticles_.data();
  for (const Slot circle : island.circles) {
    Particle& particle = particles[circle];
    const double kept = Flight{{}, particle.damping}.weights(kSubstep).kept;
    particle.start = particle.velocity;
    particle.startRim = particle.rim;
    particle.middle = particle.position + particle.start * (kSubstep / 2);
    particle.velocity = particle.unheld = before->unheld + (particle.start - before->start) * kept;
    particle.rim = particle.unheldRim = particle.startRim * kept;
    ++before;
  }
  prepare(job, Phase::kForces);
  for (const Slot circle : island.circles) findings.restless.push_back(circle);
}

}  // namespace carom
