#include "piles/sweeps.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace carom {
namespace {

using Law = Sweeps::Law;

/// Sweeps that are taken before any is judged.
constexpr int kPlainSweeps = 2;

/// The x, y, rim and spare lane of four places.
[[gnu::always_inline]] inline Matrix4 gather(const Float4* values, const Whole4& at) {
  return transposed({values[at[0]], values[at[1]], values[at[2]], values[at[3]]});
}

[[gnu::always_inline]] inline void scatter(Float4* values, const Whole4& at, const Matrix4& parts) {
  const Matrix4 each = transposed(parts);
  values[at[0]] = each[0];
  values[at[1]] = each[1];
  values[at[2]] = each[2];
  values[at[3]] = each[3];
}

/// The velocities at the two ends of a pack's rows.
struct Ends {
  Matrix4 a, b;

  [[gnu::always_inline]] Ends(const Pack& pack, const Float4* velocities)
      : a(gather(velocities, pack.a)), b(gather(velocities, pack.b)) {}

  [[nodiscard]] [[gnu::always_inline]] Floats slip(const Pack& pack) const {
    return pack.normal[0] * (a[1] - b[1]) - pack.normal[1] * (a[0] - b[0]) - (a[2] + b[2]);
  }
  [[gnu::always_inline]] void push(const Pack& pack, Floats normal, Floats tangent) {
    const Floats x = pack.normal[0] * normal - pack.normal[1] * tangent;
    const Floats y = pack.normal[1] * normal + pack.normal[0] * tangent;
    a = {(a[0] + x * pack.shares[0]).lanes, (a[1] + y * pack.shares[0]).lanes,
         (a[2] - tangent * pack.rims[0]).lanes, a[3]};
    b = {(b[0] - x * pack.shares[1]).lanes, (b[1] - y * pack.shares[1]).lanes,
         (b[2] - tangent * pack.rims[1]).lanes, b[3]};
  }
  [[gnu::always_inline]] void twist(const Pack& pack, Floats rolling) {
    const FloatPairs rims = pack.levers * pack.rims * rolling;
    a[2] += rims[0].lanes;
    b[2] -= rims[1].lanes;
  }
  [[gnu::always_inline]] void store(const Pack& pack, Float4* velocities) const {
    scatter(velocities, pack.a, a);
    scatter(velocities, pack.b, b);
  }
};

/// Gives the change of the impulse. An anchor's spare lane is the speed of a rim that turns with
/// it.
[[gnu::always_inline]] inline Floats resistRolling(Pack& pack, Ends& ends) {
  const Floats rate = pack.levers[0] * ends.a[2] - pack.levers[1] * (ends.b[2] + ends.b[3]);
  const Floats response = dotOf(pack.levers * pack.levers, pack.rims);
  const Floats rolling = within(pack.impulse.rolling - rate / greater(response, kRoundingOverlap),
                                pack.rollingResistance * pack.impulse.normal);
  const Floats change = rolling - std::exchange(pack.impulse.rolling, rolling);
  ends.twist(pack, change);
  return change;
}

/// What a sweep adds up.
struct Sums {
  /// Of the squares of its changes, in radii.
  double squares = 0;
  /// The power of the impulses at the speeds that they left over, which is none once they are
  /// right.
  double excess = 0;
};

template <Law kLaw, bool kHasRolling>
[[gnu::noinline]] void sweep(std::vector<Pack>& packs, const Sweeps::Task& task, float relaxation,
                             Sums& sums) {
  Float4* const velocities = task.velocities.data();
  const Floats softness = task.aim.softness;
  Floats squares;
  Floats excess;

  for (Pack& pack : packs) {
    Ends ends(pack, velocities);
    const Floats x = ends.a[0] - ends.b[0];
    const Floats y = ends.a[1] - ends.b[1];
    Floats surplus = pack.normal[0] * x + pack.normal[1] * y - pack.target;
    if (kLaw == Law::kFrictionless) surplus = surplus + softness * pack.impulse.normal;
    Floats normal = pack.impulse.normal - surplus * pack.gain * relaxation;
    Floats tangent;
    if (kLaw != Law::kFrictionless) {
      tangent = pack.impulse.tangent - ends.slip(pack) * pack.slipGain;
    }
    if (kLaw == Law::kCone) {
      const Floats slope = pack.friction * pack.gain / greater(pack.slipGain, kRoundingOverlap);
      normal = greater(normal, (normal + slope * magnitude(tangent)) / (1 + slope * pack.friction));
    }
    normal = greater(normal, pack.least);
    if (kLaw != Law::kFrictionless) tangent = within(tangent, pack.friction * normal);

    const Floats pushed = normal - std::exchange(pack.impulse.normal, normal);
    const Floats rubbed = tangent - std::exchange(pack.impulse.tangent, tangent);
    ends.push(pack, pushed, rubbed);
    Floats change = pushed * pushed + rubbed * rubbed;
    if (kHasRolling) {
      const Floats twisted = resistRolling(pack, ends);
      change = change + twisted * twisted;
    }
    ends.store(pack, velocities);
    squares = squares + change * pack.weight;
    excess = excess + surplus * normal * pack.mass;
  }

  sums.squares += sumOf(squares);
  sums.excess += sumOf(excess);
}

Sums sweepAll(const Sweeps::Task& task) {
  const bool hasRolling = task.packing.hasRolling;

  const auto rough = task.aim.law == Law::kCone
                         ? (hasRolling ? sweep<Law::kCone, true> : sweep<Law::kCone, false>)
                         : (hasRolling ? sweep<Law::kCoulomb, true> : sweep<Law::kCoulomb, false>);
  const bool isSmooth =
      task.aim.law == Law::kFrictionless || !(task.packing.hasFriction || hasRolling);
  const auto chosen = isSmooth ? sweep<Law::kFrictionless, false> : rough;
  Sums sums;
  chosen(task.packing.packs[0], task, kSweepRelaxation, sums);
  chosen(task.packing.packs[1], task, 1, sums);
  if (task.block) task.block();
  return sums;
}

void drive(const Sweeps::Task& task) {
  for (auto& [place, motor, given] : task.drives) {
    const double gain = motor.gain(task.velocities[place][2], given);
    const auto change = static_cast<float>(gain - std::exchange(given, gain));
    task.velocities[place][2] += change;
    task.free[place][2] += change;
  }
}

/// Twice the kinetic energy of what the impulses have done to the velocities.
double costOf(const Sweeps::Task& task) {
  Floats sum;
  for (std::size_t place = 0; place < task.velocities.size(); ++place) {
    const Float4 change = task.velocities[place] - task.free[place];
    sum.lanes += change * change * task.packing.masses[place];
  }
  return sumOf(sum);
}

// A sweep carries a load one circle along, and only a light circle's share of it. But any multiple
// of all the impulses is allowed too, and the best is where they leave no excess. That takes up a
// heavy circle's weight in a few steps, and never lets the impulses add energy.
void scaleToBest(const Sweeps::Task& task, double cost, double most) {
  Floats excess;
  Floats given;
  Floats rubbing;
  task.packing.forEach([&](const Pack& pack) {
    const Ends ends(pack, task.velocities.data());
    const Floats rate =
        dotOf(pack.normal, FloatPairs{ends.a[0] - ends.b[0], ends.a[1] - ends.b[1]});
    const Floats momentum = pack.impulse.normal * pack.mass;
    excess = excess + (rate - pack.target) * momentum;
    given = given + pack.impulse.normal * momentum;
    rubbing = rubbing + ends.slip(pack) * pack.impulse.tangent * pack.mass;
  });
  const double soft = task.aim.softness * sumOf(given);
  // Friction may take any power, but must give none.
  const double best =
      1 - (sumOf(excess) + std::max<double>(0, sumOf(rubbing)) + soft) / (cost + soft);
  const Floats factor = best > 0 ? std::min(best, most) : 0;
  // The velocities are made anew, or their rounding would be multiplied too.
  std::ranges::copy(task.free, task.velocities.begin());
  task.packing.forEach([&](Pack& pack) {
    pack.impulse = {pack.impulse.normal * factor, pack.impulse.tangent * factor,
                    pack.impulse.rolling * factor};
  });
  Sweeps::apply(task.packing, task.velocities.data());
  if (task.block) task.block();
}

}  // namespace

