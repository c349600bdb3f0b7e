#include "solvers/contact/soft_step.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numbers>

#include "geometry/impulse.hpp"

namespace carom {
namespace {

/// Radii a tick. A sweep that changes no contact by more than this is the last.
constexpr double kSolvedChange = 1e-3;
constexpr std::size_t kMostSweeps = 64;
/// Batches times substeps times sweeps, past which a tick is given no more sweeps.
constexpr std::size_t kSweepBudget = 1 << 12;

/// Four particles' values, a lane each.
struct Columns {
  Float4 x, y;
};

/// The velocities, or with `kHalf` 1 the shifts. Each particle's x and y load as one double.
template <int kHalf, class Particles>
[[gnu::always_inline]] inline Columns gather(const Particles& at) {
  const auto half = [&](int lane) { return std::bit_cast<Double2>(at[lane]->motion)[kHalf]; };
  const auto first = std::bit_cast<Float4>(Double2{half(0), half(1)});
  const auto second = std::bit_cast<Float4>(Double2{half(2), half(3)});
  return {__builtin_shufflevector(first, second, 0, 2, 4, 6),
          __builtin_shufflevector(first, second, 1, 3, 5, 7)};
}

template <class Particles>
[[gnu::always_inline]] inline void scatter(const Particles& at, const Columns& velocity) {
  const auto first =
      std::bit_cast<Double2>(__builtin_shufflevector(velocity.x, velocity.y, 0, 4, 1, 5));
  const auto second =
      std::bit_cast<Double2>(__builtin_shufflevector(velocity.x, velocity.y, 2, 6, 3, 7));
  const auto store = [&](int lane, double half) {
    std::memcpy(&at[lane]->motion, &half, sizeof half);
  };
  store(0, first[0]);
  store(1, first[1]);
  store(2, second[0]);
  store(3, second[1]);
}

template <class Particles>
[[gnu::always_inline]] inline Float4 rimsOf(const Particles& at) {
  return Float4{at[0]->rim, at[1]->rim, at[2]->rim, at[3]->rim};
}

template <class Particles>
[[gnu::always_inline]] inline void setRims(const Particles& at, Float4 rims) {
#pragma GCC unroll 4
  for (int lane = 0; lane < 4; ++lane) at[lane]->rim = rims[lane];
}

/// The velocities of a batch's circles, and what its impulses do to them.
template <class Batch>
class Pairs {
 public:
  [[gnu::always_inline]] explicit Pairs(const Batch& batch)
      : batch_(batch), atA_(batch.a), atB_(batch.b), a_(gather<0>(atA_)), b_(gather<0>(atB_)) {}

  [[nodiscard]] Float4 parting() const {
    return (a_.x - b_.x) * batch_.nx + (a_.y - b_.y) * batch_.ny;
  }

  [[nodiscard]] [[gnu::always_inline]] Float4 slip() const {
    return (a_.y - b_.y) * batch_.nx - (a_.x - b_.x) * batch_.ny - rimsOf(atA_) - rimsOf(atB_);
  }

  [[gnu::always_inline]] void push(Float4 change) { share(change * batch_.nx, change * batch_.ny); }

  [[gnu::always_inline]] void pushAndRub(Float4 normal, Float4 tangent) {
    const Float4 rim = tangent * static_cast<float>(kRimPerCentre);
    const Float4 rimsA = rimsOf(atA_) - rim * batch_.shareA;
    const Float4 rimsB = rimsOf(atB_) - rim * batch_.shareB;
    share(normal * batch_.nx - tangent * batch_.ny, normal * batch_.ny + tangent * batch_.nx);
    setRims(atA_, rimsA);
    setRims(atB_, rimsB);
  }

 private:
  [[gnu::always_inline]] void share(Float4 x, Float4 y) {
    const Columns a{a_.x + x * batch_.shareA, a_.y + y * batch_.shareA};
    const Columns b{b_.x - x * batch_.shareB, b_.y - y * batch_.shareB};
    scatter(atA_, a);
    scatter(atB_, b);
  }

