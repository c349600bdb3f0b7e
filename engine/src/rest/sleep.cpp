// What becomes of circles that no longer need holding: they fly, or they sleep.

#include <algorithm>
#include <cmath>
#include <utility>

#include "queries/circle_pairs.hpp"
#include "rest/forces.hpp"
#include "rest/rest.hpp"

namespace carom {
namespace {

/// Radii that a circle at rest may move between two reviews. The rows of a large island are never
/// quite solved, so its circles creep.
constexpr double kCalmMove = 1e-3;
constexpr double kCalmMoveInPile = 0.02;
constexpr double kReviewSeconds = kSubstepsPerReview * kSubstep;

bool bearsLoad(const Row& row) {
  return std::max(row.impulse[0], row.usual[0]) * kSubstep > kRoundingOverlap * row.radius;
}

bool bearsLoad(Island& island) {
  const auto isAny = [&](Partner kind) {
    return std::ranges::any_of(island.rowsOf(kind), [](const Row& row) { return bearsLoad(row); });
  };
  return isAny(Partner::kWall) || isAny(Partner::kCircle);
}

}  // namespace

/// Once a tick. A circle that has touched nothing for a whole one flies again.
void Rest::releaseLoose(Run& run) {
  Stage& stage = run.stage;
  scratch_.clear();
  for (Island& island : graph.islands) {
    island.wasLoaded = island.wasLoaded || bearsLoad(island);
    for (const Slot circle : island.circles) {
      Node& node = graph.nodes[circle];
      const bool isTouching = node.rows > 0 || node.isBuried || node.isDropped;
      if (!std::exchange(node.wasTouching, isTouching) && !isTouching) scratch_.push_back(circle);
      if (node.isBuried) relist(stage, circle);
    }
  }
  for (const Slot circle : scratch_) {
    if (needsHolding(stage, circle)) continue;
    run.sense(circle);
    graph.dismiss(circle);
    stage.setGait(circle, Gait::kFlying);
    unplanned.push_back(circle);
  }
  graph.compact();
}

void Rest::review(Run& run) {
  for (Slot index = 0, count = static_cast<Slot>(graph.islands.size()); index < count; ++index) {
    Island& island = graph.islands[index];
    if (!island.wasLoaded) dropIdleRows(run.stage, island);
    if (island.circles.size() > 1) graph.regroup(index);
  }
  for (Slot index = 0; index < graph.islands.size(); ++index) {
    graph.islands[index].wasLoaded = bearsLoad(graph.islands[index]);
    putCalmToSleep(run, index);
  }
}

/// Where nothing presses circles together, they are let go as soon as none overlaps.
void Rest::dropIdleRows(const Stage& stage, Island& island) {
  scratch_.clear();
  for (const Partner kind : {Partner::kCircle, Partner::kWall}) {
    for (const Row& row : island.rowsOf(kind)) {
      const double rounding = roundingAt(stage.circles.bodies[row.a].motion.position);
      if (row.gap < -kRoundingOverlap * row.radius - rounding) return;
      scratch_.push_back(row.pair);
    }
  }
  for (const Slot pair : scratch_) graph.makeApart(pair, stage);
}

// A small island sleeps as one. In a large one, each circle sleeps when it and all that it touches
// are calm, so that one loose circle does not keep thousands awake.
void Rest::putCalmToSleep(Run& run, Slot index) {
  Stage& stage = run.stage;
  const Island& island = graph.islands[index];
  const bool isSmall = island.isSmall();
  const double calm = isSmall ? kCalmMove : kCalmMoveInPile;
  const bool isZoneMoving =
      stage.census.zones > 0 && std::ranges::any_of(stage.moving, [&](Slot shape) {
        return stage.fixed[shape].manner.isZone();
      });

  // However slow, what is gathering speed is under a force that is not balanced.
  double gain = 0;
  bool isAllCalm = true;
  for (const Slot circle : island.circles) {
    Node& node = graph.nodes[circle];
    const Motion motion = stage.motionOf(circle);
    const Hold& hold = stage.circles.holds[circle];
    const double radius = stage.radiusOf(circle);
    const double move = length(motion.position - node.reviewedAt) / radius;
    const double speed =
        std::max(length(motion.velocity) / radius, std::abs(stage.rotationOf(circle).spin));
    const double coming = speed * kReviewSeconds + length(hold.pull) / radius * kReviewSeconds *
                                                       (isSmall ? kReviewSeconds : kSubstep);
    const bool isNearMover = std::ranges::any_of(node.edges, [&](const Node::Edge& edge) {
      return Other::kindOf(edge.key) == Partner::kWall &&
             stage.fixed[Other::slotOf(edge.key)].course.isUnderWay();
    });
    node.isCalm = node.lastMove >= 0 && move < calm && coming < 2 * calm && !isNearMover &&
                  !isZoneMoving && (node.rows > 0 || needsHolding(stage, circle));
    if (node.isCalm) gain += move - node.lastMove - roundingAt(motion.position) / radius - 1e-12;
    isAllCalm = isAllCalm && node.isCalm;
    node.reviewedAt = motion.position;
    node.lastMove = move;
    if (node.steeredFor > 0) --node.steeredFor;
    // One that has slowed gives back its wide margin.
    if (hold.fat.radius > 2 * radius) relist(stage, circle);
  }
  if (gain > 0 || (isSmall && !isAllCalm)) return;

  scratch_.clear();
  for (const Slot circle : island.circles) {
    Node& node = graph.nodes[circle];
    bool isAmidCalm = node.isCalm;
    bool isInPile = !isSmall;
    double depth = 0;
    for (const Node::Edge edge : node.edges) {
      const Pair& pair = graph.pairs[edge.pair];
      if (!isAmidCalm || !pair.isLasting()) continue;
      const Row& row = graph.rowOf(edge.pair);
      depth += std::abs(row.impulse[0]) * row.mass;
      isInPile = isInPile || row.isOnSleeper;
      const Slot other = pair.besides(circle);
      isAmidCalm = !graph.isAwake(other) || graph.nodes[other].isCalm;
    }
    if (!isAmidCalm) continue;
    node.depth = isInPile ? depth : 0;
    scratch_.push_back(circle);
  }
  for (const Slot circle : scratch_) {
    run.sense(circle);
    stage.setGait(circle, Gait::kAsleep);
    graph.putToSleep(circle, stage);
    solver_.load(stage, circle);
    alertFlights(stage, circle);
  }
}

}  // namespace carom
