#include "contacts/sleep.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "queries/circle_pairs.hpp"
#include "stage/forces.hpp"

namespace carom {
namespace {

constexpr double kReviewSeconds = kSubstepsPerReview * kSubstep;

void dropPartedRows(Stage& stage, Contacts& contacts, bool isReview) {
  Graph& graph = contacts.graph();
  Slots parted;
  Slots roused;
  for (const Island& island : graph.islands()) {
    const auto hasParted = [](const Row& row) {
      return !row.isTouching && row.gap >= kPartedGap * row.radius && row.load.normal == 0;
    };
    // A pile is packed anew when it loses any, which costs as much as sweeping a tenth of them in
    // vain.
    const bool isPacked = island.pace.method != Method::kDirect;
    if (isPacked && !isReview &&
        10 * static_cast<std::size_t>(std::ranges::count_if(island.rows, hasParted)) <
            island.rows.size())
      continue;
    for (const Row& row : island.rows) {
      if (!hasParted(row)) continue;
      parted.push_back(row.pair);
      // A sleeper has lost a support.
      if (row.isOnSleeper && row.baseline > 0)
        roused.push_back(graph.isAwake(row.a) ? row.b : row.a);
    }
  }
  for (const Slot pair : parted) graph.makeApart(pair);
  for (const Slot circle : roused) contacts.wake(stage, circle);
}

/// Radii a second, of its centre or its rim.
double speedOf(const Stage& stage, Slot circle) {
  return std::max(length(stage.motionOf(circle).velocity) / stage.radiusOf(circle),
                  std::abs(stage.rotationOf(circle).spin));
}

/// Whether it is swept, and lies on something under a load.
bool isPile(const Island& island) {
  return island.pace.method != Method::kDirect &&
         std::ranges::any_of(island.rows, [](const Row& row) {
           return (row.a == row.b || row.isOnSleeper) && row.load.normal > 0;
         });
}

/// Notes whether an island's overlaps have stopped shrinking, and gives whether any need easing.
bool reviewOverlaps(Island& island) {
  constexpr double kLeastProgress = 0.01;
  double overlap = 0;
  for (const Row& row : island.rows) {
    if (!row.isLink()) overlap += std::max(0.0, -row.gap / row.radius - kSlop);
  }
  const double last = std::exchange(island.reviewedOverlap, overlap);
  if (island.pace.method != Method::kDirect) {
    island.pace.isStuck = overlap > 0 && std::abs(overlap - last) < kLeastProgress * overlap;
  }
  return overlap > 0 && !island.pace.isStuck;
}

/// Whether a pile is going somewhere as a whole, by the sum of its calm circles' moves in radii.
/// The noise of its sweeps cancels, but for what it sinks by.
bool isCarried(const Stage& stage, const Island& island, Vec drift) {
  const Vec down = directionOf(stage.settings.gravity, length(stage.settings.gravity));
  return length(drift - down * std::max(0.0, dot(drift, down))) >
             kCalmMove * static_cast<double>(island.circles.size()) &&
         std::ranges::none_of(island.rows, &Row::isOnSleeper);
}

/// Marks, by place, the circles of an island that are at rest. None is while it gathers speed.
std::vector<std::uint8_t> findCalm(Stage& stage, Contacts& contacts, const Island& island,
                                   bool isInPile) {
  Graph& graph = contacts.graph();
  const double most = isInPile ? kCalmMoveInPile : kCalmMove;
  const bool isZoneMoving = std::ranges::any_of(
      stage.moving, [&](Slot shape) { return stage.fixed[shape].manner.isZone(); });
  std::vector<std::uint8_t> calm;
  double gain = 0;
  Vec drift;
  for (const Slot circle : island.circles) {
    Bearing& bearing = graph.bearingOf(circle);
    const Hold& hold = stage.circles.holds[circle];
    const Vec centre = stage.centreOf(circle);
    const double radius = stage.radiusOf(circle);
    const double move = length(centre - bearing.reviewedAt) / radius;
    const double coming = (speedOf(stage, circle) +
                           length(hold.pull) / radius * (isInPile ? kSubstep : kReviewSeconds)) *
                          kReviewSeconds;
    const bool isNearMover = std::ranges::any_of(graph.edgesOf(circle), [&](const Edge& edge) {
      const Other other = edge.other();
      if (other.kind == Partner::kLink) return stage.isUnderWay(stage.links[other.slot]);
      return other.kind == Partner::kWall && stage.fixed[other.slot].course.isUnderWay();
    });
    // A large circle at the top of a low throw is slow too, but nothing holds it up.
    const Vec weight =
        isInPile ? Vec{}
                 : forcesOn(stage, {circle, {centre, {}}, false, stage.now, kSubstep}).gravity;
    const bool isFalling = dot(hold.pull, weight) > lengthSquared(weight) / 2 &&
                           length(weight) * kReviewSeconds * kReviewSeconds > kGraze * radius;
    const bool isCalm = bearing.lastMove >= 0 && !isFalling && move < most && coming < 2 * most &&
                        !isNearMover && !isZoneMoving &&
                        (graph.hasRows(circle) || needsHolding(stage, circle));
    if (isCalm) gain += move - bearing.lastMove - roundingAt(centre) / radius - kRoundingOverlap;
    if (isCalm) drift += (centre - bearing.reviewedAt) / radius;
    calm.push_back(countIf(isCalm));
    bearing.reviewedAt = centre;
    bearing.lastMove = move;
    // One that has slowed gives back its wide margin.
    if (hold.fat.radius > 2 * radius) contacts.relist(stage, circle);
  }
  if (gain > 0 || (isInPile && isCarried(stage, island, drift))) std::ranges::fill(calm, 0);
  return calm;
}

// In a pile each circle sleeps when it and all that it touches are calm, so that one loose circle
// does not keep thousands awake. Anything else sleeps as one, and so do the circles of a linkage.
void review(Run& run, Contacts& contacts, Island& island) {
  Stage& stage = run.stage;
  Graph& graph = contacts.graph();
  if (std::exchange(island.pace.isStubborn, false)) island.pace.linksJudged = 0;
  const bool isInPile = isPile(island);
  const bool needsEasing = reviewOverlaps(island);
  std::vector<std::uint8_t> calm = findCalm(stage, contacts, island, isInPile);
  const bool isWhole = !isInPile || std::ranges::any_of(island.rows, &Row::isLink);
  if (isWhole && (needsEasing || std::ranges::count(calm, 0) > 0)) return;
  for (const Row& row : island.rows) {
    if (!needsEasing || row.gap >= -kSlop * row.radius) continue;
    for (const Slot end : {row.a, row.b}) {
      if (graph.isAwake(end)) calm[graph.placeOf(end)] = 0;
    }
  }

  Slots sleepers;
  for (const Slot circle : island.circles) {
    bool isAmidCalm = calm[graph.placeOf(circle)] != 0;
    bool isBorne = isInPile;
    double burden = 0;
    for (const Edge edge : graph.edgesOf(circle)) {
      const Pair& pair = graph.pair(edge.pair);
      if (!isAmidCalm || !pair.isLasting()) continue;
      const Row& row = graph.rowOf(edge.pair);
      burden += std::abs(row.load.normal) * row.mass;
      isBorne = isBorne || row.isOnSleeper;
      const Slot other = pair.besides(circle);
      isAmidCalm = !graph.isAwake(other) || calm[graph.placeOf(other)] != 0;
    }
    if (!isAmidCalm) continue;
    graph.bearingOf(circle).burden = isBorne ? burden : 0;
    sleepers.push_back(circle);
  }
  for (const Slot circle : sleepers) {
    run.sense(circle);
    stage.setGait(circle, Gait::kAsleep);
    graph.putToSleep(circle, stage);
    contacts.alertFlights(stage, circle);
  }
}

}  // namespace

void releaseLoose(Run& run, Contacts& contacts, bool isReview) {
  Stage& stage = run.stage;
  Graph& graph = contacts.graph();
  dropPartedRows(stage, contacts, isReview);
  Slots loose;
  for (const Island& island : graph.islands()) {
    for (const Slot circle : island.circles) {
      Bearing& bearing = graph.bearingOf(circle);
      const bool isTouching = graph.hasRows(circle) || bearing.isBuried || bearing.isDropped;
      if (!std::exchange(bearing.wasTouching, isTouching) && !isTouching) loose.push_back(circle);
      if (bearing.isBuried) contacts.relist(stage, circle);
    }
  }
  for (const Slot circle : loose) {
    if (needsHolding(stage, circle)) continue;
    run.sense(circle);
    graph.dismiss(circle);
    stage.setGait(circle, Gait::kFlying);
    contacts.stalePlans().add(circle);
  }
  graph.compact();
}

void putCalmToSleep(Run& run, Contacts& contacts) {
  Graph& graph = contacts.graph();
  for (Slot index = 0, count = static_cast<Slot>(graph.islands().size()); index < count; ++index) {
    if (graph.islands()[index].circles.size() > 1) graph.split(index);
  }
  for (Island& island : graph.islands()) review(run, contacts, island);
}

// A pile that came to rest is only just stable, and the noise of its sweeps could start a slide.
void putStandingToSleep(Run& run, Contacts& contacts) {
  Graph& graph = contacts.graph();
  const Stage& stage = run.stage;
  const double most = kStandingPull * length(stage.settings.gravity);
  const auto isStanding = [&](Slot circle) {
    return graph.bearingOf(circle).isDropped && length(stage.circles.holds[circle].pull) < most &&
           speedOf(stage, circle) * kReviewSeconds < kCalmMove;
  };
  for (Island& island : graph.islands()) {
    if (!isPile(island) || !std::ranges::all_of(island.circles, isStanding)) continue;
    double squares = 0;
    for (const Slot circle : island.circles)
      squares += lengthSquared(stage.circles.holds[circle].pull);
    const double lack = static_cast<double>(island.rows.size()) / kFinelySolvedRows;
    const double error =
        kFineStandingPull * std::max(1.0, lack * lack) * length(stage.settings.gravity);
    if (squares > error * error * static_cast<double>(island.circles.size())) continue;

    for (const Slot circle : island.circles) {
      graph.bearingOf(circle).lastMove = 0;
      graph.bearingOf(circle).isDropped = false;
    }
    review(run, contacts, island);
  }
}

Slot sleeperRousedBy(const Stage& stage, const Graph& graph, const Row& row) {
  const auto [awake, sleeper] =
      graph.isAwake(row.a) ? std::pair(row.a, row.b) : std::pair(row.b, row.a);
  const double borne = row.load.normal + row.blow;
  const bool isRubbed = borne != 0 && speedOf(stage, awake) * kReviewSeconds > kRousingShare;
  const bool isPressed = row.gap < -kSlop * row.radius;
  const double change = std::abs(borne - row.baseline) * row.mass;
  return isRubbed || isPressed || change > kRousingShare * graph.bearingOf(sleeper).burden
             ? sleeper
             : kNoSlot;
}

}  // namespace carom