  const Batch& batch_;
  const decltype(Batch::a) atA_, atB_;
  const Columns a_, b_;
};

}  // namespace

[[gnu::noinline]] void SoftStep::solve(const Stage& stage, int substeps, const Slots& awake,
                                       Contacts& contacts, Moves& moves) {
  substeps_ = substeps;
  weights_ = stage.flight().weights(kTick / substeps);
  pack(stage, awake, contacts, moves);

  // A sweep carries a blow one circle along a stack, and only a light circle's share of it. Left to
  // build up over the substeps, the impulses would overshoot and throw things back.
  const std::size_t sweeps = std::min(kSweepBudget / (substeps * batches_.size() + 1), kMostSweeps);
  const auto enough = static_cast<float>(kSolvedChange * stage.scale.radius / kTick);
  const auto isUnsolved = [&](Float4 changes, std::size_t done) {
    return done < sweeps &&
           std::max(std::max(changes[0], changes[1]), std::max(changes[2], changes[3])) > enough;
  };
  for (int substep = 0; substep < substeps; ++substep) {
    accelerate();
    if (substep == 0) applyLastTick();
    for (std::size_t done = 1; isUnsolved(solveSprings(), done);) ++done;
    move();
    const double ahead = substep + 1 < substeps ? kTick / substeps : kLookAhead;
    for (std::size_t done = 1; isUnsolved(relax(ahead), done);) ++done;
    for (Batch& batch : batches_) batch.total += batch.push;
  }
  unpack(stage, contacts, moves);
}

// All that contacts did to a particle in the last substep is the difference from its unheld
// velocity, so applying their impulses again takes no pass over the contacts.
void SoftStep::accelerate() {
  Drive* drive = drives_.data();
  for (Particle& particle : particles_) {
    const Float4 held = particle.motion - drive->unheld;
    drive->unheld = particle.motion * drive->kept + drive->gain;
    particle.motion = drive->unheld + held;
    const float heldRim = particle.rim - particle.unheldRim;
    particle.unheldRim = particle.rim * drive->kept[0];
    particle.rim = particle.unheldRim + heldRim;
    ++drive;
  }
}

void SoftStep::applyLastTick() {
  for (const Batch& batch : batches_) Pairs(batch).pushAndRub(batch.push, batch.rub);
}

// A spring of frequency ω and damping ratio ζ, stepped implicitly by h, changes the impulse λ by
//   −(k·(parting + gap·ω / (2ζ + ωh)) + λ) / (1 + k),  with k = ωh·(2ζ + ωh).
// An open gap is rigid instead: it may close within the substep, and no more.
Float4 SoftStep::solveSprings() {
  constexpr double kOmegaH = 2 * std::numbers::pi * kSpringFrequency;
  constexpr double kStiffness = kOmegaH * (2 * kSpringDampingRatio + kOmegaH);
  constexpr auto kGive = static_cast<float>(1 / (1 + kStiffness));
  constexpr auto kClosedPerSubstep =
      static_cast<float>(kOmegaH / (2 * kSpringDampingRatio + kOmegaH));
  const auto rate = static_cast<float>(kTicksPerSecond * substeps_);
  Float4 changes{};
  for (Batch& batch : batches_) {
    Pairs pairs(batch);
    const Float4 parting = pairs.parting();
    const Float4 rigid = parting + batch.gap * rate;
    const Float4 soft =
        (parting + batch.gap * (rate * kClosedPerSubstep)) * (1 - kGive) + batch.push * kGive;
    const Float4 push = greater(batch.push - (batch.gap > Float4{} ? rigid : soft), Float4{});
    pairs.push(push - batch.push);
    changes = greater(changes, magnitude(push - batch.push));
    batch.push = push;
  }
  return changes;
}

void SoftStep::move() {
  const auto seconds = static_cast<float>(kTick / substeps_);
  for (Particle& particle : particles_) {
    particle.motion += __builtin_shufflevector(Float4{}, particle.motion * seconds, 0, 1, 4, 5);
    particle.turn += particle.rim * seconds;
  }
}

// For a circle the normal row has no rotation in it, so the two rows do not affect each other.
Float4 SoftStep::relax(double secondsAhead) {
  const auto rate = static_cast<float>(1 / secondsAhead);
  Float4 changes{};
  for (Batch& batch : batches_) {
    const Columns a = gather<1>(batch.a);
    const Columns b = gather<1>(batch.b);
    const Float4 gap = batch.startGap + (a.x - b.x) * batch.nx + (a.y - b.y) * batch.ny;

    Pairs pairs(batch);
    const Float4 push =
        greater(batch.push - pairs.parting() - greater(gap, Float4{}) * rate, Float4{});
    const Float4 most = batch.friction * push;
    const Float4 wanted = batch.rub - pairs.slip() * static_cast<float>(1 / kSlipPerCentre);
    const Float4 rub = lesser(greater(wanted, -most), most);
    pairs.pushAndRub(push - batch.push, rub - batch.rub);
    changes = greater(changes, magnitude(push - batch.push));
    batch.gap = gap;
    batch.push = push;
    batch.rub = rub;
  }
  return changes;
}

}  // namespace carom
