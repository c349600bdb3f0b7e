// The contacts and links of a large island, solved four at a time in single precision. Its sweeps
// stop far short of what that could resolve, and positions are subtracted before they are rounded.

#include <algorithm>
#include <cmath>

#include "rest/island_solver.hpp"

namespace carom {
namespace {

/// The rows from `first` on. Past the end, the last one stands in.
struct Four {
  std::array<Row*, 4> rows;
  int count;

  [[gnu::always_inline]] Four(std::vector<Row>& all, std::size_t first)
      : count(static_cast<int>(std::min<std::size_t>(all.size() - first, 4))) {
    const auto at = [&](int lane) { return &all[first + std::min(lane, count - 1)]; };
    rows = {at(0), at(1), at(2), at(3)};
  }

  template <class ValueOf>
  [[gnu::always_inline]] FloatPairs pairs(ValueOf valueOf) const {
    return gathered([&](int lane) __attribute__((always_inline)) { return valueOf(*rows[lane]); });
  }

  template <class ValueOf>
  [[gnu::always_inline]] Whole4 wholes(ValueOf valueOf) const {
    const auto at = [&](int lane) { return static_cast<std::int32_t>(valueOf(*rows[lane])); };
    return Whole4{at(0), at(1), at(2), at(3)};
  }
};

[[gnu::always_inline]] inline Matrix4 velocitiesAt(const Float4* velocities, const Whole4& at) {
  return transposed({velocities[at[0]], velocities[at[1]], velocities[at[2]], velocities[at[3]]});
}

/// One after another, as two lanes may have the same circle.
[[gnu::always_inline]] inline void addAt(Float4* velocities, const Whole4& at, FloatPairs change,
                                         Floats rim) {
  const Matrix4 changes = transposed({change[0].lanes, change[1].lanes, rim.lanes, Float4{}});
  velocities[at[0]] += changes[0];
  velocities[at[1]] += changes[1];
  velocities[at[2]] += changes[2];
  velocities[at[3]] += changes[3];
}

/// An impulse whose tangent part acts `atRim`, or else through the centres.
[[gnu::always_inline]] inline void apply(Float4* velocities, const Pack& pack, FloatPairs impulse,
                                         Floats atRim) {
  const FloatPairs change = composed(impulse, pack.normal);
  const FloatPairs rims = pack.shares * (atRim * -kRimPerCentre);
  addAt(velocities, pack.a, change * pack.shares[0], rims[0]);
  addAt(velocities, pack.b, change * -pack.shares[1], rims[1]);
}

/// How many of the four rows have one of each row's circles. Lanes are solved side by side, so each
/// may take only that part of its step.
[[gnu::always_inline]] inline Floats sharersOf(Whole4 a, Whole4 b) {
  const auto isShared = [&](Whole4 otherA, Whole4 otherB) __attribute__((always_inline)) {
    return (a == otherA) | (a == otherB) | (b == otherA) | (b == otherB);
  };
  const auto turned = [](Whole4 lanes) {
    return __builtin_shufflevector(lanes, lanes, 1, 2, 3, 0);
  };
  const Whole4 withNext = isShared(turned(a), turned(b));
  const Whole4 withOpposite = isShared(turned(turned(a)), turned(turned(b)));
  return __builtin_convertvector(1 - withNext - withOpposite - turned(turned(turned(withNext))),
                                 Float4);
}

void setLane(Floats& floats, int lane, double value) {
  floats.lanes[lane] = static_cast<float>(value);
}

/// For a row that has been measured by itself.
void setLane(Pack& pack, int lane, const Row& row) {
  setLane(pack.normal.first, lane, row.normal[0]);
  setLane(pack.normal.second, lane, row.normal[1]);
  setLane(pack.allowance, lane, row.allowance);
  setLane(pack.gap, lane, row.gap);
}

}  // namespace

/// The fourth lane is what forces do to it, which no impulse changes.
void IslandSolver::packVelocity(Slot circle) {
  const Particle& particle = particles[circle];
  velocities_[circle] = narrowed(particle.velocity, Double2{particle.rim, particle.forced()});
}

/// Only what the rows have changed has been rounded.
void IslandSolver::unpackVelocity(Slot circle) {
  Particle& particle = particles[circle];
  const Float4 change =
      velocities_[circle] - narrowed(particle.unheld, everyLane<Double2>(particle.unheldRim));
  particle.velocity = particle.unheld + lowOf(change);
  particle.rim = particle.unheldRim + change[2];
}

/// What contacts and links have in common. Gives the response of each row, for all who share it.
[[gnu::always_inline]] inline Floats beginPack(Pack& pack, const Four& four, Floats radius,
                                               std::int32_t ground, Floats& crowding) {
  pack.a = four.wholes([](const Row& row) { return row.a; });
  pack.b = four.wholes([](const Row& row) { return row.b; });
  const Whole4 isRow = Whole4{0, 1, 2, 3} < four.count;
  pack.a = isRow ? pack.a : ground;
  pack.b = isRow ? pack.b : ground;
  const Floats sharers = sharersOf(pack.a, pack.b);
  crowding = crowding + sharers;
  pack.b = pack.a == pack.b ? ground : pack.b;

  const FloatPairs shares = four.pairs([](const Row& row) { return row.shares; });
  pack.shares = {onlyIf(isRow, shares[0]), onlyIf(isRow, shares[1])};
  // Impulses that have died away would end as denormal numbers, which are slow.
  const FloatPairs impulse = four.pairs([](const Row& row) { return row.warmImpulse(); });
  const Whole4 isFelt = magnitude(impulse[0]) > kRoundingOverlap * radius;
  pack.impulse = {onlyIf(isFelt, impulse[0]), onlyIf(isFelt, impulse[1])};
  return (shares[0] + shares[1]) * sharers;
}

[[gnu::noinline]] void IslandSolver::packContacts(const Job& job) {
  std::vector<Row>& rows = job.island.rowsOf(Partner::kCircle);
  const Particle* const all = particles.data();
  const auto ground = static_cast<std::int32_t>(particles.size());
  const double slowest = slowestRebound(job.island);
  Floats deepest;
  Floats crowding;
  Pack* pack = packs_.data();
  for (std::size_t first = 0; first < rows.size(); first += 4, ++pack) {
    const Four four(rows, first);
    const FloatPairs sizes = four.pairs([](const Row& row) {
      return Double2{row.reach, row.radius};
    });
    const FloatPairs material = four.pairs([](const Row& row) {
      return Double2{row.friction, row.restitution};
    });
    const FloatPairs offset =
        four.pairs([all](const Row& row) { return all[row.a].middle - all[row.b].middle; });
    const FloatPairs velocity =
        four.pairs([all](const Row& row) { return all[row.a].start - all[row.b].start; });
    const Floats radius = sizes[1];
    const Floats gain = 1 / beginPack(*pack, four, radius, ground, crowding);
    pack->gain = FloatPairs{1, 1 / kSlipPerCentre} * gain;
    pack->friction = material[0];

    const Floats distance = squareRoot(dotOf(offset, offset));
    const Floats curvature = 1 / atLeast(distance, kTouchGap * radius);
    pack->normal = offset * curvature;
    const auto closing = Closing<Floats>::of(resolved(velocity, pack->normal), distance - sizes[0],
                                             curvature, kSubstep / 2);
    pack->gap = closing.gap;
    pack->allowance = closing.allowance;
    deepest = greater(deepest, -closing.gap / radius);

    const Whole4 isOdd = closing.isUnusual(radius, material[1], kBlowInPile, slowest) |
                         isRushing(velocity, radius) | (distance < radius) |
                         four.wholes([](const Row& row) { return row.isWatched(); });
    for (int lane = 0; isAny(isOdd) && lane < four.count; ++lane) {
      if (isOdd[lane] == 0) continue;
      measureContact(job, *four.rows[lane]);
      setLane(*pack, lane, *four.rows[lane]);
    }
  }
  for (int lane = 0; lane < 4; ++lane) deepest_ = std::max<double>(deepest_, deepest.lanes[lane]);
  crowding_ += sumOf(crowding);
}

[[gnu::noinline]] void IslandSolver::packLinks(const Job& job) {
  std::vector<Row>& rows = job.island.rowsOf(Partner::kLink);
  const Particle* const all = particles.data();
  const auto ground = static_cast<std::int32_t>(particles.size());
  Floats crowding;
  Pack* pack = packs_.data() + packs_.size() - packedTerms_.size();
  LinkTerms<Floats>* terms = packedTerms_.data();
  for (std::size_t first = 0; first < rows.size(); first += 4, ++pack, ++terms) {
    const Four four(rows, first);
    const FloatPairs sizes = four.pairs([](const Row& row) {
      return Double2{row.reach, row.radius};
    });
    const FloatPairs now =
        four.pairs([all](const Row& row) { return all[row.b].position - all[row.a].position; });
    const FloatPairs velocity =
        four.pairs([all](const Row& row) { return all[row.a].start - all[row.b].start; });
    const Floats response = beginPack(*pack, four, sizes[1], ground, crowding);
    const Whole4 type = four.wholes([](const Row& row) { return row.linkType; });
    const Whole4 isRope = type == static_cast<int>(LinkType::kRope);

    const FloatPairs halfway = now - velocity * (kSubstep / 2);
    const Floats length = squareRoot(dotOf(halfway, halfway));
    const Floats curvature = 1 / atLeast(length, kTouchGap * sizes[1]);
    pack->normal = halfway * curvature;
    pack->gap = sizes[0] - squareRoot(dotOf(now, now));
    pack->allowance = onlyIf(isRope, atLeast(sizes[0] - length, 0) * kSubstepsPerSecond);
    const Floats forced = Floats(velocitiesAt(velocities_.data(), pack->a)[3]) +
                          velocitiesAt(velocities_.data(), pack->b)[3];
    *terms = {
        Curve<Floats>::of(curvature * (-kSubstep / 2), 0, resolved(velocity, pack->normal), forced),
        curvature * kSubstep,
        softnessAt(pack->gap, sizes[0], sizes[1]),
        onlyIf(~isRope, -kNever),
        response,
        0};

    // A link to a point has no length here.
    const Whole4 isOdd = isWhirling(velocity, now, kSubstep / 2) | (length < kTouchGap * sizes[1]) |
                         isPin(sizes[0], sizes[1]) | (type == static_cast<int>(LinkType::kSpring)) |
                         four.wholes([](const Row& row) { return row.isOnSleeper; });
    for (int lane = 0; isAny(isOdd) && lane < four.count; ++lane) {
      if (isOdd[lane] == 0) continue;
      const LinkTerms<double> own = measureLink(job, *four.rows[lane]);
      setLane(*pack, lane, *four.rows[lane]);
      setLane(terms->curve.bend, lane, own.curve.bend);
      setLane(terms->curve.least, lane, own.curve.least);
      setLane(terms->swing, lane, own.swing);
      setLane(terms->softness, lane, own.softness);
      setLane(terms->grip, lane, own.grip);
      setLane(terms->least, lane, own.least);
    }
    terms->gain = 1 / (response + terms->softness);
  }
  crowding_ += sumOf(crowding);
}

void IslandSolver::pack(const Job& job) {
  Island& island = job.island;
  const auto packsFor = [&](Partner kind) { return (island.rowsOf(kind).size() + 3) / 4; };

  packedTerms_.resize(packsFor(Partner::kLink));
  packs_.resize(packsFor(Partner::kCircle) + packedTerms_.size());

  crowding_ = 0;
  packContacts(job);
  packLinks(job);
  const Pack* const firstLink = packs_.data() + packs_.size() - packedTerms_.size();
  for (const Pack& each : packs_) {
    apply(velocities_.data(), each, each.impulse, &each < firstLink ? each.impulse[1] : 0);
  }
  constexpr double kMostSharers = 1.25;
  findings.isOutOfOrder = crowding_ > kMostSharers * 4 * static_cast<double>(packs_.size());
}

[[gnu::noinline]] void IslandSolver::sweepPacks(Sums& sums, double relaxation) {
  Float4* const velocities = velocities_.data();
  Floats change;
  Pack* pack = packs_.data();
  for (const Pack* end = pack + packs_.size() - packedTerms_.size(); pack != end; ++pack) {
    const Matrix4 a = velocitiesAt(velocities, pack->a);
    const Matrix4 b = velocitiesAt(velocities, pack->b);
    const FloatPairs rates = resolved(FloatPairs{a[0] - b[0], a[1] - b[1]}, pack->normal);
    const FloatPairs excess{(rates[0] + pack->allowance) * relaxation, rates[1] - (a[2] + b[2])};
    const FloatPairs impulse = relaxedContact(*pack, excess);
    const FloatPairs step = impulse - std::exchange(pack->impulse, impulse);
    apply(velocities, *pack, step, step[1]);
    change = change + dotOf(step, step);
  }
  for (const LinkTerms<Floats>& terms : packedTerms_) {
    const Matrix4 a = velocitiesAt(velocities, pack->a);
    const Matrix4 b = velocitiesAt(velocities, pack->b);
    const FloatPairs rates = resolved(FloatPairs{a[0] - b[0], a[1] - b[1]}, pack->normal);
    const FloatPairs impulse = terms.relaxed(*pack, rates);
    const FloatPairs step = impulse - std::exchange(pack->impulse, impulse);
    apply(velocities, *pack, step, 0);
    change = change + dotOf(step, step);
    pack->work = {dotOf(impulse, rates + step * terms.response),
                  impulse[0] * impulse[0] * terms.softness};
    ++pack;
  }
  sums.change += sumOf(change);
}

[[gnu::noinline]] void IslandSolver::unpack(Island& island, Sums& sums) {
  for (const Slot circle : island.circles) unpackVelocity(circle);
  const Pack* pack = packs_.data();
  Double2 work{};
  Double2 usual{};
  for (const Partner kind : {Partner::kCircle, Partner::kLink}) {
    std::vector<Row>& rows = island.rowsOf(kind);
    for (std::size_t first = 0; first < rows.size(); first += 4, ++pack) {
      const auto normals = scattered(pack->normal);
      const auto impulses = scattered(pack->impulse);
      const auto room = scattered({pack->allowance, pack->gap});
#pragma GCC unroll 4
      for (std::size_t lane = 0; lane < 4; ++lane) {
        if (first + lane == rows.size()) break;
        Row& row = rows[first + lane];
        row.learn();
        usual += row.usual;
        row.normal = normals[lane];
        row.impulse = impulses[lane];
        row.allowance = room[lane][0];
        row.gap = room[lane][1];
        if (kind == Partner::kLink) work += scattered(pack->work)[lane] * row.mass;
      }
    }
    if (kind == Partner::kCircle) island.bear(usual[0]);
  }
  sums.work += work[0];
  sums.softness += work[1];
}

}  // namespace carom
