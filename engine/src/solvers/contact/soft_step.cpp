#include "solvers/contact/soft_step.hpp"

#include <numbers>

#include "geometry/impulse.hpp"

namespace carom {
namespace {

/// Four particles' values, a lane each.
struct Columns {
  Float4 x, y, rim;
};

Columns columnsOf(Float4 p0, Float4 p1, Float4 p2, Float4 p3) {
  const Float4 low01 = __builtin_shufflevector(p0, p1, 0, 4, 1, 5);
  const Float4 low23 = __builtin_shufflevector(p2, p3, 0, 4, 1, 5);
  const Float4 high01 = __builtin_shufflevector(p0, p1, 2, 6, 3, 7);
  const Float4 high23 = __builtin_shufflevector(p2, p3, 2, 6, 3, 7);
  return {__builtin_shufflevector(low01, low23, 0, 1, 4, 5),
          __builtin_shufflevector(low01, low23, 2, 3, 6, 7),
          __builtin_shufflevector(high01, high23, 0, 1, 4, 5)};
}

template <class Particle, class Indices>
Columns gather(const Particle* particles, const Indices& at, Float4 Particle::*field) {
  return columnsOf(particles[at[0]].*field, particles[at[1]].*field, particles[at[2]].*field,
                   particles[at[3]].*field);
}

template <class Particle, class Indices>
void scatter(Particle* particles, const Indices at, const Columns& velocity) {
  const Float4 low = __builtin_shufflevector(velocity.x, velocity.y, 0, 4, 1, 5);
  const Float4 high = __builtin_shufflevector(velocity.x, velocity.y, 2, 6, 3, 7);
  const Float4 rimLow = __builtin_shufflevector(velocity.rim, Float4{}, 0, 4, 1, 5);
  const Float4 rimHigh = __builtin_shufflevector(velocity.rim, Float4{}, 2, 6, 3, 7);
  particles[at[0]].velocity = __builtin_shufflevector(low, rimLow, 0, 1, 4, 5);
  particles[at[1]].velocity = __builtin_shufflevector(low, rimLow, 2, 3, 6, 7);
  particles[at[2]].velocity = __builtin_shufflevector(high, rimHigh, 0, 1, 4, 5);
  particles[at[3]].velocity = __builtin_shufflevector(high, rimHigh, 2, 3, 6, 7);
}

/// The velocities of a batch's circles, and what its impulses do to them.
template <class Batch, class Particle>
class Pairs {
 public:
  Pairs(const Batch& batch, Particle* particles)
      : batch_(batch),
        particles_(particles),
        a_(gather(particles, batch.a, &Particle::velocity)),
        b_(gather(particles, batch.b, &Particle::velocity)) {}

  [[nodiscard]] Float4 parting() const {
    return (a_.x - b_.x) * batch_.nx + (a_.y - b_.y) * batch_.ny;
  }

  [[nodiscard]] Float4 slip() const {
    return (a_.y - b_.y) * batch_.nx - (a_.x - b_.x) * batch_.ny - a_.rim - b_.rim;
  }

  void push(Float4 change) { share(change * batch_.nx, change * batch_.ny); }

  void pushAndRub(Float4 normal, Float4 tangent) {
    share(normal * batch_.nx - tangent * batch_.ny, normal * batch_.ny + tangent * batch_.nx);
    const Float4 rim = tangent * static_cast<float>(kRimPerCentre);
    a_.rim -= rim * batch_.shareA;
    b_.rim -= rim * batch_.shareB;
  }

  void store() const {
    scatter(particles_, batch_.a, a_);
    scatter(particles_, batch_.b, b_);
  }

 private:
  void share(Float4 x, Float4 y) {
    a_.x += x * batch_.shareA;
    a_.y += y * batch_.shareA;
    b_.x -= x * batch_.shareB;
    b_.y -= y * batch_.shareB;
  }

