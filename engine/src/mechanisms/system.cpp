#include "mechanisms/system.hpp"

#include <algorithm>
#include <cmath>

namespace carom {
namespace {

using State = Constraint::State;

/// Of a light node's mass. Beside a stiffer spring, a double would keep nothing of that mass.
constexpr double kMostRigidity = kRigidity * kRigidity;
/// Of its mass: that at the rim of a node that nothing turns.
constexpr double kUnturnable = 1e30;
/// Whole steps change many states at once, but may go round in a circle. After so many tries in a
/// round, a step goes only as far as it does good, which must end.
constexpr int kBoldTries = 8;
constexpr int kMostTries = 64;
constexpr int kMostRounds = 16;

Triple rowOfA(const Constraint& row) { return {row.direction.x, row.direction.y, row.rimA}; }
Triple rowOfB(const Constraint& row) { return {-row.direction.x, -row.direction.y, row.rimB}; }

[[gnu::always_inline]] inline double rateIn(const std::vector<Triple>& velocities,
                                            const Constraint& row) {
  const Triple a = row.a == System::kGround ? Triple{} : velocities[row.a];
  const Triple b = row.b == System::kGround ? Triple{} : velocities[row.b];
  return dot(row.direction, {a[0] - b[0], a[1] - b[1]}) + row.rimA * a[2] + row.rimB * b[2];
}

}  // namespace

void System::clear() {
  constraints.clear();
  for (std::vector<Triple>* list : {&masses_, &free_, &velocities_}) list->clear();
  totalMass_ = 0;
}

Slot System::addNode(double mass, double rimPerCentre, const Triple& free) {
  masses_.push_back({mass, mass, rimPerCentre > 0 ? mass / rimPerCentre : mass * kUnturnable});
  free_.push_back(free);
  velocities_.push_back(free);
  totalMass_ += mass;
  return static_cast<Slot>(masses_.size() - 1);
}

double System::rateOf(const Constraint& constraint) const {
  return rateIn(velocities_, constraint);
}

void System::begin(Ordering& ordering, double speed) {
  speed_ = speed;
  hasRims_ = isFactorised_ = false;
  edges_.clear();
  terms_.clear();
  for (Constraint& constraint : constraints) {
    if (constraint.stiffness == 0) constraint.preload = 0;
    const bool isTwo = constraint.a != kGround && constraint.b != kGround;
    const Ordering::Edge edge{constraint.a, constraint.b};
    if (isTwo && (edges_.empty() || edges_.back() != edge)) edges_.push_back(edge);
    const double lighter = isTwo ? std::min(massOf(edge.first), massOf(edge.second))
                                 : massOf(std::min(edge.first, edge.second));
    const double weight =
        std::min(constraint.stiffness > 0 ? constraint.stiffness : kRigidity * totalMass_,
                 kMostRigidity * lighter);
    terms_.push_back({weight, speed * (kNewtonTolerance * lighter + 1e-15 * weight),
                      isTwo ? static_cast<Slot>(edges_.size() - 1) : kNoSlot});
    hasRims_ = hasRims_ || constraint.rimA != 0 || constraint.rimB != 0;
  }
  ordering.analyse(static_cast<Slot>(masses_.size()), edges_);
  ordering_ = &ordering;
}

template <int kSize>
void System::assemble(Cholesky<kSize>& matrix) {
  matrix.clear(*ordering_);

  for (std::size_t index = 0; index < constraints.size(); ++index) {
    const Constraint& constraint = constraints[index];
    if (constraint.state != State::kHolding) continue;
    const auto add = [&](double weight, const Triple& a, const Triple& b) {
      if (constraint.a != kGround) matrix.addToNode(constraint.a, weight, a);
      if (constraint.b != kGround) matrix.addToNode(constraint.b, weight, b);
      if (terms_[index].edge == kNoSlot) return;
      const bool isALater = ordering_->turnOf(constraint.a) > ordering_->turnOf(constraint.b);
      matrix.addToBlock(ordering_->blockOfEdge(terms_[index].edge), weight, isALater ? a : b,
                        isALater ? b : a);
    };
    add(terms_[index].weight, rowOfA(constraint), rowOfB(constraint));
    const Vec across = leftOf(constraint.direction);
    if (constraint.bend > 0) add(constraint.bend, {across.x, across.y}, {-across.x, -across.y});
  }
  matrix.factorise(*ordering_, masses_);
  ++factorisations_;
}

/// Its impulse if it holds.
[[gnu::always_inline]] inline double System::trialOf(std::size_t index) const {
  const Constraint& constraint = constraints[index];
  return constraint.preload -
         terms_[index].weight * (rateIn(velocities_, constraint) - constraint.target);
}

/// Newton's step, which is exact for as long as no constraint changes its state.
template <int kSize>
void System::step(Cholesky<kSize>& matrix, bool isBold) {
  if (!std::exchange(isFactorised_, true)) assemble(matrix);
  changes_.resize(masses_.size());
  for (std::size_t node = 0; node < masses_.size(); ++node) {
#pragma GCC unroll 3
    for (int part = 0; part < kSize; ++part) {
      changes_[node][part] = masses_[node][part] * (free_[node][part] - velocities_[node][part]);
    }
  }
  for (std::size_t index = 0; index < constraints.size(); ++index) {
    const Constraint& constraint = constraints[index];
    const double bound = constraint.state == State::kAtMost ? constraint.most : constraint.least;
    const double impulse = constraint.state == State::kHolding ? trialOf(index) : bound;
    const auto push = [&](Slot node, const Triple& row) {
      if (node == kGround) return;
#pragma GCC unroll 3
      for (int part = 0; part < kSize; ++part) changes_[node][part] += row[part] * impulse;
    };
    push(constraint.a, rowOfA(constraint));
    push(constraint.b, rowOfB(constraint));
  }
  matrix.solve(*ordering_, changes_);
  const double share = isBold ? 1 : bestShare();
  for (std::size_t node = 0; node < masses_.size(); ++node) {
#pragma GCC unroll 3
    for (int part = 0; part < kSize; ++part)
      velocities_[node][part] += share * changes_[node][part];
    if (kSize == 2 || masses_[node][2] >= masses_[node][0] * kUnturnable)
      velocities_[node][2] = free_[node][2];
  }
}

// Along the step, the energy of the masses and the springs is convex, and its slope is straight
// between the kinks at which an impulse meets a bound.
double System::bestShare() const {
  double power = 0;
  double inertia = 0;
  for (std::size_t node = 0; node < masses_.size(); ++node) {
    for (int part = 0; part < (hasRims_ ? 3 : 2); ++part) {
      const double momentum = masses_[node][part] * changes_[node][part];
      power += momentum * (velocities_[node][part] - free_[node][part]);
      inertia += momentum * changes_[node][part];
    }
  }
  std::vector<std::pair<double, double>> trialsAndRates;
  std::vector<double> kinks{0, 1};
  for (std::size_t index = 0; index < constraints.size(); ++index) {
    const Constraint& constraint = constraints[index];
    const auto [trial, rate] =
        trialsAndRates.emplace_back(trialOf(index), rateIn(changes_, constraint));
    for (const double bound : {constraint.least, constraint.most}) {
      const double kink = (trial - bound) / (terms_[index].weight * rate);
      if (kink > 0 && kink < 1) kinks.push_back(kink);
    }
  }
  const auto slopeAt = [&](double share) {
    double slope = power + share * inertia;
    for (std::size_t index = 0; index < constraints.size(); ++index) {
      const auto [trial, rate] = trialsAndRates[index];
      slope -= rate * std::clamp(trial - terms_[index].weight * rate * share,
                                 constraints[index].least, constraints[index].most);
    }
    return slope;
  };
  std::ranges::sort(kinks);
  const auto past = std::partition_point(kinks.begin(), kinks.end(),
                                         [&](double share) { return slopeAt(share) < 0; });
  if (past == kinks.begin() || past == kinks.end()) return 1;
  const double before = slopeAt(past[-1]);
  return past[-1] + (*past - past[-1]) * before / (before - slopeAt(*past));
}

/// Gives whether any has changed.
bool System::reviseStates() {
  bool hasChanged = false;
  for (std::size_t index = 0; index < constraints.size(); ++index) {
    Constraint& constraint = constraints[index];
    const Term& term = terms_[index];
    const double trial = constraint.impulse = trialOf(index);
    State state = constraint.state;
    if (constraint.least == constraint.most) {
      state = trial > constraint.most ? State::kAtMost : State::kAtLeast;
      if (constraint.state != State::kHolding) constraint.state = state;
    } else if (state == State::kHolding) {
      if (trial < constraint.least - term.noise) state = State::kAtLeast;
      if (trial > constraint.most + term.noise) state = State::kAtMost;
    } else {
      const double inside =
          state == State::kAtLeast ? trial - constraint.least : constraint.most - trial;
      if (inside > term.weight * speed_ * kLeastParting + term.noise) state = State::kHolding;
    }
    hasChanged = hasChanged || state != constraint.state;
    constraint.state = state;
  }
  isFactorised_ = isFactorised_ && !hasChanged;
  return hasChanged;
}

double System::improve() {
  // Coulomb's law can lock a circle in a corner that it has room to leave (Painlevé's paradox).
  // Friction grows no further than would stop the whole island this many times over, and so gives.
  const double mostPressure = kFastestEscape * totalMass_ * speed_;
  before_.resize(velocities_.size());
  for (std::size_t node = 0; node < before_.size(); ++node) before_[node] = velocities_[node];

  for (int tries = 1;; ++tries) {
    const bool isBold = tries <= kBoldTries;
    hasRims_ ? step(withRims_, isBold) : step(plain_, isBold);
    if (!reviseStates() || tries == kMostTries) break;
  }

  double change = 0;
  for (Constraint& constraint : constraints) {
    const double bound = constraint.state == State::kAtMost ? constraint.most : constraint.least;
    constraint.impulse = constraint.state == State::kHolding
                             ? std::clamp(constraint.impulse, constraint.least, constraint.most)
                             : bound;

    if (constraint.limiter == kNoSlot) continue;
    const double most =
        constraint.coefficient * std::min(constraints[constraint.limiter].impulse, mostPressure);
    if (constraint.state != State::kHolding || std::abs(constraint.impulse) > most) {
      change = std::max(
          change, std::abs(most - constraint.most) / massOf(std::min(constraint.a, constraint.b)));
    }
    constraint.least = -most;
    constraint.most = most;
  }
  for (std::size_t node = 0; node < masses_.size(); ++node) {
    for (int part = 0; part < 3; ++part) {
      change = std::max(change, std::abs(velocities_[node][part] - before_[node][part]));
    }
  }
  return change;
}

void System::tighten() {
  for (Constraint& constraint : constraints) {
    if (constraint.stiffness == 0) constraint.preload = constraint.impulse;
  }
}

void System::refine() {
  for (Term& term : terms_) term.weight /= std::sqrt(kRigidity);
  tighten();
  forgetFactor();
  improve();
}

void System::solve() {
  for (int round = 0; round < kMostRounds && improve() > kNewtonTolerance * speed_; ++round)
    tighten();
}

}  // namespace carom
