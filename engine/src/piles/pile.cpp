#include "piles/pile.hpp"

#include <algorithm>
#include <cmath>

#include "contacts/encounter.hpp"
#include "queries/wall_guard.hpp"

namespace carom {
namespace {

using Law = Sweeps::Law;

/// The target of a row that is to do nothing.
constexpr float kUnhindered = -1e25F;

/// Two floats hold a coordinate to 48 bits, so a difference of two loses nothing that matters.
Float4 split(Vec position) {
  const Double2 whole = lanesOf(position);
  return narrowed(whole, whole - lowOf(narrowed(whole, whole)));
}

Float4 narrowed(const Pacing& pacing) {
  return carom::narrowed(lanesOf(pacing.velocity), Double2{pacing.rim, 0});
}

/// For each row, what `a` has more than `b`, a part at a time.
[[gnu::always_inline]] inline Matrix4 between(const Pack& pack, const Float4* values) {
  const auto at = [&](int lane) { return values[pack.a[lane]] - values[pack.b[lane]]; };
  return transposed({at(0), at(1), at(2), at(3)});
}

[[gnu::always_inline]] inline FloatPairs offsetsOf(const Pack& pack, const Float4* positions) {
  const Matrix4 parts = between(pack, positions);
  return {parts[0] + parts[2], parts[1] + parts[3]};
}

/// Each circle takes its own share of a blow at the start of the step. In a pile that nothing holds
/// those must cancel, as the step may be cut short.
void keepMomentum(const Job& job, const Packing& packing) {
  Vec gained;
  for (std::size_t place = 0; place < job.strides.size(); ++place) {
    const Vec had = job.stage.circles.bodies[job.island.circles[place]].motion.velocity;
    gained += (job.strides[place].start.velocity - had) * packing.masses[place][0];
  }
  for (Stride& stride : job.strides) stride.start.velocity -= gained / packing.mass;
}

/// How far rows are from touching or from their lengths, on the side that they forbid.
Floats errorOf(const Pack& pack) { return greater(-pack.gap, onlyIf(pack.least < 0, pack.gap)); }

}  // namespace

void Pile::placeAnchor(const Job& job, const Row& row, std::int32_t place) {
  velocities()[place] = Float4{};
  if (!row.isOnWall()) {
    const Slot sleeper = job.graph.isAwake(row.a) ? row.b : row.a;
    if (row.isOnSleeper) {
      positions()[place] = split(job.positionOf(sleeper));
      return;
    }
    const StoredLink& link = job.stage.links[row.other.slot];
    const Vec point = job.stage.anchorOf(link, job.time);
    positions()[place] = split(point);
    velocities()[place] =
        narrowed({(job.stage.anchorOf(link, job.time + job.seconds) - point) / job.seconds});
    return;
  }
  const FixedShape& shape = job.stage.fixed[row.other.slot];
  const Piece piece = shape.pieceAt(row.other.piece, job.time);
  const Vec centre = job.positionOf(row.a);
  const ClosestPoint closest = closestOn(piece, centre, row.radius);
  const Vec wallVelocity = shape.course.velocityAt(centre, job.time);
  const double spin = shape.course.ratesNow().spin;
  const double surface = shape.beltSpeed(piece, closest, centre) - spin * closest.distance;
  const double across =
      cross(closest.normal, job.strides[job.graph.placeOf(row.a)].start.velocity - wallVelocity);
  const double passing = std::abs(across);
  double gap = closest.distance - row.radius;
  if (closest.part == Part::kFrom || closest.part == Part::kTo) {
    // A line may close on a corner this fast and still pass it by, as it does at a seam.
    const double clearance = std::max(0.0, gap + kTouchGap * row.radius);
    gap = std::max(gap, job.seconds * passing * std::sqrt(2 * clearance * closest.curvature));
  }
  const double turning = std::abs(spin) + passing * std::max(0.0, -closest.curvature);
  if (turning * longestStep_ > kMostTurn)
    longestStep_ = std::min(longestStep_, stepForTurning(turning));
  // In a bowl the normal is that of halfway. With the start's, a circle would sink in at no cost,
  // and gain what the easing then lifts it by. So it is on a dome that bears it.
  const double curvature =
      row.load.normal > 0 ? closest.curvature : std::min(0.0, closest.curvature);
  const double halfTurn = std::clamp(curvature * across * job.seconds / 2, -kMostTurn, kMostTurn);
  const Vec normal =
      closest.normal * (1 - halfTurn * halfTurn / 2) + leftOf(closest.normal) * halfTurn;
  positions()[place] = split(centre - normal * std::max(2 * row.radius + gap, row.radius / 2));
  velocities()[place] =
      carom::narrowed(lanesOf(wallVelocity), Double2{surface, spin * row.radius - surface});
  if (shape.manner.kick > 0) suspects_.push_back(static_cast<Slot>(&row - job.island.rows.data()));
}

[[gnu::always_inline]] inline void Pile::measurePack(const Job& job, Pack& pack, bool areWalls,
                                                     Floats& fastest) {
  const FloatPairs offset = offsetsOf(pack, positions());
  const Floats distance = squareRoot(dotOf(offset, offset));
  const Whole4 hasDirection = distance > pack.radius * kRoundingOverlap;
  pack.gap = (distance - pack.reach) * pack.side;

  const Matrix4 rates = between(pack, velocities());
  const FloatPairs normal = offset * onlyIf(hasDirection, pack.side / distance);
  const Floats approach = -dotOf(normal, FloatPairs{rates[0], rates[1]});
  const Floats passing = normal[0] * rates[1] - normal[1] * rates[0];
  // A link pulls along the line that it will have at the step's end. Along the start's, it would
  // lengthen as it turned. Circles press along the line of halfway, where their forces are taken,
  // or a pile that turns would be braked.
  const Whole4 isPressed = (pack.load.normal > 0) & (pack.side > 0);
  const Matrix4 early = starts_.empty() ? rates : between(pack, starts_.data() + first_);
  const Floats across = onlyIf(pack.side < 0, passing * -job.seconds) +
                        onlyIf(isPressed, (normal[0] * early[1] - normal[1] * early[0]) *
                                              (areWalls ? 0 : job.seconds / 2));
  const Floats turn = within(onlyIf(hasDirection, across / distance), kWidestTurn);
  pack.normal = normal * (1 - turn * turn * 0.5) + FloatPairs{-normal[1], normal[0]} * turn;
  fastest = greater(fastest, onlyIf(isPressed, passing * passing * pack.weight));
  // Taut links zigzag at ω² = 4·tension / (mass · length), which is stable for a radian a step.
  const Floats swinging =
      pack.load.normal * (2 * kSubstepsPerSecond * kMostSlide * kMostSlide) / pack.reach;
  fastest = greater(fastest, onlyIf(pack.side < 0, magnitude(swinging)));

  const Floats rebound = approach * pack.restitution;
  const Whole4 isSuspect =
      (rebound > 2 * pack.load.normal) &
      (rebound * rebound > pack.radius * (2 * kUnseenRise * job.island.pressure)) &
      (pack.gap < approach * (2 * job.seconds) + pack.radius * kClosedGap);
  const Whole4 isOdd = (isSuspect | ~hasDirection) & (pack.radius > 0);
  if (!isAny(isOdd)) [[likely]]
    return;
  for (int lane = 0; lane < pack.count; ++lane) {
    if (isSuspect[lane] != 0) suspects_.push_back(pack.rows[lane]);
    if (hasDirection[lane] != 0) continue;
    const Row& row = job.island.rows[pack.rows[lane]];
    const Vec way = directionFor(job.stage, row.a, row.b);
    pack.normal.first.lanes[lane] = static_cast<float>(way.x);
    pack.normal.second.lanes[lane] = static_cast<float>(way.y);
  }
}

std::span<const Slot> Pile::measure(const Job& job, Packing& packing) {
  const Island& island = job.island;
  packing.update(job.stage, job.graph, island);
  first_ = packing.anchors.size() + 1;
  positions_.resize(first_ + island.circles.size());
  velocities_.resize(positions_.size());
  positions()[-1] = velocities()[-1] = Float4{};
  for (std::size_t place = 0; place < island.circles.size(); ++place) {
    positions()[place] = split(job.positionOf(island.circles[place]));
    velocities()[place] = narrowed(job.strides[place].end);
  }
  starts_.assign(job.stage.hasForces() ? positions_.size() : 0, Float4{});
  for (std::size_t place = first_; place < starts_.size(); ++place)
    starts_[place] = narrowed(job.strides[place - first_].start);
  suspects_.clear();
  isStretched_ = Whole4{};
  longestStep_ = kSubstep;
  for (std::size_t anchor = 0; anchor < packing.anchors.size(); ++anchor) {
    placeAnchor(job, island.rows[packing.anchors[anchor]], Packing::placeOfAnchor(anchor));
  }
  Floats fastest;
  for (std::size_t list = 0; list < packing.packs.size(); ++list) {
    for (Pack& pack : packing.packs[list]) measurePack(job, pack, list == 1, fastest);
  }
  const double sliding = std::sqrt(greatestOf(fastest));
  if (sliding * longestStep_ > kMostSlide) longestStep_ = kMostSlide / sliding;
  return suspects_;
}

/// From the free velocities, and the impulses that the packs are to start with.
bool Pile::sweep(Packing& packing, const Block& block, const Sweeps::Aim& aim) {
  const std::span<Float4> own(velocities(), packing.masses.size());
  std::function<void()> project;
  if (block) project = [&] { block(own); };
  if (block) project();
  free_.assign(own.begin(), own.end());
  if (!aim.isSoft()) {
    Sweeps::apply(packing, velocities());
    if (block) project();
  }
  return sweeps_.run({packing, own, free_, drives_, aim, project});
}

/// An error shows against the motion, so a pile that slows down is solved more finely.
Sweeps::Aim Pile::aimOf(const Job& job, const Packing& packing, Law law) {
  Floats fastest;
  for (const Float4 velocity : velocities_) fastest = greater(fastest, magnitude(velocity));
  Floats energy;
  for (std::size_t place = 0; place < packing.masses.size(); ++place) {
    energy.lanes += velocities()[place] * velocities()[place] * packing.masses[place];
  }
  const double pace = std::sqrt(sumOf(energy) / packing.mass) * packing.rowCount / packing.radii;
  const double coarsest = kSweepTolerance * kSubstepsPerSecond;
  // What a heavy circle sinks by is given back by easing, and would keep the light ones churning.
  const double evenness = packing.mass * packing.mass /
                          (packing.squaredMass * static_cast<double>(packing.masses.size()));
  const double tolerance =
      std::clamp(kUnseenShare * evenness * pace,
                 kFineSweeps * coarsest * std::max(evenness, kUnseenShare), coarsest);

  // A pile that has just been put down has no loads to start from, and one solve to find them in.
  const bool isCold = law == Law::kCone;

  const bool isFine = isCold || job.stage.settings.solver == Solver::kExact;
  isBrisk_ = tolerance == coarsest && !isFine;

  const int mostColdSweeps = std::max(
      kMostColdSweeps, static_cast<int>(kSpareColdRows / (packing.rowCount + kSolveOverhead)));
  return {law, tolerance * (isFine ? kFineSweeps : 1), isCold ? mostColdSweeps : kMostSweeps,
          std::max<double>(greatestOf(fastest), tolerance * packing.radii / packing.rowCount),
          law == Law::kFrictionless ? kGive : 0};
}

bool Pile::solve(const Job& job, Packing& packing, Law law, const Block& block,
                 Findings& findings) {
  const std::vector<Row>& rows = job.island.rows;

  const Floats share = job.seconds * kSubstepsPerSecond;
  const Floats perSecond = 1 / job.seconds;
  packing.forEach([&](Pack& pack) {
    pack.target = onlyIf(~(pack.least < 0), -greater(pack.gap, 0) * perSecond);

    pack.impulse = {pack.load.normal * share, pack.load.tangent * share, pack.load.rolling * share};
  });

  for (const Slot place : suspects_) {
    if (!rows[place].isStruck) continue;
    const auto [pack, lane] = packing.laneOf(rows[place], place);
    pack.target.lanes[lane] = kUnhindered;
  }

  for (Slot place = 0; job.stage.census.motors > 0 && place < job.strides.size(); ++place) {
    const Slot circle = job.island.circles[place];
    if (Motor::isLoaded(job.stage, circle))
      drives_.push_back({place, Motor::of(job.stage, circle, job.seconds)});
  }
  if (block) foreseeSprings(job);
  const bool isSolved = sweep(packing, block, aimOf(job, packing, law));
  drives_.clear();
  if (block) {
    // The links are about to be solved again, so the strides get only what the contacts gave.
    for (std::size_t place = 0; place < job.strides.size(); ++place) {
      velocities()[place] = narrowed(job.strides[place].end);
    }
    Sweeps::apply(packing, velocities());
  }
  for (std::size_t place = 0; place < job.strides.size(); ++place) {
    auto& [start, end] = job.strides[place];
    const double forced = lengthSquared(end.velocity - start.velocity);
    // Only what the rows have changed has been rounded.
    const Float4 change = velocities()[place] - narrowed(end);
    end = {end.velocity + vecOf(lowOf(change)), end.rim + change[2]};
    if (block && !job.stage.circles.linksOf(job.island.circles[place]).empty()) continue;
    // Forces act through the step. Any greater change is a blow, which must come at its start, or
    // the circle would sink in by half of its way.
    const Vec gained = end.velocity - start.velocity;
    if (lengthSquared(gained) <= forced) continue;
    const double steady = std::sqrt(forced / lengthSquared(gained));
    start = {end.velocity - gained * steady, end.rim - (end.rim - start.rim) * steady};
  }
  if (packing.anchors.empty() && !block) keepMomentum(job, packing);
  writeRows(job, packing, law == Law::kCone ? 1 : kLoadLearning, findings);
  if (job.island.pace.method == Method::kSwept && packing.hasLinks) foreseeLinks(job, packing);
  return isSolved;
}

// Springs are solved after the contacts, which must expect what those will do: what they last did.
void Pile::foreseeSprings(const Job& job) {
  for (const Row& row : job.island.rows) {
    if (row.form != Row::Form::kSpring) continue;
    const Vec change = row.normal * (row.load.normal * job.seconds * kSubstepsPerSecond);
    const auto push = [&](Slot circle, double share) {
      if (job.graph.isAwake(circle))
        velocities()[job.graph.placeOf(circle)] += narrowed({change * share});
    };
    push(row.a, row.shares[0]);
    if (row.b != row.a) push(row.b, -row.shares[1]);
  }
}

// A blow may turn a link far in one step, and so stretch it. It is eased for where it will be.
void Pile::foreseeLinks(const Job& job, Packing& packing) {
  for (std::size_t place = 0; place < job.strides.size(); ++place) {
    positions()[place] += lowsOf(Float4{}, velocities()[place] * static_cast<float>(job.seconds));
  }
  for (Pack& pack : packing.packs[0]) {
    const FloatPairs offset = offsetsOf(pack, positions());
    const Floats distance = squareRoot(dotOf(offset, offset));
    const Whole4 isLink = (pack.side < 0) & (distance > 0);
    pack.gap = onlyIf(isLink, pack.reach - distance) + onlyIf(~isLink, pack.gap);
    isStretched_ |= isLink & (errorOf(pack) > pack.reach * kClothEasing);
  }
}

// A load follows the impulses with a lag. Were it the last impulse, each blow would be dealt again
// in the next step, and a pile would ring like an elastic body.
void Pile::writeRows(const Job& job, Packing& packing, double learning, Findings& findings) const {
  const Floats share = job.seconds * kSubstepsPerSecond;
  const auto learnt = [&](Floats load, Floats impulse) {
    return load + (impulse - load * share) * learning;
  };
  Row* const rows = job.island.rows.data();
  Floats deepest;
  Floats borne;
  Floats contacts;
  packing.forEach([&](Pack& pack) {
    // Loads that have died away would end as denormal numbers, which are slow.

    const Whole4 isFelt = magnitude(pack.impulse.normal) > pack.radius * kRoundingOverlap;
    pack.load = {onlyIf(isFelt, learnt(pack.load.normal, pack.impulse.normal)),
                 onlyIf(isFelt, learnt(pack.load.tangent, pack.impulse.tangent)),
                 onlyIf(isFelt, learnt(pack.load.rolling, pack.impulse.rolling))};
    const Floats blow = pack.impulse.normal - pack.load.normal * share;
    const Whole4 isContact = pack.side > 0;
    const Whole4 isInner = isContact & (pack.a >= 0) & (pack.b >= 0);
    deepest = greater(deepest, onlyIf(isContact, -pack.gap / pack.radius));
    borne = borne + onlyIf(isInner, pack.load.normal);
    contacts = contacts + onlyIf(isInner, 1);
    // As `Findings::changesTouch` has it, for a row that touches and for one that does not.
    const std::array<Whole4, 2> isNotable{
        isContact & (~isInner | ~(pack.gap > 0) | (pack.impulse.normal > 0)),
        isContact & (~isInner | (pack.gap > pack.radius * kPartedGap))};
    const Whole4 notes = (isNotable[0] & 1) | (isNotable[1] & 2);
    const Matrix4 loads = transposed(
        {pack.load.normal.lanes, pack.load.tangent.lanes, pack.load.rolling.lanes, blow.lanes});
    const Matrix4 places =
        transposed({pack.normal.first.lanes, pack.normal.second.lanes, pack.gap.lanes, Float4{}});
    const int count = pack.count;
#pragma GCC unroll 4
    for (int lane = 0; lane < 4; ++lane) {
      if (lane == count) break;
      Row& row = rows[pack.rows[lane]];
      const Double2 force = lowOf(loads[lane]);
      const Double2 rest = highOf(loads[lane]);
      row.load = {force[0], force[1], rest[0]};
      row.blow = rest[1];
      row.normal = vecOf(lowOf(places[lane]));
      row.gap = places[lane][2];
      if ((((notes[lane] >> countIf(row.isTouching)) | countIf(row.isStruck)) & 1) != 0)
          [[unlikely]]
        findings.notable.push_back(pack.rows[lane]);
    }
  });
  findings.deepest = greatestOf(deepest);
  findings.borne = sumOf(borne);
  findings.contacts = sumOf(contacts);
}

// The same sweeps, on shifts in place of velocities. They aim at half of the slop, so that they
// end.
void Pile::ease(const Job& job, Packing& packing, const Block& block, double slop) {
  Whole4 isAnyWrong{};
  Floats worst;
  for (std::size_t list = 0; list < packing.packs.size(); ++list) {
    for (Pack& pack : packing.packs[list]) {
      const Floats play = onlyIf(pack.side > 0, pack.radius * (list == 0 ? slop : 0)) +
                          onlyIf(pack.side < 0, pack.reach * kClothPlay);
      const Whole4 isRod = pack.least < 0;
      const Floats error = errorOf(pack);
      // What bears no load is moved a little too far, which ends in one go what would only
      // converge.
      const Floats beyond = onlyIf(~(pack.load.normal > 0), pack.radius * kClosedGap);
      isAnyWrong |= error > greater(play, pack.radius * (kClosedGap + kGraze / 2) - beyond);
      worst = greater(worst, onlyIf(pack.radius > 0, error / pack.radius));
      const Floats most = pack.radius * kMostEasing;
      const Floats wanted = -pack.gap - onlyIf(~isRod, play * 0.5 - beyond);
      pack.target =
          greater(lesser(wanted, most), onlyIf(isRod, -most) + onlyIf(~isRod, kUnhindered));
      pack.impulse = {};
    }
  }
  if (!isAny(isAnyWrong)) return;
  std::ranges::fill(velocities_, Float4{});
  // In a pile that tumbles, overlaps come and go too soon for what this leaves to add up.
  sweep(packing, block,
        {Law::kFrictionless, isStretched() ? kTouchGap / 2 : kSlop, kMostSweeps, kNever, kGive,
         isBrisk_ && !packing.hasLinks ? 1 : kDriftShare});

  // Any share of all the shifts lessens the overlaps. Holding back only some would make new ones.
  // So would levering a circle further than the worst of them, into one that it has no row with.
  const double farthest = packing.hasLinks
                              ? kMostEasing
                              : std::clamp<double>(greatestOf(worst), kDeepOverlap, kMostEasing);
  const auto shiftAt = [&](std::size_t place) { return vecOf(lowOf(velocities()[place])); };
  double share = 1;
  for (std::size_t place = 0; place < job.strides.size(); ++place) {
    const double most = farthest * job.stage.radiusOf(job.island.circles[place]);
    const double squared = lengthSquared(shiftAt(place));
    if (!(squared < kNever)) return;
    if (squared * share * share > most * most) share = most / std::sqrt(squared);
  }
  for (std::size_t place = 0; place < job.strides.size(); ++place) {
    const Slot circle = job.island.circles[place];
    const Vec shift = shiftAt(place) * share;
    if (shift == Vec{}) continue;
    const std::vector<Edge>& edges = job.graph.edgesOf(circle);
    const bool isNearWall = !edges.empty() && edges.back().other().kind == Partner::kWall;
    job.stage.circles.bodies[circle].motion.position +=
        isNearWall ? guarded(job.stage, circle, shift) : shift;
  }
}

}  // namespace carom
