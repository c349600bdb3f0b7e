// Before the sweeps: each row's normal, what it allows, and the impulse that it starts from.

#include <algorithm>
#include <cmath>
#include <utility>

#include "queries/circle_pairs.hpp"
#include "rest/sweeping.hpp"

namespace carom {
namespace {

/// The allowance of a row that is to do nothing.
constexpr double kUnhindered = 1e30;
/// A damper so strong that it holds.
constexpr double kFirmGrip = 1e12;
/// The cosine by which a normal may turn until halfway. Past that, the present one is taken.
constexpr double kWidestTurn = 0.95;
/// Radii a substep. Even a large island takes a harder blow at once.
constexpr double kCrushingBlow = 0.5;
/// Radii. A row that may be this deep by the end of the substep has its core guarded.
constexpr double kFailing = 0.25;

/// A direction for two circles on the very same spot, different for each pair.
[[gnu::noinline]] Double2 directionFor(Id a, Id b) {
  const std::uint32_t hash = (a * 0x9e3779b1U + b) * 0x85ebca6bU;
  const Vec offset{(hash >> 16) - 32767.5, (hash & 0xffff) - 32767.5};
  return lanesOf(offset / length(offset));
}

void warmStart(Row& row, const Island& island) {
  const Double2 impulse = island.isSmall() ? row.impulse : row.warmImpulse();
  row.learn();
  row.impulse = impulse;
}

/// How much further from a wall a move takes a circle, given along the normal and across it. Round
/// a centre at 1/κ that is |(1/κ, 0) + move| − 1/κ, here in a form that holds at κ = 0 too.
double gapGainedOver(Double2 move, double curvature) {
  const double twice = 2 * move[0] + curvature * dotOf(move, move);
  return twice / (1 + std::sqrt(std::max(0.0, 1 + curvature * twice)));
}

}  // namespace

void IslandSolver::prepare(const Job& job, Phase phase) {
  Island& island = job.island;
  const bool isLoaded = gravity_ > 0 || island.wasLoaded;
  phase_ = phase;
  ahead_ = phase == Phase::kForces ? kSubstep / 2 : 0;
  slop_ = isLoaded && job.stage.settings.solver != Solver::kExact ? kSlop : 0;
  hasBlow_ = hasMovingWall_ = hasRolling_ = false;
  deepest_ = 0;
  findings.clear();
  prepareWalls(job);
  if (job.stage.settings.rollingResistance > 0 || job.stage.census.rolling > 0) {
    for (const Partner kind : {Partner::kCircle, Partner::kWall}) {
      for (const Row& row : island.rowsOf(kind)) {
        if (row.rollingResistance == 0) continue;
        hasRolling_ = true;
        resistRolling(row, row.rollingImpulse);
      }
    }
  }

  // With no slop, gaps must be known to the last digits.
  isCold_ = gravity_ > 0 && phase == Phase::kForces && island.pressure == 0 && island.isPile() &&
            job.graph.nodes[island.circles.front()].isDropped &&
            job.graph.nodes[island.circles.back()].isDropped;
  isPacked_ = !island.isSmall() && slop_ > 0 && !hasRolling_ && !isCold_ && phase == Phase::kForces;
  smallest_ = kNever;
  for (const Slot circle : island.circles) {
    smallest_ = smallerOf(smallest_, particles[circle].radius);
    if (isPacked_) packVelocity(circle);
  }
  if (isPacked_) {
    pack(job);
  } else {
    double usual = 0;
    for (Row& row : island.rowsOf(Partner::kCircle)) {
      measureContact(job, row);
      warmStart(row, island);
      usual += row.usual[0];
      rub(row, row.impulse);
    }
    island.bear(usual);
    linkTerms_.clear();
    for (Row& row : island.rowsOf(Partner::kLink)) {
      linkTerms_.push_back(measureLink(job, row));
      warmStart(row, island);
      push(row, row.impulse);
    }
  }
  island.isOverlapping = deepest_ > kDeepOverlap;
}

/// A slower one needs no closer look.
double IslandSolver::slowestRebound(const Island& island) const {
  return island.isSmall() ? 0 : 2 * gravity_ * kSubstep;
}

[[gnu::noinline]] void IslandSolver::measureContact(const Job& job, Row& row) {
  const Particle& a = particles[row.a];
  const Particle& b = particles[row.b];
  Double2 offset = a.middle - b.middle;
  const Double2 velocity = a.start - b.start;
  double ahead = ahead_;
  if (isRushing(velocity, row.radius) != 0) [[unlikely]] {
    const Double2 now = a.position - b.position;
    findings.restless.push_back(row.a);
    findings.restless.push_back(row.b);
    if (dotOf(now, offset) < kWidestTurn * std::sqrt(dotOf(now, now) * dotOf(offset, offset))) {
      offset = now;
      ahead = 0;
    }
  }
  const double distance = std::sqrt(dotOf(offset, offset));
  double curvature = 1 / distance;
  row.normal = offset * curvature;
  if (distance < kRoundingOverlap * row.radius) [[unlikely]] {
    row.normal = directionFor(job.stage.circles.ids[row.a], job.stage.circles.ids[row.b]);
    curvature = 0;
  }

  const auto closing =
      Closing<double>::of(resolved(velocity, row.normal), distance - row.reach, curvature, ahead);
  row.gap = closing.gap;
  row.allowance = closing.allowance;
  const double blow = job.island.isSmall() ? kBlow : kBlowInPile;
  if ((closing.isUnusual(row.radius, row.restitution, blow, slowestRebound(job.island)) |
       countIf(row.gap < -kDeepOverlap * row.radius) | row.isWatched() | countIf(ahead == 0)) !=
      0) {
    examine(job, row, closing.approach, 0);
  }
}

// With the wall where it is halfway. By the end a turning one has tilted by half of its turn ωh,
// and the circle has slid to where it moves differently, which adds as much again.
void IslandSolver::prepareWalls(const Job& job) {
  const Stage& stage = job.stage;
  wallTerms_.clear();
  for (Row& row : job.island.rowsOf(Partner::kWall)) {
    const Other other = job.graph.pairs[row.pair].other;
    const FixedShape& shape = stage.fixed[other.slot];
    const Particle& particle = particles[row.a];
    double ahead = ahead_;
    Vec centre = vecOf(particle.middle);
    Piece piece = shape.pieceAt(other.piece, stage.now + ahead);
    ClosestPoint closest = closestOn(piece, centre, row.radius);
    const Vec rush = (vecOf(particle.start) - shape.course.velocityAt(centre, stage.now)) * ahead;
    if (lengthSquared(rush) > kRush * kRush * row.radius * row.radius ||
        std::abs(shape.course.rates.spin) * ahead > kRush) {
      findings.restless.push_back(row.a);
      const Piece present = shape.pieceAt(other.piece, stage.now);
      const ClosestPoint now = closestOn(present, vecOf(particle.position), row.radius);
      // One that comes onto a face from its own level, over a seam, gets no nearer to the corner.
      const bool isLevel =
          closest.part == Part::kFace &&
          closest.distance - dot(rush, closest.normal) > (1 - kTouchGap) * row.radius;
      if ((dot(now.normal, closest.normal) < kWidestTurn && !isLevel) ||
          std::abs(shape.course.rates.spin) * ahead > kRush) {
        ahead = 0;
        centre = vecOf(particle.position);
        piece = present;
        closest = now;
      }
    }
    const Vec tangent = leftOf(closest.normal);
    row.normal = lanesOf(closest.normal);
    const double gap = closest.distance - row.radius;
    row.allowance = std::max(gap, 0.0) * kSubstepsPerSecond;

    WallTerms& terms = wallTerms_.emplace_back();
    double tilt = 0;
    terms.surface = shape.beltSpeed(piece, closest, centre);
    Vec velocity;
    if (shape.isMoving()) {
      hasMovingWall_ = true;
      const Rates rates = shape.course.rates;
      const Vec pivot = shape.course.centreAt(stage.now + ahead);
      const bool isFace = closest.part == Part::kFace;
      const Vec arm = (isFace ? centre : piece.centreOf(closest.part)) - pivot;
      const double halfTurn = rates.spin * ahead;
      const Vec swerve = arm * (halfTurn * rates.spin);
      const Vec halfway = rates.velocityAt(arm);
      velocity = halfway + swerve;
      terms.velocity = lanesOf(halfway - swerve);
      tilt = isFace ? 2 * halfTurn : 0;
      terms.rim = rates.spin * row.radius;
      const Vec touched = centre - closest.normal * closest.distance;
      terms.surface += dot(rates.velocityAt(touched - pivot) - vecOf(terms.velocity), tangent);
    }

    const Double2 rates = resolved(particle.start - lanesOf(velocity), row.normal);
    // Friction can do no more than end the slip, however hard a pinch makes it.
    const double rubbed =
        std::min(std::abs(row.impulse[1]), std::abs(rates[1] - particle.startRim - terms.surface));
    terms.curve =
        Curve<double>::of(closest.curvature * ahead, tilt, rates, particle.forced() + rubbed);
    const double turning = terms.curve.turningAt(rates[1]);
    row.gap = gap + gapGainedOver(rates * -ahead, closest.curvature) + tilt * rates[1] * ahead / 2;
    examine(job, row, turning - rates[0], shape.manner.kick);
    if (ahead == 0 && closest.curvature > 0 && gap > 0) {
      // A line may close on a corner this fast and still pass it by, as it does at a seam.
      const double share = gap * closest.curvature;
      row.allowance += std::abs(rates[1]) * std::sqrt(share * (2 - share)) / (1 - share);
      // A blow may send it any way, and one that it does not touch would seem to form a wedge.
      if (phase_ == Phase::kBlows && gap > kTouchGap * row.radius) row.allowance = kUnhindered;
    }
    warmStart(row, job.island);
    rub(row, row.impulse);
  }
}

[[gnu::noinline]] LinkTerms<double> IslandSolver::measureLink(const Job& job, Row& row) {
  const auto stored = [&]() -> const StoredLink& {
    return job.stage.links[job.graph.pairs[row.pair].other.slot];
  };
  const Particle& a = particles[row.a];
  const Particle& b = particles[row.b];
  const bool isToPoint = row.a == row.b;
  const Double2 now = (isToPoint ? lanesOf(stored().point()) : b.position) - a.position;
  const Double2 velocity = isToPoint ? a.start : a.start - b.start;
  const double ahead = isWhirling(velocity, now, ahead_) != 0 ? 0 : ahead_;
  const Double2 halfway = now - velocity * ahead;
  const Double2 lengths = squareRoot(sumsOf(now * now, halfway * halfway));
  const bool isPinned = isPin(row.reach, row.radius) != 0 && row.linkType != LinkType::kSpring;
  const bool hasDirection = lengths[1] > kRoundingOverlap * row.radius;
  const double curvature = hasDirection ? 1 / lengths[1] : 0;
  const Double2 lastNormal =
      std::exchange(row.normal, hasDirection ? halfway * curvature : Double2{1, 0});
  // A pin's normal points any way at all, and its impulse must not turn with it.
  if (isPinned) {
    row.impulse = resolved(composed(row.impulse, lastNormal), row.normal);
    row.usual = row.impulse;
  }
  row.gap = row.reach - lengths[0];
  const Double2 rates = resolved(velocity, row.normal);

  LinkTerms<double> terms{Curve<double>::of(-curvature * ahead, 0, rates, a.forced() + b.forced()),
                          curvature * kSubstep,
                          softnessAt(row.gap, row.reach, row.radius),
                          -kNever,
                          row.shares[0] + row.shares[1],
                          0};
  const double approach = terms.curve.turningAt(rates[1]) - rates[0];
  const double blow = (job.island.isSmall() ? kBlow : kNever) * kSubstepsPerSecond * row.radius;
  row.allowance = 0;
  if (isPinned) {
    terms.curve = {};
    terms.grip = kFirmGrip;
    hasBlow_ = hasBlow_ || dotOf(velocity, velocity) > blow * blow;
  } else if (row.linkType == LinkType::kRod) {
    hasBlow_ = hasBlow_ || std::abs(approach) > blow;
  } else if (row.linkType == LinkType::kRope) {
    const bool isTaut = row.gap < kTouchGap * row.radius;
    terms.least = 0;
    row.allowance = std::max(row.reach - lengths[1], 0.0) * kSubstepsPerSecond;
    if (phase_ == Phase::kBlows) row.allowance = isTaut ? 0 : kUnhindered;
    hasBlow_ = hasBlow_ || (isTaut && approach > blow);
  } else {
    // The trapezoid rule keeps a spring's energy at any stiffness. With r₀ and r₁ the speeds at
    // which it shortens, λ = h·ω²·stretch − s·(r₀ + r₁), where s = h·(ω²h/4 + ζω).
    const double omega = stored().omega();
    const double s = kSubstep * omega * (omega * kSubstep / 4 + stored().link.dampingRatio);
    // One too stiff for a substep to follow would ring for ever, and is made to settle instead.
    const double excess = std::max(0.0, omega * omega * kSubstep * kSubstep - 1);
    const double s1 = s + 0.75 * excess;
    terms.curve = {};
    terms.softness = phase_ == Phase::kBlows ? kUnhindered : std::min(1 / s1, kUnhindered);

    row.allowance = ((s + 0.25 * excess) * rates[0] + kSubstep * omega * omega * row.gap) / s1;
    row.gap = 0;
  }
  terms.gain = 1 / (terms.response + terms.softness);
  if (row.isOnSleeper) checkSleeper(job, row);
  return terms;
}

/// Whatever is not routine about a contact.
[[gnu::noinline]] void IslandSolver::examine(const Job& job, Row& row, double approach,
                                             double kick) {
  const double gap = row.gap / row.radius;
  const double closing = approach * kSubstep / row.radius;
  if (phase_ == Phase::kBlows && gap < kTouchGap) row.allowance = 0;
  if (gap <= 2 * closing + kRoundingOverlap && (row.restitution > 0 || kick > 0) &&
      isBlow(row, job.island, job.stage, job.streaks, approach, kick)) {
    row.allowance = kUnhindered;
    findings.restless.push_back(row.a);
    findings.restless.push_back(row.b);
    return;
  }
  hasBlow_ = hasBlow_ || closing > (job.island.isSmall() ? kBlow : kCrushingBlow) +
                                       (gap < kTouchGap ? 0 : gap + kStraying);
  deepest_ = std::max(deepest_, -gap);
  const bool isWall = row.a == row.b;
  if (gap - closing < -kFailing && (isWall || closing > kStraying)) {
    findings.restless.push_back(row.a);
    findings.restless.push_back(row.b);
  }
  if (!row.isTouching && (gap <= 0 || row.impulse[0] > 0)) findings.touched.push_back(row.pair);
  if (row.impulse[0] == 0 && std::min(gap, gap - 2 * closing) > kPartedGap) {
    findings.parted.push_back(row.pair);
  }
  if (row.isOnSleeper) checkSleeper(job, row);
}

// A sleeper deep in a pile bears so much that a small change would not move it, and so a
// disturbance dies out as it spreads.
void IslandSolver::checkSleeper(const Job& job, const Row& row) {
  constexpr double kShareOfDepth = 0.25;
  constexpr double kRadiiPerSecond = 1;
  const bool isFirstAwake = job.graph.isAwake(row.a);
  const Slot sleeper = isFirstAwake ? row.b : row.a;
  const Particle& awake = particles[isFirstAwake ? row.a : row.b];
  const double squared = std::max(dotOf(awake.start, awake.start), awake.startRim * awake.startRim);
  const bool isRubbed = row.impulse[0] != 0 && std::sqrt(squared) > kRadiiPerSecond * row.radius;
  const double change = std::abs(row.impulse[0] - row.baseline) * row.mass;
  if (isRubbed || change > kShareOfDepth * job.graph.nodes[sleeper].depth) {
    findings.roused.push_back(sleeper);
  }
}

}  // namespace carom