void Sweeps::apply(const Packing& packing, Float4* velocities) {
  const bool hasRolling = packing.hasRolling;
  for (const std::vector<Pack>& list : packing.packs) {
    for (const Pack& pack : list) {
      Ends ends(pack, velocities);
      ends.push(pack, pack.impulse.normal, pack.impulse.tangent);
      if (hasRolling) ends.twist(pack, pack.impulse.rolling);
      ends.store(pack, velocities);
    }
  }
}

bool Sweeps::run(const Task& task) {
  const Packing& packing = task.packing;
  const double enough = task.aim.tolerance * task.aim.tolerance * packing.rowCount;
  const double slowest =
      task.aim.driftShare * task.aim.tolerance * packing.radii / packing.rowCount;
  double last = 0;
  const bool isCold = task.aim.law == Law::kCone;
  const double finest = isCold ? kFineSweeps : kFineSweeps * kFineSweeps;
  double spare = task.aim.isSoft() ? 0 : (isCold ? kSpareColdRows : kSpareRows);
  for (int done = 1;; ++done) {
    drive(task);
    if (done > kPlainSweeps) remember(task);
    const Sums sums = sweepAll(task);
    const double squares = sums.squares;
    if (done < kPlainSweeps) continue;
    // A change that is under the tolerance may be all rounding.
    const double cost = costOf(task) + packing.mass * slowest * slowest * kFineSweeps;
    // By Cauchy and Schwarz, the velocities are out by at least this on average.
    const double error = sums.excess / std::sqrt(cost * packing.mass);
    const auto isWithin = [&](double share) {
      return squares <= enough * share * share && std::abs(error) <= slowest * share;
    };
    // A few rows cost so little that they go on to the end, and more do after a blow.
    if (done == kPlainSweeps && !isWithin(1) && spare > 0)
      spare = std::max(spare, kSpareRowsAfterBlow);
    const bool isSpent = done >= task.aim.mostSweeps || done * packing.rowCount >= spare;
    if (isWithin(isSpent ? 1 : finest)) return true;
    // In a jam there is no answer, and the impulses would grow until rounding drowned the speeds.
    const bool isHopeless = !(-error < 2 * kFastestEscape * task.aim.fastest);
    if (done >= task.aim.mostSweeps || isHopeless) {
      scaleToBest(task, cost, 1);

      return false;
    }
    // Fletcher and Reeves's share of the last direction. Where the change has grown, it starts
    // again.
    const bool goesOn = done > kPlainSweeps + 1 && squares < last;
    if (done > kPlainSweeps) carryOn(task, goesOn ? squares / last : 0);
    if (!goesOn && std::abs(error) > slowest) scaleToBest(task, cost, 2);
    last = squares;
  }
}