  const Batch& batch_;
  Particle* particles_;
  Columns a_;
  Columns b_;
};

}  // namespace

void SoftStep::solve(const Stage& stage, int substeps, Contacts& contacts, Moves& moves) {
  substeps_ = substeps;
  weights_ = stage.flight().weights(kTick / substeps);
  pack(stage, contacts, moves);
  for (int substep = 0; substep < substeps; ++substep) {
    accelerate();
    if (substep == 0) applyLastTick();
    solveSprings();
    move();
    relax();
  }
  unpack(stage, contacts, moves);
}

// All that contacts did to a particle in the last substep is the difference from its unheld
// velocity, so applying their impulses again takes no pass over the contacts.
void SoftStep::accelerate() {
  const Drive* const end = drives_.data() + drives_.size();
  Particle* particle = particles_.data();
  for (Drive* drive = drives_.data(); drive != end; ++drive, ++particle) {
    const Float4 held = particle->velocity - drive->unheld;
    drive->unheld = particle->velocity * drive->kept + drive->gain;
    particle->velocity = drive->unheld + held;
  }
}

void SoftStep::applyLastTick() {
  Particle* const particles = particles_.data();
  for (const Batch& batch : batches_) {
    Pairs pairs(batch, particles);
    pairs.pushAndRub(batch.push, batch.rub);
    pairs.store();
  }
}

// A spring of frequency ω and damping ratio ζ, stepped implicitly by h, changes the impulse λ by
//   −(k·(parting + gap·ω / (2ζ + ωh)) + λ) / (1 + k),  with k = ωh·(2ζ + ωh).
// An open gap is rigid instead: it may close within the substep, and no more.
void SoftStep::solveSprings() {
  constexpr double kOmegaH = 2 * std::numbers::pi * kSpringFrequency;
  constexpr double kStiffness = kOmegaH * (2 * kSpringDampingRatio + kOmegaH);
  constexpr auto kGive = static_cast<float>(1 / (1 + kStiffness));
  constexpr auto kClosedPerSubstep =
      static_cast<float>(kOmegaH / (2 * kSpringDampingRatio + kOmegaH));
  const auto rate = static_cast<float>(kTicksPerSecond * substeps_);
  Particle* const particles = particles_.data();
  for (Batch& batch : batches_) {
    Pairs pairs(batch, particles);
    const Float4 parting = pairs.parting();
    const Float4 rigid = parting + batch.gap * rate;
    const Float4 soft =
        (parting + batch.gap * (rate * kClosedPerSubstep)) * (1 - kGive) + batch.push * kGive;
    const Float4 push = greater(batch.push - (batch.gap > Float4{} ? rigid : soft), Float4{});
    pairs.push(push - batch.push);
    batch.push = push;
    pairs.store();
  }
}

void SoftStep::move() {
  const auto seconds = static_cast<float>(kTick / substeps_);
  for (Particle& particle : particles_) particle.shift += particle.velocity * seconds;
}

// For a circle the normal row has no rotation in it, so the two rows do not affect each other.
void SoftStep::relax() {
  const auto rate = static_cast<float>(kTicksPerSecond * substeps_);
  Particle* const particles = particles_.data();
  for (Batch& batch : batches_) {
    const Columns a = gather(particles, batch.a, &Particle::shift);
    const Columns b = gather(particles, batch.b, &Particle::shift);
    const Float4 gap = batch.startGap + (a.x - b.x) * batch.nx + (a.y - b.y) * batch.ny;

    Pairs pairs(batch, particles);
    const Float4 push =
        greater(batch.push - pairs.parting() - greater(gap, Float4{}) * rate, Float4{});
    const Float4 most = batch.friction * push;
    const Float4 wanted = batch.rub - pairs.slip() * static_cast<float>(1 / kSlipPerCentre);
    const Float4 rub = lesser(greater(wanted, -most), most);
    pairs.pushAndRub(push - batch.push, rub - batch.rub);
    batch.gap = gap;
    batch.push = push;
    batch.rub = rub;
    batch.total += push;
    pairs.store();
  }
}

}  // namespace carom