void Sweeps::remember(const Task& task) {
  impulses_.resize(task.packing.packs[0].size() + task.packing.packs[1].size());
  velocities_.resize(task.velocities.size());
  auto kept = impulses_.begin();
  task.packing.forEach([&](const Pack& pack) { (*kept++)[0] = pack.impulse; });
  for (std::size_t place = 0; place < task.velocities.size(); ++place)
    velocities_[place][0] = task.velocities[place];
}

/// The velocities are linear in the impulses, so both are carried on alike.
void Sweeps::carryOn(const Task& task, double share) {
  const auto isKept = everyLane<Whole4>(share > 0 ? -1 : 0);
  const auto carry = [&](Floats& value, Floats before, Floats& direction) {
    value = value + onlyIf(isKept, direction * share);
    direction = value - before;
  };
  auto kept = impulses_.begin();
  task.packing.forEach([&](Pack& pack) {
    auto& [before, direction] = *kept++;
    carry(pack.impulse.normal, before.normal, direction.normal);
    carry(pack.impulse.tangent, before.tangent, direction.tangent);
    carry(pack.impulse.rolling, before.rolling, direction.rolling);
  });
  for (std::size_t place = 0; place < task.velocities.size(); ++place) {
    Floats value = task.velocities[place];
    Floats direction = velocities_[place][1];
    carry(value, velocities_[place][0], direction);
    task.velocities[place] = value.lanes;
    velocities_[place][1] = direction.lanes;
  }
}

}  // namespace carom
